/* The one simulated device. Its limits are an H100's, but its memory is
 * smaller, and the properties of what is not simulated are zero. */
#include "base/base.h"

enum { SHARED_GRANULE = 128 };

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

size_t sim_limits[] = {
    [cudaLimitStackSize] = 1024,
    [cudaLimitPrintfFifoSize] = 8650752,
    [cudaLimitMallocHeapSize] = 8 << 20,
    [cudaLimitDevRuntimeSyncDepth] = 2,
    [cudaLimitDevRuntimePendingLaunchCount] = 2048,
    [cudaLimitMaxL2FetchGranularity] = 64,
    [cudaLimitPersistingL2CacheSize] = 0,
};

static cudaError_t context_error;

size_t sim_limit(enum cudaLimit limit)
{
    return sim_limits[limit];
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
