// Chapter 18: a matrix product made of TMA and wgmma, for Hopper.
#ifndef WGMMA_GEMM_CUH
#define WGMMA_GEMM_CUH

#include "../common/hopper.h"
#include "mma_gemm.cuh"

// How the sums reach C: from registers, or in boxes.
enum Exit {
    DIRECT,
    AT_ONCE,
    LATER
};

typedef struct {
    CUtensorMap a, b, c;
} Maps;

template <int WIDTH>
struct Stage {
    bf16 a[TILE][DEPTH], b[WIDTH][DEPTH];
};

template <int WIDTH>
static __device__ void start_multiplying(float (&sums)[WIDTH / 2],
                                         const Stage<WIDTH> *stage, int warp)
{
    uint64_t a = describe(stage->a[warp / 4 * 64]), b = describe(stage->b);
    wgmma_fence();
    #pragma unroll
    for (int p = 0; p < DEPTH; p += 16)
        wgmma(sums, a + p / 8, b + p / 8); // descriptors count in octets
    wgmma_commit();
}

typedef struct {
    int top, left;
} Corner;

static inline __device__ Corner find_tile(Product job, int tile, int height,
                                          int width)
{
    int band = 2048 / height, per_band = band * pieces(job.n, width);
    int above = tile / per_band * band, in_band = tile % per_band;
    int down = min(band, pieces(job.m, height) - above);
    return {(above + in_band % down) * height, in_band / down * width};
}

const int STAGES = 4, CONSUMERS = 8; // warps

template <int WIDTH>
struct Ring {
    Stage<WIDTH> stages[STAGES];
    bf16 boxes[CONSUMERS][2][16][64]; // for the way out
    uint64_t full[STAGES], empty[STAGES];
};

static inline __device__ void send_box(const CUtensorMap *map, int top,
                                       int left, bf16 box[16][64],
                                       const __nv_bfloat162 pairs[16])
{
    unsigned lane = threadIdx.x % 32;
    tma_store_wait<1>(); // until this box's last contents have been read
    __syncwarp();
    #pragma unroll
    for (int square = 0; square < 16; square++) {
        unsigned at = place(SWIZZLED, square % 2 * 8 + lane / 4,
                            square / 2 * 8 + lane % 4 * 2);
        *(__nv_bfloat162 *)((bf16 *)box + at) = pairs[square];
    }
    async_fence();
    __syncwarp();
    if (lane == 0)
        tma_store(map, top, left, box);
}

template <int TEAM>
static __device__ void release(uint64_t *empty)
{
    unsigned lane = threadIdx.x % 32;
    if (TEAM == 1 && lane == 0)
        barrier_arrive(empty);
    else if (lane < TEAM)
        barrier_arrive_in(empty, lane);
}

