/* Settings that tune a GPU. They are checked and remembered, and change nothing
 * that the simulator does. */
#include "host/kernels.h"

static unsigned device_flags;
static enum cudaFuncCache cache_preference;

static cudaError_t check_choice(const void *site, const char *what,
                                unsigned choice, unsigned last)
{
    if (choice > last)
        return sim_refuse(site, cudaErrorInvalidValue, "%u is not a valid %s",
                          choice, what);
    return cudaSuccess;
}

static cudaError_t refuse_null(const void *site)
{
    return sim_refuse(site, cudaErrorInvalidValue,
                      "the pointer for the result is NULL");
}

cudaError_t cudaSetDeviceFlags(unsigned flags)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = check_choice(CALLER, "set of device flags", flags, 255);
    if (!error)
        device_flags = flags;
    return error;
}

cudaError_t cudaGetDeviceFlags(unsigned *flags)
{
    ONE_HOST_THREAD_AT_A_TIME;
    if (!flags)
        return refuse_null(CALLER);
    *flags = device_flags | cudaDeviceMapHost;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error =
        check_choice(CALLER, "limit", limit, cudaLimitPersistingL2CacheSize);
    if (!error)
        sim_limits[limit] = value;
    return error;
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit)
{
    ONE_HOST_THREAD_AT_A_TIME;
    if (!value)
        return refuse_null(CALLER);
    cudaError_t error =
        check_choice(CALLER, "limit", limit, cudaLimitPersistingL2CacheSize);
    if (!error)
        *value = sim_limits[limit];
    return error;
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache preference)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = check_choice(CALLER, "cache preference", preference,
                                     cudaFuncCachePreferEqual);
    if (!error)
        cache_preference = preference;
    return error;
}

cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *preference)
{
    ONE_HOST_THREAD_AT_A_TIME;
    if (!preference)
        return refuse_null(CALLER);
    *preference = cache_preference;
    return cudaSuccess;
}

cudaError_t cudaFuncSetCacheConfig(const void *kernel,
                                   enum cudaFuncCache preference)
{
    ONE_HOST_THREAD_AT_A_TIME;
    if (!sim_find_kernel(kernel))
        return sim_refuse_kernel(CALLER);
    return check_choice(CALLER, "cache preference", preference,
                        cudaFuncCachePreferEqual);
}

/* An H100's banks are four bytes wide, whatever is asked for. */
cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig banks)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return check_choice(CALLER, "bank size", banks,
                        cudaSharedMemBankSizeEightByte);
}

cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *banks)
{
    ONE_HOST_THREAD_AT_A_TIME;
    if (!banks)
        return refuse_null(CALLER);
    *banks = cudaSharedMemBankSizeFourByte;
    return cudaSuccess;
}

cudaError_t cudaFuncSetSharedMemConfig(const void *kernel,
                                       enum cudaSharedMemConfig banks)
{
    ONE_HOST_THREAD_AT_A_TIME;
    if (!sim_find_kernel(kernel))
        return sim_refuse_kernel(CALLER);
    return check_choice(CALLER, "bank size", banks,
                        cudaSharedMemBankSizeEightByte);
}
