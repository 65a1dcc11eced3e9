/* The device's limits that a program can change, rounded as an H100 does. */
#include "host/host.h"

/* Every resident thread's stack must fit in an H100's memory. That is more than
 * the simulator has, but here a stack costs only what is used. */
#define H100_MEMORY ((uint64_t)79 << 30)

static const struct rule {
    const char *name;
    uint64_t least, unit, most;
} rules[] = {
    [cudaLimitStackSize] = {"a thread's stack", 0, 16, 523712},
    [cudaLimitPrintfFifoSize] = {"the printf buffer", 512 << 10, 256,
                                 UINT32_MAX},
    [cudaLimitMallocHeapSize] = {"the kernels' heap", 4 << 20, 64 << 10,
                                 INT64_MAX},
    [cudaLimitDevRuntimePendingLaunchCount] = {"the number of pending launches",
                                               32, 1, UINT32_MAX},
    [cudaLimitMaxL2FetchGranularity] = {"a fetch from L2", 0, 1, 128},
    [cudaLimitPersistingL2CacheSize] = {"the persisting part of L2", 0, 3276800,
                                        32768000},
};

static cudaError_t check_limit(const void *site, enum cudaLimit limit)
{
    if (limit == cudaLimitDevRuntimeSyncDepth)
        return sim_refuse(site, cudaErrorUnsupportedLimit,
                          "sm_90 has no cudaLimitDevRuntimeSyncDepth");
    return sim_check_choice(site, "limit", limit,
                            cudaLimitPersistingL2CacheSize);
}

static cudaError_t check_value(const void *site, enum cudaLimit limit,
                               size_t value)
{
    const struct rule *rule = &rules[limit];
    uint64_t threads = (uint64_t)sim_device.multiProcessorCount *
                       sim_device.maxThreadsPerMultiProcessor;
    if (value > rule->most)
        return sim_refuse(site, cudaErrorInvalidValue, "the most for %s is %s",
                          rule->name, sim_with_commas((double)rule->most).text);
    if ((limit == cudaLimitPrintfFifoSize && sim_limits.has_printed) ||
        (limit == cudaLimitMallocHeapSize && sim_limits.has_allocated))
        return sim_refuse(site, cudaErrorInvalidValue,
                          "%s cannot be resized once a kernel has used it; set "
                          "this before the first launch",
                          rule->name);
    if (limit == cudaLimitStackSize && value > H100_MEMORY / threads)
        return sim_refuse(
            site, cudaErrorMemoryAllocation,
            "the device has too little memory for %s to be so large",
            rule->name);
    return cudaSuccess;
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value)
{
    ONE_HOST_THREAD_AT_A_TIME;
    const void *site = CALLER;
    cudaError_t error = sim_check_not_capturing(site, "no limit can be set");
    if (!error)
        error = check_limit(site, limit);
    if (error)
        return error;
    sim_run_queue();
    error = check_value(site, limit, value);
    if (!error)
        sim_limits.of[limit] =
            round_up(larger(value, rules[limit].least), rules[limit].unit);
    return error;
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = sim_check_context(CALLER);
    if (!error)
        error = check_limit(CALLER, limit);
    return error ? error : ANSWER(CALLER, value, sim_limits.of[limit]);
}
