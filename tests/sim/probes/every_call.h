// Each runtime call with good arguments, to be tried in awkward situations.
#ifndef EVERY_CALL_H
#define EVERY_CALL_H

#include <cuda_profiler_api.h>

#include "probe.h"

static __global__ void nothing(void) {}
static __device__ int symbol[16];
static void host_function(void *) {}
static void callback(cudaStream_t, cudaError_t, void *) {}

static cudaStream_t stream; // the situation chooses it
static char *device, *device2, *pinned, *managed;
alignas(4096) static char pageable[4096], unregistered[4096], registered[4096];
static cudaEvent_t event, past_event, unused_event;
static cudaArray_t array;
static cudaTextureObject_t texture;
static cudaGraph_t graph;
static cudaGraphExec_t runnable;
static cudaChannelFormatDesc format;
static cudaResourceDesc resource;
static cudaTextureDesc sampling;
static cudaMemcpy3DParms volume_copy;
static const cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0};
static const cudaMemcpyKind UP = cudaMemcpyHostToDevice,
                            DOWN = cudaMemcpyDeviceToHost,
                            ACROSS = cudaMemcpyDeviceToDevice;

// Things for calls to destroy.
static struct {
    void *device, *pinned, *ordered, *registered;
    cudaStream_t stream;
    cudaEvent_t event;
    cudaArray_t array;
    cudaTextureObject_t texture;
    cudaGraph_t graph;
    cudaGraphExec_t runnable;
} spare;

// Places for calls to store in.
static struct {
    int number, other;
    unsigned flags;
    float ms;
    size_t size, total;
    unsigned long long id;
    void *pointer;
    char text[32];
    cudaStream_t stream;
    cudaEvent_t event;
    cudaArray_t array;
    cudaTextureObject_t texture;
    cudaGraph_t graph;
    cudaGraphExec_t runnable;
    cudaGraphExecUpdateResultInfo update;
    cudaDeviceProp properties;
    cudaFuncAttributes kernel;
    cudaPointerAttributes memory;
    cudaFuncCache cache;
    cudaSharedMemConfig banks;
    cudaStreamCaptureStatus status;
    cudaPitchedPtr volume;
    cudaChannelFormatDesc format;
    cudaResourceDesc resource;
    cudaTextureDesc sampling;
} out;

template <class T> T take(T &thing)
{
    T taken = thing;
    thing = T();
    return taken;
}

static cudaGraph_t new_graph(void)
{
    static cudaStream_t recorder = new_stream(cudaStreamNonBlocking);
    cudaGraph_t made;
    cudaStreamBeginCapture(recorder, cudaStreamCaptureModeRelaxed);
    nothing<<<1, 1, 0, recorder>>>();
    cudaStreamEndCapture(recorder, &made);
    return made;
}

static void replace_spares(void)
{
    if (!spare.device)
        cudaMalloc(&spare.device, 64);
    if (!spare.pinned)
        cudaMallocHost(&spare.pinned, 64);
    if (!spare.ordered)
        cudaMallocAsync(&spare.ordered, 64, 0);
    if (!spare.registered) {
        cudaHostUnregister(unregistered);
        cudaHostRegister(spare.registered = registered, 64, 0);
    }
    if (!spare.stream)
        spare.stream = new_stream();
    if (!spare.event)
        spare.event = new_event();
    if (!spare.array)
        cudaMallocArray(&spare.array, &format, 16, 16);
    if (!spare.texture)
        cudaCreateTextureObject(&spare.texture, &resource, &sampling, NULL);
    if (!spare.graph)
        spare.graph = new_graph();
    if (!spare.runnable)
        cudaGraphInstantiate(&spare.runnable, graph, 0);
    cudaDeviceSynchronize();
}

static void prepare_arguments(void)
{
    device = new_device_memory(4096);
    device2 = new_device_memory(4096);
    cudaMallocHost(&pinned, 4096);
    cudaMallocManaged(&managed, 4096);
    cudaMemset(managed, 0, 4096);
    event = new_event();
    unused_event = new_event();
    past_event = new_event();
    cudaEventRecord(past_event);
    format = cudaCreateChannelDesc<float>();
    cudaMallocArray(&array, &format, 16, 16);
    cudaMemcpy2DToArray(array, 0, 0, pageable, 64, 64, 16, UP);
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = array;
    cudaCreateTextureObject(&texture, &resource, &sampling, NULL);
    volume_copy.srcPtr = make_cudaPitchedPtr(device, 64, 64, 4);
    volume_copy.dstPtr = make_cudaPitchedPtr(device2, 64, 64, 4);
    volume_copy.extent = make_cudaExtent(8, 2, 2);
    volume_copy.kind = ACROSS;
    graph = new_graph();
    cudaGraphInstantiate(&runnable, graph, 0);
    replace_spares();
}

struct Call {
    const char *text;
    cudaError_t (*make)(void);
};

#define CALL(...) {#__VA_ARGS__, [] { return (__VA_ARGS__); }}

