// Chapter 18: a matrix product made of TMA and wgmma, for Hopper.
#ifndef WGMMA_GEMM_CUH
#define WGMMA_GEMM_CUH

#include "../common/hopper.h"
#include "pipelined_gemm.cuh"

typedef struct {
    CUtensorMap a, b, c;
    unsigned stage_bytes;
} Maps;

template <int HEIGHT, int WIDTH>
struct Stage {
    bf16 a[HEIGHT][DEPTH], b[WIDTH][DEPTH];
};

template <int HEIGHT, int WIDTH>
static __device__ void start_multiplying(float (&sums)[WIDTH / 2],
                                         const Stage<HEIGHT, WIDTH> *stage,
                                         int warp)
{
    uint64_t a = describe(stage->a[warp / 4 * 64]), b = describe(stage->b);
    wgmma_fence();
    #pragma unroll
    for (int p = 0; p < DEPTH; p += 16)
        wgmma(sums, a + p / 8, b + p / 8); // descriptors count in vectors
    wgmma_commit();
}

template <int HEIGHT, int WIDTH>
struct Ring {
    static const int FIT = 192 * 1024 / sizeof(Stage<HEIGHT, WIDTH>);
    static const int STAGES = FIT < 8 ? FIT : 8;
    Stage<HEIGHT, WIDTH> stages[STAGES];
    bf16 boxes[HEIGHT / 16][2][16 * 64]; // two for each warp's epilogue
    uint64_t full[STAGES], empty[STAGES];
};

static inline __device__ void send_box(const CUtensorMap *map, int top,
                                       int left, bf16 *box,
                                       const __nv_bfloat162 pairs[16])
{
    unsigned lane = threadIdx.x % 32;
    tma_store_wait<1>(); // until this box's last contents have been read
    __syncwarp();
    #pragma unroll
    for (int pair = 0; pair < 16; pair++) {
        unsigned at = place(SWIZZLED, pair % 2 * 8 + lane / 4,
                            pair / 2 * 8 + lane % 4 * 2);
        *(__nv_bfloat162 *)&box[at] = pairs[pair];
    }
    async_fence();
    __syncwarp();
    if (lane == 0)
        tma_store(map, top, left, box);
}

template <int CLUSTER>
static __device__ void release(uint64_t *empty)
{
    unsigned lane = threadIdx.x % 32;
    if (CLUSTER == 1 && lane == 0)
        barrier_arrive(empty);
    else if (lane < CLUSTER)
        barrier_arrive_in(empty, lane);
}

