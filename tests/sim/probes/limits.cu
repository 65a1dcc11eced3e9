// The device's limits: their first values, their rounding, and when they lock.
#include <initializer_list>

#include "probe.h"

static size_t value;

static __global__ void print_nothing(void)
{
    printf("%s", "");
}

static __global__ void allocate(size_t size, int *succeeded)
{
    void *memory = malloc(size);
    *succeeded = memory != NULL;
    free(memory);
}

static __global__ void nothing(void) {}

#define SET(limit, ...) set(#limit, limit, {__VA_ARGS__})

static void set(const char *name, cudaLimit limit,
                std::initializer_list<size_t> values)
{
    for (size_t wanted : values) {
        TRY_AS(label("%s = %zu", name, wanted),
               cudaDeviceSetLimit(limit, wanted));
        ASK_AS("    reading it", value, cudaDeviceGetLimit(&value, limit));
    }
}

static void values(void)
{
    for (int limit = 0; limit <= cudaLimitPersistingL2CacheSize; limit++)
        ASK_AS(label("limit %d", limit), value,
               cudaDeviceGetLimit(&value, (cudaLimit)limit));
    TRY(cudaDeviceGetLimit(NULL, cudaLimitStackSize));
    TRY(cudaDeviceSetLimit((cudaLimit)50, 1));
    SET(cudaLimitStackSize, 0, 1, 17, 1025, 4096, 400000, 523712, 523713,
        524000, 524288, 1 << 20, SIZE_MAX, 1024);
    SET(cudaLimitPrintfFifoSize, 0, 1, 4096, 300000, 1000000, 1 << 20,
        (1 << 20) + 1, 10000001, 100 << 20);
    SET(cudaLimitMallocHeapSize, 0, 1, 1 << 20, 5000000, (8 << 20) + 1,
        100000001, 1 << 30, 8 << 20);
    TRY(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 1ul << 40));
    TRY(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 8 << 20));
    SET(cudaLimitDevRuntimeSyncDepth, 4);
    SET(cudaLimitDevRuntimePendingLaunchCount, 0, 1, 100, 4097);
    SET(cudaLimitMaxL2FetchGranularity, 0, 1, 32, 33, 64, 100, 128, 129);
    SET(cudaLimitPersistingL2CacheSize, 0, 1, 1 << 20, 4 << 20, 10 << 20,
        32768000, 32768001, 1 << 30);
}

static __global__ void with_large_frame(int *out, int at)
{
    volatile int array[1000];
    array[at] = at;
    *out = array[at];
}

static void after_kernels(void)
{
    int *succeeded = (int *)new_device_memory(4);
    nothing<<<1, 1>>>();
    SET(cudaLimitPrintfFifoSize, 2 << 20);
    SET(cudaLimitMallocHeapSize, 16 << 20);
    print_nothing<<<1, 1>>>();
    SET(cudaLimitPrintfFifoSize, 4 << 20);
    SET(cudaLimitMallocHeapSize, 32 << 20);
    allocate<<<1, 1>>>(20 << 20, succeeded);
    SET(cudaLimitMallocHeapSize, 64 << 20, 32 << 20, 16 << 20);
    SET(cudaLimitStackSize, 2048);
    SHOW(read_int(succeeded));
    allocate<<<1, 1>>>(40 << 20, succeeded);
    SHOW(read_int(succeeded));
    with_large_frame<<<1, 1>>>(succeeded, 1);
    ASK(value, cudaDeviceGetLimit(&value, cudaLimitStackSize));
}

int main(void)
{
    SECTION(values);
    SECTION(after_kernels);
}