static const Call every_call[] = {
    CALL(cudaGetDeviceCount(&out.number)),
    CALL(cudaGetDevice(&out.number)),
    CALL(cudaGetDeviceProperties(&out.properties, 0)),
    CALL(cudaDeviceGetAttribute(&out.number, cudaDevAttrWarpSize, 0)),
    CALL(cudaRuntimeGetVersion(&out.number)),
    CALL(cudaDriverGetVersion(&out.number)),
    CALL(cudaChooseDevice(&out.number, &out.properties)),
    CALL(cudaDeviceGetPCIBusId(out.text, sizeof out.text, 0)),
    CALL(cudaDeviceCanAccessPeer(&out.number, 0, 0)),
    CALL(cudaGetDeviceFlags(&out.flags)),
    CALL(cudaSetDeviceFlags(cudaDeviceScheduleAuto)),
    CALL(cudaSetDevice(0)),
    CALL(cudaInitDevice(0, 0, 0)),
    CALL(cudaDeviceEnablePeerAccess(0, 0)),
    CALL(cudaDeviceDisablePeerAccess(0)),
    CALL(cudaDeviceSynchronize()),
    CALL(cudaDeviceGetLimit(&out.size, cudaLimitStackSize)),
    CALL(cudaDeviceSetLimit(cudaLimitStackSize, 1024)),
    CALL(cudaDeviceGetCacheConfig(&out.cache)),
    CALL(cudaDeviceSetCacheConfig(cudaFuncCachePreferNone)),
    CALL(cudaDeviceGetSharedMemConfig(&out.banks)),
    CALL(cudaDeviceSetSharedMemConfig(cudaSharedMemBankSizeDefault)),
    CALL(cudaDeviceGetStreamPriorityRange(&out.number, &out.other)),
    CALL(cudaCtxResetPersistingL2Cache()),
    CALL(cudaProfilerStart()),
    CALL(cudaProfilerStop()),

    CALL(cudaFuncGetAttributes(&out.kernel, nothing)),
    CALL(cudaFuncSetAttribute(nothing,
                              cudaFuncAttributeMaxDynamicSharedMemorySize, 64)),
    CALL(cudaFuncSetCacheConfig(nothing, cudaFuncCachePreferNone)),
    CALL(cudaFuncSetSharedMemConfig(nothing, cudaSharedMemBankSizeDefault)),
    CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&out.number, nothing, 32,
                                                       0)),
    CALL(cudaOccupancyMaxPotentialBlockSize(&out.number, &out.other, nothing)),
    CALL(nothing<<<1, 1, 0, stream>>>(), cudaPeekAtLastError()),
    CALL(nothing<<<1, 2000, 0, stream>>>(), cudaPeekAtLastError()),
    CALL(cudaLaunchKernel((void *)nothing, 1, 1, NULL, 0, stream)),
    CALL(cudaLaunchCooperativeKernel((void *)nothing, 1, 1, NULL, 0, stream)),

    CALL(cudaMalloc(&out.pointer, 64)),
    CALL(cudaMalloc(&out.pointer, 0)),
    CALL(cudaMalloc((void **)NULL, 64)),
    CALL(cudaMallocPitch(&out.pointer, &out.size, 8, 2)),
    CALL(cudaMalloc3D(&out.volume, volume_copy.extent)),
    CALL(cudaMallocManaged(&out.pointer, 64)),
    CALL(cudaMallocHost(&out.pointer, 64)),
    CALL(cudaMallocAsync(&out.pointer, 64, stream)),
    CALL(cudaFree(take(spare.device))),
    CALL(cudaFree(NULL)),
    CALL(cudaFree(pageable)),
    CALL(cudaFreeHost(take(spare.pinned))),
    CALL(cudaFreeHost(NULL)),
    CALL(cudaFreeAsync(take(spare.ordered), stream)),
    CALL(cudaMallocAsync(&out.pointer, 0, stream)),
    CALL(cudaMallocManaged(&out.pointer, 0)),
    CALL(cudaMallocHost(&out.pointer, 0)),
    CALL(cudaFreeAsync(NULL, stream)),
    CALL(cudaMemGetInfo(&out.size, &out.total)),
    CALL(cudaHostRegister(unregistered, 64, 0)),
    CALL(cudaHostUnregister(take(spare.registered))),
    CALL(cudaHostGetDevicePointer(&out.pointer, pinned, 0)),
    CALL(cudaHostGetFlags(&out.flags, pinned)),
    CALL(cudaPointerGetAttributes(&out.memory, device)),
    CALL(cudaMemPrefetchAsync(managed, 64, gpu, 0, stream)),
    CALL(cudaMemAdvise(managed, 64, cudaMemAdviseSetAccessedBy, gpu)),
    CALL(cudaStreamAttachMemAsync(stream, managed, 0, cudaMemAttachGlobal)),

    CALL(cudaMemcpy(device, pageable, 64, UP)),
    CALL(cudaMemcpy(pinned, device, 64, DOWN)),
    CALL(cudaMemcpy(device2, device, 64, ACROSS)),
    CALL(cudaMemcpy(pageable, pageable + 64, 64, cudaMemcpyHostToHost)),
    CALL(cudaMemcpy(device, pageable, 0, UP)),
    CALL(cudaMemcpy(device, pageable, 64, (cudaMemcpyKind)7)),
    CALL(cudaMemcpyAsync(device, pageable, 64, UP, stream)),
    CALL(cudaMemcpyAsync(pageable, device, 64, DOWN, stream)),
    CALL(cudaMemcpyAsync(pinned, device, 64, DOWN, stream)),
    CALL(cudaMemcpyAsync(pageable, pinned, 64, cudaMemcpyHostToHost, stream)),
    CALL(cudaMemcpyAsync(device, pinned, 0, UP, stream)),
    CALL(cudaMemcpyAsync(device + 4090, pinned, 64, UP, stream)),
    CALL(cudaMemcpyPeer(device2, 0, device, 0, 64)),
    CALL(cudaMemcpyPeerAsync(device2, 0, device, 0, 64, stream)),
    CALL(cudaMemcpy2D(device, 64, pinned, 64, 8, 2, UP)),
    CALL(cudaMemcpy2DAsync(device, 64, pinned, 64, 8, 2, UP, stream)),
    CALL(cudaMemcpy3D(&volume_copy)),
    CALL(cudaMemcpy3DAsync(&volume_copy, stream)),
    CALL(cudaMemset(device, 0, 64)),
    CALL(cudaMemset(device, 0, 0)),
    CALL(cudaMemsetAsync(device, 0, 64, stream)),
    CALL(cudaMemsetAsync(device, 0, 0, stream)),
    CALL(cudaMemsetAsync(pageable, 0, 64, stream)),
    CALL(cudaMemset2DAsync(device, 64, 0, 8, 2, stream)),
    CALL(cudaMemset3DAsync(volume_copy.dstPtr, 0, volume_copy.extent, stream)),

    CALL(cudaGetSymbolAddress(&out.pointer, symbol)),
    CALL(cudaGetSymbolSize(&out.size, symbol)),
    CALL(cudaMemcpyToSymbol(symbol, pinned, 64)),
    CALL(cudaMemcpyToSymbol(symbol, pinned, 0)),
    CALL(cudaMemcpyFromSymbolAsync(pinned, symbol, 64, 0, DOWN, stream)),

    CALL(cudaMallocArray(&out.array, &format, 16, 16)),
    CALL(cudaFreeArray(take(spare.array))),
    CALL(cudaFreeArray(NULL)),
    CALL(cudaGetChannelDesc(&out.format, array)),
    CALL(cudaMemcpy2DToArray(array, 0, 0, pinned, 64, 8, 2, UP)),
    CALL(cudaMemcpy2DToArrayAsync(array, 0, 0, pinned, 64, 8, 2, UP, stream)),
    CALL(cudaCreateTextureObject(&out.texture, &resource, &sampling, NULL)),
    CALL(cudaGetTextureObjectResourceDesc(&out.resource, texture)),
    CALL(cudaGetTextureObjectTextureDesc(&out.sampling, texture)),
    CALL(cudaDestroyTextureObject(take(spare.texture))),

    CALL(cudaStreamCreate(&out.stream)),
    CALL(cudaStreamDestroy(take(spare.stream))),
    CALL(cudaStreamGetFlags(stream, &out.flags)),
    CALL(cudaStreamGetPriority(stream, &out.number)),
    CALL(cudaStreamGetId(stream, &out.id)),
    CALL(cudaStreamGetDevice(stream, &out.number)),
    CALL(cudaStreamSynchronize(stream)),
    CALL(cudaStreamQuery(stream)),
    CALL(cudaStreamWaitEvent(stream, past_event)),
    CALL(cudaLaunchHostFunc(stream, host_function, NULL)),
    CALL(cudaStreamAddCallback(stream, callback, NULL, 0)),
    CALL(cudaStreamIsCapturing(stream, &out.status)),
    CALL(cudaStreamGetCaptureInfo(stream, &out.status)),

    CALL(cudaEventCreate(&out.event)),
    CALL(cudaEventDestroy(take(spare.event))),
    CALL(cudaEventRecord(event, stream)),
    CALL(cudaEventQuery(unused_event)),
    CALL(cudaEventSynchronize(unused_event)),
    CALL(cudaEventQuery(past_event)),
    CALL(cudaEventSynchronize(past_event)),
    CALL(cudaEventElapsedTime(&out.ms, past_event, past_event)),

    CALL(cudaGraphGetNodes(graph, NULL, &out.size)),
    CALL(cudaGraphClone(&out.graph, graph)),
    CALL(cudaGraphInstantiate(&out.runnable, graph, 0)),
    CALL(cudaGraphExecUpdate(runnable, graph, &out.update)),
    CALL(cudaGraphUpload(runnable, stream)),
    CALL(cudaGraphLaunch(runnable, stream)),
    CALL(cudaGraphDestroy(take(spare.graph))),
    CALL(cudaGraphExecDestroy(take(spare.runnable))),
};

#endif
