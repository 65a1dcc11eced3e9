/* The device's memory pool. How much it may keep is remembered, and changes
 * nothing that the simulator does. */
#include "host/host.h"

static struct CUmemPoolHandle_st {
    uint64_t release_threshold;
} default_pool;

static cudaError_t get_pool(const void *site, cudaMemPool_t *pool, int device)
{
    cudaError_t error = sim_check_device(site, device);
    return error ? error : ANSWER(site, pool, &default_pool);
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return get_pool(CALLER, pool, device);
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return get_pool(CALLER, pool, device);
}

static cudaError_t check_attribute(const void *site, cudaMemPool_t pool,
                                   enum cudaMemPoolAttr attribute,
                                   const void *value)
{
    if (pool != &default_pool)
        return sim_refuse(site, cudaErrorInvalidValue,
                          "this is not a memory pool");
    if (attribute != cudaMemPoolAttrReleaseThreshold)
        return sim_refuse(site, cudaErrorInvalidValue,
                          "of a pool's attributes, the simulator has only "
                          "cudaMemPoolAttrReleaseThreshold");
    if (!value)
        return sim_refuse_null(site);
    return sim_check_not_capturing(site, "a pool's attributes cannot be used");
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool,
                                    enum cudaMemPoolAttr attribute, void *value)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = check_attribute(CALLER, pool, attribute, value);
    if (!error)
        *(uint64_t *)value = pool->release_threshold;
    return error;
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool,
                                    enum cudaMemPoolAttr attribute, void *value)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = check_attribute(CALLER, pool, attribute, value);
    if (!error)
        pool->release_threshold = *(const uint64_t *)value;
    return error;
}
