// Kernels' attributes and occupancy.
#include "probe.h"

static __global__ void plain(void) {}
static __global__ void __launch_bounds__(100) bounded(void) {}
static __global__ void with_shared(int *out)
{
    __shared__ int staged[1000];
    staged[threadIdx.x] = *out;
    __syncthreads();
    *out = staged[0];
}
static void not_a_kernel(void) {}

static const cudaFuncAttribute
    MOST_SHARED = cudaFuncAttributeMaxDynamicSharedMemorySize,
    CARVEOUT = cudaFuncAttributePreferredSharedMemoryCarveout;
static cudaFuncAttributes found;
static int blocks, threads;
static size_t room;

#define OCCUPANCY(kernel, size, shared)                                        \
    ASK_AS(label("blocks of " #kernel ", %d threads, %d bytes", size, shared), \
           blocks,                                                             \
           cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel,      \
                                                         size, shared))

static void bad_arguments(void)
{
    const void *const impostors[] = {NULL, (const void *)not_a_kernel};
    for (const void *kernel : impostors) {
        say("%s:", kernel ? "a host function" : "NULL");
        TRY(cudaFuncGetAttributes(&found, kernel));
        TRY(cudaFuncSetAttribute(kernel, MOST_SHARED, 0));
        TRY(cudaFuncSetCacheConfig(kernel, cudaFuncCachePreferL1));
        TRY(cudaFuncSetSharedMemConfig(kernel, cudaSharedMemBankSizeDefault));
        OCCUPANCY(kernel, 32, 0);
        TRY(cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, kernel));
        TRY(cudaLaunchKernel(kernel, 1, 1, NULL, 0, 0));
        TRY(cudaLaunchCooperativeKernel(kernel, 1, 1, NULL, 0, 0));
    }
    TRY(cudaFuncGetAttributes(NULL, plain));
    TRY(cudaFuncSetAttribute(plain, (cudaFuncAttribute)0, 0));
    TRY(cudaFuncSetAttribute(plain, (cudaFuncAttribute)7, 0));
    TRY(cudaFuncSetAttribute(plain, (cudaFuncAttribute)99, 0));
    TRY(cudaFuncSetCacheConfig(plain, (cudaFuncCache)4));
    TRY(cudaFuncSetSharedMemConfig(plain, (cudaSharedMemConfig)3));
    TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(NULL, plain, 32, 0));
    for (unsigned flags = 0; flags <= 2; flags++) {
        say("flags %u:", flags);
        ASK(blocks, cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
                        &blocks, plain, 32, 0, flags));
        ASK(threads, cudaOccupancyMaxPotentialBlockSizeWithFlags(
                         &blocks, &threads, plain, 0, 0, flags));
    }
    TRY(cudaOccupancyMaxPotentialBlockSize(NULL, &threads, plain));
}

static void occupancy(void)
{
    const int sizes[] = {-1, 0, 1, 65, 100, 101, 129, 700, 1024, 1025};
    for (int size : sizes) {
        OCCUPANCY(plain, size, 0);
        OCCUPANCY(bounded, size, 0);
    }
    const int amounts[] = {1, 6272, 6273, 20000, 45152, 45153, 49153};
    for (int amount : amounts) {
        OCCUPANCY(plain, 32, amount);
        OCCUPANCY(with_shared, 32, amount);
    }
    const int limits[] = {-1, 0, 1, 100, 500, 2000};
    for (int limit : limits) {
        ASK_AS(label("the best size up to %d", limit), threads,
               cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, plain, 0,
                                                  limit));
        if (limit >= 0)
            SHOW(blocks);
    }
    ASK(threads,
        cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, bounded));
    ASK(threads,
        cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, plain, 60000));
    const int counts[] = {0, 1, 4, 5, 8, 16, 17, 33};
    for (int count : counts) {
        say("room with %d blocks:", count);
        ASK(room, cudaOccupancyAvailableDynamicSMemPerBlock(&room, plain, count,
                                                            128));
        ASK(room, cudaOccupancyAvailableDynamicSMemPerBlock(&room, with_shared,
                                                            count, 32));
    }
}

static void preferences(void)
{
    for (int choice = 3; choice >= 0; choice--) {
        say("cache preference %d:", choice);
        cudaFuncSetCacheConfig(plain, (cudaFuncCache)choice);
        OCCUPANCY(plain, 32, 0);
        OCCUPANCY(plain, 32, 7000);
        cudaDeviceSetCacheConfig((cudaFuncCache)choice);
        OCCUPANCY(with_shared, 32, 3000);
        cudaDeviceSetCacheConfig(cudaFuncCachePreferNone);
    }
    const int shares[] = {-2, 101, 0,  1,  3,  4,  7,  8,  14,  15,
                          28, 29,  43, 44, 50, 58, 72, 86, 100, -1};
    for (int share : shares) {
        TRY_AS(label("a carve-out of %d", share),
               cudaFuncSetAttribute(plain, CARVEOUT, share));
        ASK(found.preferredShmemCarveout, cudaFuncGetAttributes(&found, plain));
        OCCUPANCY(plain, 32, 0);
        OCCUPANCY(plain, 32, 7000);
        OCCUPANCY(plain, 32, 40000);
        ASK(room,
            cudaOccupancyAvailableDynamicSMemPerBlock(&room, plain, 4, 32));
    }
}

static void shared_limits(void)
{
    int *out = (int *)new_device_memory(4);
    const int amounts[] = {-1, 0, 1000, 100000, 228448, 228449};
    for (int amount : amounts) {
        TRY_AS(label("a limit of %d", amount),
               cudaFuncSetAttribute(with_shared, MOST_SHARED, amount));
        ASK(found.maxDynamicSharedSizeBytes,
            cudaFuncGetAttributes(&found, with_shared));
        ASK(room, cudaOccupancyAvailableDynamicSMemPerBlock(&room, with_shared,
                                                            1, 32));
        OCCUPANCY(with_shared, 32, 1001);
        OCCUPANCY(with_shared, 32, 100000);
        LAUNCH(with_shared<<<1, 1, 1001>>>(out));
        LAUNCH(with_shared<<<1, 1, 100000>>>(out));
    }
    SHOW(found.sharedSizeBytes);
    SHOW(found.constSizeBytes);
    SHOW(found.localSizeBytes);
    SHOW(found.ptxVersion);
    SHOW(found.binaryVersion);
    SHOW(found.cacheModeCA);
    ASK(found.maxThreadsPerBlock, cudaFuncGetAttributes(&found, bounded));
}

static void all(void)
{
    bad_arguments();
    occupancy();
    preferences();
    shared_limits();
}

int main(void)
{
    SECTION(all);
}