template <int WIDTH, Exit EXIT, int TEAM>
static __global__ void CLUSTER_OF(TEAM) __launch_bounds__(384, 1)
    ring_kernel(const __grid_constant__ Maps maps, Product job)
{
#ifdef WITH_WGMMA
    Ring<WIDTH> *ring = (Ring<WIDTH> *)dynamic_shared;
    if (threadIdx.x < STAGES) {
        barrier_init(&ring->full[threadIdx.x], 1);
        barrier_init(&ring->empty[threadIdx.x], CONSUMERS * TEAM);
    }
    sync_cluster<TEAM>(); // __syncthreads, for now
    int warp = __shfl_sync(~0u, threadIdx.x / 32, 0);
    int tiles = pieces(job.m, TEAM * TILE) * pieces(job.n, WIDTH);
    int slabs = pieces(job.k, DEPTH), member = blockIdx.x % TEAM;
    unsigned turn = 0;
    if (warp >= CONSUMERS) {
        shrink_registers<40>();
        if (threadIdx.x == 32 * CONSUMERS) {
            for (int t = blockIdx.x / TEAM; t < tiles; t += gridDim.x / TEAM) {
                Corner tile = find_tile(job, t, TEAM * TILE, WIDTH);
                int top = tile.top + member * TILE;
                for (int slab = 0; slab < slabs; slab++, turn++) {
                    Stage<WIDTH> *stage = &ring->stages[turn % STAGES];
                    uint64_t *full = &ring->full[turn % STAGES];
                    uint64_t *empty = &ring->empty[turn % STAGES];
                    barrier_wait(empty, turn / STAGES - 1);
                    barrier_expect(full, sizeof *stage);
                    int done = slab * DEPTH;
                    tma_load(stage->a, &maps.a, top, done, full);
                    int half = member * WIDTH / 2;
                    if (TEAM == 1)
                        tma_load(stage->b, &maps.b, tile.left, done, full);
                    else
                        tma_load_for_both(stage->b[half], &maps.b,
                                          tile.left + half, done, full);
                }
            }
        }
    } else {
        grow_registers<232>();
        __nv_bfloat162 held[WIDTH / 64][16];
        Corner held_at = {-1, -1}; // nothing yet
        unsigned sent = 0;
        for (int t = blockIdx.x / TEAM; t < tiles; t += gridDim.x / TEAM) {
            Corner strip = find_tile(job, t, TEAM * TILE, WIDTH);
            strip.top += member * TILE + 16 * warp;
            float sums[WIDTH / 2] = {};
            pin(sums);
            for (int slab = 0; slab < slabs; slab++, turn++) {
                barrier_wait(&ring->full[turn % STAGES], turn / STAGES);
                start_multiplying(sums, &ring->stages[turn % STAGES], warp);
                wgmma_wait<1>();
                if (slab > 0)
                    release<TEAM>(&ring->empty[(turn - 1) % STAGES]);
                #pragma unroll
                for (int box = 0; box < WIDTH / 64; box++)
                    if (EXIT == LATER && held_at.top >= 0 &&
                        slab == min(4 * box, slabs - 1))
                        send_box(&maps.c, held_at.top, held_at.left + 64 * box,
                                 ring->boxes[warp][sent++ % 2], held[box]);
            }
            wgmma_wait<0>();
            pin(sums);
            release<TEAM>(&ring->empty[(turn - 1) % STAGES]);
            if (EXIT == DIRECT) {
                store_strip<WIDTH>(job, strip.top, strip.left, sums);
            } else {
                #pragma unroll
                for (int i = 0; i < WIDTH / 4; i++)
                    held[i / 16][i % 16] =
                        __floats2bfloat162_rn(sums[2 * i], sums[2 * i + 1]);
                held_at = strip;
                bool is_last = t + gridDim.x / TEAM >= tiles;
                #pragma unroll
                for (int box = 0; box < WIDTH / 64; box++)
                    if (EXIT == AT_ONCE || is_last)
                        send_box(&maps.c, held_at.top, held_at.left + 64 * box,
                                 ring->boxes[warp][sent++ % 2], held[box]);
            }
        }
        tma_store_wait<0>();
    }
    sync_cluster<TEAM>();
#endif
}

static inline cudaError_t make_maps(Maps *maps, Product job, int b_rows,
                                    Exit exit)
{
    bool made = map_matrix(&maps->a, job.a, job.m, job.k, TILE) &&
                map_matrix(&maps->b, job.b, job.n, job.k, b_rows) &&
                (exit == DIRECT ||
                 map_matrix(&maps->c, job.c, job.m, job.n, 16));
    return made ? cudaSuccess : cudaErrorInvalidValue;
}

template <int WIDTH, Exit EXIT, int TEAM>
static cudaError_t launch_ring(Product job, int most_blocks,
                               cudaStream_t stream)
{
    void (*kernel)(Maps, Product) = ring_kernel<WIDTH, EXIT, TEAM>;
    const int bytes = sizeof(Ring<WIDTH>);
    Maps maps = {};
    cudaError_t status = make_maps(&maps, job, WIDTH / TEAM, EXIT);
    if (status == cudaSuccess)
        status = cudaFuncSetAttribute(
            kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
    if (status != cudaSuccess)
        return status;
    // Use no more teams than it takes to finish in the fewest waves.
    int tiles = pieces(job.m, TEAM * TILE) * pieces(job.n, WIDTH);
    int waves = pieces(tiles, most_blocks / TEAM);
    kernel<<<TEAM * pieces(tiles, waves), 384, bytes, stream>>>(maps, job);
    return cudaGetLastError();
}

#endif
