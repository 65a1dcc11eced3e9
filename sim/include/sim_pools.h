/* The device's own memory pool, which cudaMallocAsync draws on. Included by
 * cuda_runtime_api.h. */
#ifndef SIM_POOLS_H
#define SIM_POOLS_H

typedef struct CUmemPoolHandle_st *cudaMemPool_t;

enum cudaMemPoolAttr { cudaMemPoolAttrReleaseThreshold = 4 };

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device);
cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device);
cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool,
                                    enum cudaMemPoolAttr attribute,
                                    void *value);
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool,
                                    enum cudaMemPoolAttr attribute,
                                    void *value);

#endif
