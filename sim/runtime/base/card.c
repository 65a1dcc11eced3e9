/* The one simulated device. Its limits are an H100's, but its memory is
 * smaller, and it does not claim features that are not simulated. */
#include "base/base.h"

const cudaDeviceProp sim_device = {
    .name = "CPU simulator",
    .major = 9,
    .minor = 0,
    .multiProcessorCount = 132,
    .warpSize = WARP_SIZE,
    .maxThreadsPerBlock = MAX_BLOCK_THREADS,
    .maxThreadsDim = {1024, 1024, 64},
    .maxGridSize = {2147483647, 65535, 65535},
    .maxThreadsPerMultiProcessor = 2048,
    .maxBlocksPerMultiProcessor = 32,
    .regsPerBlock = 65536,
    .regsPerMultiprocessor = 65536,
    .totalGlobalMem = (size_t)8 << 30,
    .totalConstMem = 65536,
    .sharedMemPerBlock = SIM_DEFAULT_SHARED_BYTES,
    .sharedMemPerBlockOptin = 232448,
    .sharedMemPerMultiprocessor = 233472,
    .reservedSharedMemPerBlock = 1024,
    .textureAlignment = 512,
    .texturePitchAlignment = 32,
    .l2CacheSize = 52428800,
    .memoryBusWidth = 5120,
    .asyncEngineCount = 3,
    .memPitch = 2147483647,
    .globalL1CacheSupported = 1,
    .localL1CacheSupported = 1,
    .ECCEnabled = 1,
    .surfaceAlignment = 512,
    .maxTexture1D = 131072,
    .maxTexture1DLinear = 1 << 28,
    .maxTexture2D = {131072, 65536},
    .maxTexture2DLinear = {131072, 65000, 2097120},
    .maxTexture1DMipmap = 32768,
    .maxTexture1DLayered = {32768, 2048},
    .maxTexture2DMipmap = {32768, 32768},
    .maxTexture2DGather = {32768, 32768},
    .maxTexture2DLayered = {32768, 32768, 2048},
    .maxTexture3D = {16384, 16384, 16384},
    .maxTexture3DAlt = {8192, 8192, 32768},
    .maxTextureCubemap = 32768,
    .maxTextureCubemapLayered = {32768, 2046},
    .maxSurface1D = 32768,
    .maxSurface2D = {131072, 65536},
    .maxSurface3D = {16384, 16384, 16384},
    .maxSurface1DLayered = {32768, 2048},
    .maxSurface2DLayered = {32768, 32768, 2048},
    .maxSurfaceCubemap = 32768,
    .maxSurfaceCubemapLayered = {32768, 2046},
    .persistingL2CacheMaxSize = 32768000,
    .accessPolicyMaxWindowSize = 134217728,
    .hostRegisterReadOnlySupported = 1,
    .concurrentKernels = 1,
    .streamPrioritiesSupported = 1,
    .computePreemptionSupported = 1,
    .cooperativeLaunch = 1,
    .unifiedAddressing = 1,
    .canMapHostMemory = 1,
    .memoryPoolsSupported = 1,
    .hostRegisterSupported = 1,
    .canUseHostPointerForRegisteredMem = 1,
    .managedMemory = 1,
    .concurrentManagedAccess = 1,
    .clockRate = 1980000,
    .memoryClockRate = 2619000,
    .deviceOverlap = 1,
    .singleToDoublePrecisionPerfRatio = 2,
};

static cudaError_t context_error;

#define FIRST_LIMITS                                        \
    {.of = {[cudaLimitStackSize] = 1024,                    \
            [cudaLimitPrintfFifoSize] = 8650752,            \
            [cudaLimitMallocHeapSize] = 8 << 20,            \
            [cudaLimitDevRuntimePendingLaunchCount] = 2048, \
            [cudaLimitMaxL2FetchGranularity] = 64,          \
            [cudaLimitPersistingL2CacheSize] = 9830400}}

struct limits sim_limits = FIRST_LIMITS;

void sim_reset_limits(void)
{
    sim_limits = (struct limits)FIRST_LIMITS;
}

size_t sim_limit(enum cudaLimit limit)
{
    return sim_limits.of[limit];
}

int sim_blocks_on_an_sm(size_t threads, size_t shared_bytes)
{
    size_t shared = round_up(
        shared_bytes + sim_device.reservedSharedMemPerBlock, SHARED_GRANULE);
    int by_shared = (int)(sim_device.sharedMemPerMultiprocessor / shared);
    int by_warps = sim_device.maxThreadsPerMultiProcessor /
                   (int)round_up(threads, WARP_SIZE);
    return (int)smaller(smaller(by_shared, by_warps),
                        sim_device.maxBlocksPerMultiProcessor);
}

size_t sim_resident_blocks(unsigned threads, size_t shared_bytes)
{
    return (size_t)sim_blocks_on_an_sm(threads, shared_bytes) *
           sim_device.multiProcessorCount;
}

cudaError_t sim_sticky_error(void)
{
    return context_error;
}

bool sim_context_is_broken(void)
{
    return context_error != cudaSuccess;
}

void sim_break_context(cudaError_t error)
{
    context_error = error;
}
