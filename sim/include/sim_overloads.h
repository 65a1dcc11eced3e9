/* The C++ forms of the memory, event and graph calls. */
#ifndef SIM_OVERLOADS_H
#define SIM_OVERLOADS_H

#include "cuda_runtime_api.h"

#define SIM_TYPED template <class T> SIM_INLINE cudaError_t

SIM_TYPED cudaMalloc(T **pointer, size_t size)
{
    return cudaMalloc((void **)pointer, size);
}

SIM_TYPED cudaMallocPitch(T **pointer, size_t *pitch, size_t width,
                          size_t height)
{
    return cudaMallocPitch((void **)pointer, pitch, width, height);
}

SIM_TYPED cudaMallocManaged(T **pointer, size_t size,
                            unsigned flags = cudaMemAttachGlobal)
{
    return cudaMallocManaged((void **)pointer, size, flags);
}

SIM_TYPED cudaMallocAsync(T **pointer, size_t size, cudaStream_t stream)
{
    return cudaMallocAsync((void **)pointer, size, stream);
}

SIM_TYPED cudaHostAlloc(T **pointer, size_t size, unsigned flags)
{
    return cudaHostAlloc((void **)pointer, size, flags);
}

SIM_TYPED cudaMallocHost(T **pointer, size_t size, unsigned flags = 0)
{
    return cudaHostAlloc((void **)pointer, size, flags);
}

SIM_TYPED cudaHostGetDevicePointer(T **on_device, void *on_host, unsigned flags)
{
    return cudaHostGetDevicePointer((void **)on_device, on_host, flags);
}

SIM_TYPED cudaGetSymbolAddress(void **pointer, const T &symbol)
{
    return cudaGetSymbolAddress(pointer, (const void *)&symbol);
}

SIM_TYPED cudaGetSymbolSize(size_t *size, const T &symbol)
{
    return cudaGetSymbolSize(size, (const void *)&symbol);
}

SIM_TYPED cudaMemcpyToSymbol(const T &symbol, const void *from, size_t size,
                             size_t offset = 0,
                             cudaMemcpyKind kind = cudaMemcpyHostToDevice)
{
    return cudaMemcpyToSymbol((const void *)&symbol, from, size, offset, kind);
}

SIM_TYPED cudaMemcpyFromSymbol(void *to, const T &symbol, size_t size,
                               size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyDeviceToHost)
{
    return cudaMemcpyFromSymbol(to, (const void *)&symbol, size, offset, kind);
}

SIM_TYPED cudaMemcpyToSymbolAsync(const T &symbol, const void *from,
                                  size_t size, size_t offset = 0,
                                  cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                  cudaStream_t stream = nullptr)
{
    return cudaMemcpyToSymbolAsync((const void *)&symbol, from, size, offset,
                                   kind, stream);
}

SIM_TYPED cudaMemcpyFromSymbolAsync(
    void *to, const T &symbol, size_t size, size_t offset = 0,
    cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = nullptr)
{
    return cudaMemcpyFromSymbolAsync(to, (const void *)&symbol, size, offset,
                                     kind, stream);
}

#undef SIM_TYPED

SIM_INLINE cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags)
{
    return cudaEventCreateWithFlags(event, flags);
}

SIM_INLINE cudaError_t cudaGraphInstantiate(cudaGraphExec_t *runnable,
                                            cudaGraph_t graph,
                                            cudaGraphNode_t *, char *, size_t)
{
    return cudaGraphInstantiate(runnable, graph, 0);
}

SIM_INLINE cudaError_t cudaGraphExecUpdate(cudaGraphExec_t runnable,
                                           cudaGraph_t graph,
                                           cudaGraphNode_t *culprit,
                                           cudaGraphExecUpdateResult *result)
{
    cudaGraphExecUpdateResultInfo outcome = {};
    cudaError_t error = cudaGraphExecUpdate(runnable, graph, &outcome);
    if (culprit)
        *culprit = outcome.errorNode;
    if (result)
        *result = outcome.result;
    return error;
}

SIM_INLINE cudaMemLocation sim_location_of(int device)
{
    return {device == cudaCpuDeviceId ? cudaMemLocationTypeHost
                                      : cudaMemLocationTypeDevice,
            device};
}

/* CUDA 12's forms, which take a device's number. */
SIM_INLINE cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size,
                                            int device,
                                            cudaStream_t stream = nullptr)
{
    return cudaMemPrefetchAsync(pointer, size, sim_location_of(device), 0,
                                stream);
}

SIM_INLINE cudaError_t cudaMemAdvise(const void *pointer, size_t size,
                                     cudaMemoryAdvise advice, int device)
{
    return cudaMemAdvise(pointer, size, advice, sim_location_of(device));
}

#endif
