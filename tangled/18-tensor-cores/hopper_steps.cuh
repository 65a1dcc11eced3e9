// Chapter 18: the steps that only Hopper can run.
#ifndef HOPPER_STEPS_CUH
#define HOPPER_STEPS_CUH

#include "wgmma_gemm.cuh"

__global__ void __launch_bounds__(256)
    one_stage_kernel(const __grid_constant__ Maps maps, Product job)
{
#ifdef WITH_WGMMA
    Stage<128, 256> *stage = (Stage<128, 256> *)dynamic_shared;
    __shared__ uint64_t full;
    if (threadIdx.x == 0)
        barrier_init(&full, 1);
    __syncthreads();
    Corner tile = find_tile(job, blockIdx.x, 128, 256);
    int warp = threadIdx.x / 32;
    float sums[128] = {};
    for (int t = 0; t * DEPTH < job.k; t++) {
        if (threadIdx.x == 0) {
            barrier_expect(&full, maps.stage_bytes);
            tma_load(stage->a, &maps.a, tile.top, t * DEPTH, &full);
            tma_load(stage->b, &maps.b, tile.left, t * DEPTH, &full);
        }
        barrier_wait(&full, t);
        start_multiplying(sums, stage, warp);
        wgmma_wait<0>();
        __syncthreads();
    }
    pin(sums);
    store_fragments<256>(job, tile.top + 16 * warp, tile.left, sums);
#endif
}

static cudaError_t launch_one_stage(Product job, Split, int,
                                    cudaStream_t stream)
{
    const int bytes = sizeof(Stage<128, 256>);
    Maps maps = {};
    cudaError_t status = make_maps(&maps, job, 128, 256, 1, false);
    if (status != cudaSuccess)
        return status;
    cudaFuncSetAttribute(one_stage_kernel,
                         cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
    int tiles = pieces(job.m, 128) * pieces(job.n, 256);
    one_stage_kernel<<<tiles, 256, bytes, stream>>>(maps, job);
    return cudaGetLastError();
}

typedef struct {
    const char *name;
    cudaError_t (*launch)(Product, Split, int most_blocks, cudaStream_t);
    bool is_persistent;
} HopperStep;

static const HopperStep HOPPER_STEPS[] = {
    {"one-stage", launch_one_stage, false},
    {"ring", launch_ring<128, 256, false, 1>, false},
    {"persistent", launch_ring<128, 256, true, 1>, true},
    {"clusters", launch_ring<128, 256, true, 2>, true},
};

// n and k must be multiples of 8, and no size may be 0.
static cudaError_t run_hopper_step(HopperStep step, Product job, int sms)
{
    int most_blocks = step.is_persistent ? sms : 1 << 30;
    return step.launch(job, unsplit(job), most_blocks, 0);
}

#endif
