/* Settings that tune a GPU. They are checked and remembered, and only the
 * cache preference changes anything: occupancy. */
#include "cuda_profiler_api.h"
#include "host/host.h"

static unsigned device_flags;
enum cudaFuncCache sim_cache_preference;

void sim_reset_preferences(void)
{
    device_flags = 0;
    sim_cache_preference = cudaFuncCachePreferNone;
}

static cudaError_t set_flags(const void *site, unsigned flags)
{
    unsigned schedule = flags & cudaDeviceScheduleMask;
    if (schedule & (schedule - 1))
        return sim_refuse(
            site, cudaErrorInvalidValue,
            "choose only one of the flags that begin cudaDeviceSchedule");
    cudaError_t error =
        sim_check_choice(site, "set of device flags", flags, cudaDeviceMask);
    if (!error)
        device_flags =
            schedule |
            (flags & (cudaDeviceLmemResizeToMax | cudaDeviceSyncMemops));
    return error;
}

cudaError_t cudaSetDeviceFlags(unsigned flags)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = sim_check_caller(CALLER);
    return error ? error : set_flags(CALLER, flags);
}

cudaError_t cudaInitDevice(int device, unsigned wanted, unsigned flags)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = sim_check_device(CALLER, device);
    return error || !(flags & cudaInitDeviceFlagsAreValid)
               ? error
               : set_flags(CALLER, wanted);
}

cudaError_t cudaGetDeviceFlags(unsigned *flags)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = sim_check_caller(CALLER);
    return error ? error
                 : ANSWER(CALLER, flags, device_flags | cudaDeviceMapHost);
}

static cudaError_t check_setting(const void *site, const char *what,
                                 unsigned choice, unsigned last)
{
    cudaError_t error = sim_check_not_capturing(
        site, "the device's settings cannot be changed");
    return error ? error : sim_check_choice(site, what, choice, last);
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache preference)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = check_setting(CALLER, "cache preference", preference,
                                      cudaFuncCachePreferEqual);
    if (!error)
        sim_cache_preference = preference;
    return error;
}

cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *preference)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = sim_check_context(CALLER);
    return error ? error : ANSWER(CALLER, preference, sim_cache_preference);
}

/* An H100's banks are four bytes wide, whatever is asked for. */
cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig banks)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return check_setting(CALLER, "bank size", banks,
                         cudaSharedMemBankSizeEightByte);
}

cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *banks)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = sim_check_context(CALLER);
    return error ? error : ANSWER(CALLER, banks, cudaSharedMemBankSizeFourByte);
}

cudaError_t cudaCtxResetPersistingL2Cache(void)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return sim_check_context(CALLER);
}

cudaError_t cudaProfilerStart(void)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return sim_check_not_capturing(CALLER, "a profiler cannot be started");
}

cudaError_t cudaProfilerStop(void)
{
    ONE_HOST_THREAD_AT_A_TIME;
    if (sim_in_host_function())
        return cudaSuccess;
    return sim_check_not_capturing(CALLER, "a profiler cannot be stopped");
}