template <int HEIGHT, int WIDTH, bool DEFER, int CLUSTER>
static __global__ void
CLUSTER_OF(CLUSTER) __launch_bounds__(2 * HEIGHT + 128, 1)
    ring_kernel(const __grid_constant__ Maps maps, Product job, Split split)
{
#ifdef WITH_WGMMA
    const int STAGES = Ring<HEIGHT, WIDTH>::STAGES, CONSUMERS = HEIGHT / 16;
    Ring<HEIGHT, WIDTH> *ring = (Ring<HEIGHT, WIDTH> *)dynamic_shared;
    if (threadIdx.x < STAGES) {
        barrier_init(&ring->full[threadIdx.x], 1);
        barrier_init(&ring->empty[threadIdx.x], CONSUMERS * CLUSTER);
    }
    sync_cluster<CLUSTER>(); // __syncthreads, for now
    int warp = __shfl_sync(~0u, threadIdx.x / 32, 0);
    int tiles = pieces(job.m, CLUSTER * HEIGHT) * pieces(job.n, WIDTH);
    int first = blockIdx.y * split.share, rank = blockIdx.x % CLUSTER;
    int k_tiles = pieces(min(split.share, job.k - first), DEPTH);
    unsigned turn = 0;
    if (warp >= CONSUMERS) {
        if (WIDTH > 128)
            shrink_registers<40>();
        if (threadIdx.x == 32 * CONSUMERS) {
            for (int i = blockIdx.x / CLUSTER; i < tiles;
                 i += gridDim.x / CLUSTER) {
                Corner tile = find_tile(job, i, CLUSTER * HEIGHT, WIDTH);
                tile.top += rank * HEIGHT;
                for (int t = 0; t < k_tiles; t++, turn++) {
                    Stage<HEIGHT, WIDTH> *stage = &ring->stages[turn % STAGES];
                    uint64_t *full = &ring->full[turn % STAGES];
                    uint64_t *empty = &ring->empty[turn % STAGES];
                    barrier_wait(empty, turn / STAGES - 1);
                    barrier_expect(full, maps.stage_bytes);
                    int done = first + t * DEPTH;
                    tma_load(stage->a, &maps.a, tile.top, done, full);
                    int half = rank * WIDTH / 2;
                    if (CLUSTER == 1)
                        tma_load(stage->b, &maps.b, tile.left, done, full);
                    else
                        tma_load_for_both(stage->b[half], &maps.b,
                                          tile.left + half, done, full);
                }
            }
        }
    } else {
        if (WIDTH > 128)
            grow_registers<232>();
        __nv_bfloat162 held[WIDTH / 64][16];
        Corner held_at = {-1, -1}; // nothing yet
        unsigned sent = 0;
        for (int i = blockIdx.x / CLUSTER; i < tiles;
             i += gridDim.x / CLUSTER) {
            Corner mine = find_tile(job, i, CLUSTER * HEIGHT, WIDTH);
            mine.top += rank * HEIGHT + 16 * warp;
            float sums[WIDTH / 2] = {};
            pin(sums);
            for (int t = 0; t < k_tiles; t++, turn++) {
                barrier_wait(&ring->full[turn % STAGES], turn / STAGES);
                start_multiplying(sums, &ring->stages[turn % STAGES], warp);
                wgmma_wait<1>();
                if (t > 0)
                    release<CLUSTER>(&ring->empty[(turn - 1) % STAGES]);
                #pragma unroll
                for (int box = 0; box < WIDTH / 64; box++)
                    if (DEFER && held_at.top >= 0 &&
                        t == min(4 * box, k_tiles - 1))
                        send_box(&maps.c, held_at.top, held_at.left + 64 * box,
                                 ring->boxes[warp][sent++ % 2], held[box]);
            }
            wgmma_wait<0>();
            pin(sums);
            release<CLUSTER>(&ring->empty[(turn - 1) % STAGES]);
            if (DEFER) {
                #pragma unroll
                for (int j = 0; j < WIDTH / 4; j++)
                    held[j / 16][j % 16] =
                        __floats2bfloat162_rn(sums[2 * j], sums[2 * j + 1]);
                held_at = mine;
                bool is_last = i + gridDim.x / CLUSTER >= tiles;
                #pragma unroll
                for (int box = 0; box < WIDTH / 64; box++)
                    if (is_last)
                        send_box(&maps.c, held_at.top, held_at.left + 64 * box,
                                 ring->boxes[warp][sent++ % 2], held[box]);
            } else {
                #pragma unroll
                for (int j = 0; j < WIDTH; j += 64)
                    store_rows<64>(job, split, mine.top, mine.left + j,
                                   ring->boxes[warp][0], &sums[j / 2]);
            }
        }
        tma_store_wait<0>();
    }
    if (CLUSTER > 1)
        sync_cluster<CLUSTER>();
#endif
}

static inline cudaError_t make_maps(Maps *maps, Product job, int height,
                                    int width, int cluster, bool with_c)
{
    int a_rows = min(height, job.m), b_rows = min(width / cluster, job.n);
    maps->stage_bytes = (a_rows + cluster * b_rows) * DEPTH * sizeof(bf16);
    bool made = map_matrix(&maps->a, job.a, job.m, job.k, a_rows) &&
                map_matrix(&maps->b, job.b, job.n, job.k, b_rows) &&
                (!with_c || map_matrix(&maps->c, job.c, job.m, job.n, 16));
    return made ? cudaSuccess : cudaErrorInvalidValue;
}

template <int HEIGHT, int WIDTH, bool DEFER, int CLUSTER>
static cudaError_t launch_ring(Product job, Split split, int most_blocks,
                               cudaStream_t stream)
{
    void (*kernel)(Maps, Product, Split) =
        ring_kernel<HEIGHT, WIDTH, DEFER, CLUSTER>;
    const int bytes = sizeof(Ring<HEIGHT, WIDTH>);
    Maps maps = {};
    cudaError_t status = make_maps(&maps, job, HEIGHT, WIDTH, CLUSTER, DEFER);
    if (status == cudaSuccess)
        status = cudaFuncSetAttribute(
            kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
    if (status != cudaSuccess)
        return status;
    // Use no more clusters than it takes to finish in the fewest waves.
    int tiles = pieces(job.m, CLUSTER * HEIGHT) * pieces(job.n, WIDTH);
    int waves = pieces(tiles, most_blocks / CLUSTER);
    dim3 grid(CLUSTER * pieces(tiles, waves), pieces(job.k, split.share));
    kernel<<<grid, 2 * HEIGHT + 128, bytes, stream>>>(maps, job, split);
    return cudaGetLastError();
}

// TMA can store only bf16s, and only in aligned rows.
template <int HEIGHT, int WIDTH, int CLUSTER>
static cudaError_t launch_wgmma(Product job, Split split, int sms,
                                cudaStream_t stream)
{
    if (split.partials || !has_aligned_rows(job.c, job.n))
        return launch_ring<HEIGHT, WIDTH, false, CLUSTER>(job, split, sms,
                                                          stream);
    return launch_ring<HEIGHT, WIDTH, true, CLUSTER>(job, split, sms, stream);
}

#endif
