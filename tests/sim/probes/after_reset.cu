// What cudaDeviceReset forgets, and what it keeps.
#include "every_call.h"

static __device__ int variable = 5, zeroed;
static __constant__ int constant = 6;
static __managed__ int shared_with_host = 7;

static __global__ void change(void)
{
    variable++;
    zeroed++;
    shared_with_host++;
}

static __global__ void allocate(size_t size, int *succeeded)
{
    static void *kept;
    kept = malloc(size);
    *succeeded = kept != NULL;
}

static void show_variables(void)
{
    int value;
    ASK(value, cudaMemcpyFromSymbol(&value, variable, sizeof value));
    ASK(value, cudaMemcpyFromSymbol(&value, zeroed, sizeof value));
    ASK(value, cudaMemcpyFromSymbol(&value, constant, sizeof value));
    ASK(value, cudaMemcpyFromSymbol(&value, shared_with_host, sizeof value));
}

static void variables(void)
{
    const int nine = 9;
    cudaMemcpyToSymbol(constant, &nine, sizeof nine);
    change<<<1, 1>>>();
    show_variables();
    TRY(cudaDeviceReset());
    show_variables();
}

static void settings(void)
{
    int *succeeded = (int *)new_device_memory(4);
    cudaSetDeviceFlags(cudaDeviceScheduleYield);
    cudaDeviceSetLimit(cudaLimitStackSize, 2048);
    cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 16 << 20);
    cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20);
    cudaDeviceSetLimit(cudaLimitMaxL2FetchGranularity, 32);
    cudaDeviceSetCacheConfig(cudaFuncCachePreferL1);
    cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize,
                         100000);
    cudaFuncSetAttribute(nothing,
                         cudaFuncAttributePreferredSharedMemoryCarveout, 50);
    allocate<<<1, 1>>>(10 << 20, succeeded);
    SHOW(read_int(succeeded));
    TRY((cudaSetDevice(99), cudaDeviceReset()));
    TRY(cudaSetDevice(0));
    ASK(out.flags, cudaGetDeviceFlags(&out.flags));
    ASK(out.size, cudaDeviceGetLimit(&out.size, cudaLimitStackSize));
    ASK(out.size, cudaDeviceGetLimit(&out.size, cudaLimitPrintfFifoSize));
    ASK(out.size, cudaDeviceGetLimit(&out.size, cudaLimitMallocHeapSize));
    ASK(out.size,
        cudaDeviceGetLimit(&out.size, cudaLimitMaxL2FetchGranularity));
    ASK(out.cache, cudaDeviceGetCacheConfig(&out.cache));
    TRY(cudaFuncGetAttributes(&out.kernel, nothing));
    SHOW(out.kernel.maxDynamicSharedSizeBytes);
    SHOW(out.kernel.preferredShmemCarveout);
    TRY(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 14 << 20));
    succeeded = (int *)new_device_memory(4);
    allocate<<<1, 1>>>(10 << 20, succeeded);
    SHOW(read_int(succeeded));
}

static void memory(void)
{
    prepare_arguments();
    TRY(cudaDeviceReset());
    TRY(cudaFree(device));
    TRY(cudaFreeHost(pinned));
    TRY(cudaFree(managed));
    TRY(cudaMemset(device2, 0, 4));
    ASK(out.memory.type, cudaPointerGetAttributes(&out.memory, device2));
    ASK(out.memory.type, cudaPointerGetAttributes(&out.memory, registered));
    ASK(out.memory.type, cudaPointerGetAttributes(&out.memory, spare.ordered));
    TRY(cudaFreeAsync(spare.ordered, 0));
    TRY(cudaHostUnregister(registered));
    TRY(cudaHostRegister(registered, 64, 0));
    TRY(cudaGetTextureObjectTextureDesc(&out.sampling, texture));
    LAUNCH(nothing<<<1, 1, 0, cudaStreamPerThread>>>());
}

// The driver crashes on a stream, an event or an executable graph from before.
static void handles(void)
{
    prepare_arguments();
    TRY(cudaDeviceReset());
    TRY(cudaGraphGetNodes(graph, NULL, &out.size));
    TRY(cudaGraphDestroy(graph));
    TRY(cudaFreeArray(array));
}

static void during_a_capture(void)
{
    cudaStreamBeginCapture(new_stream(), cudaStreamCaptureModeGlobal);
    TRY(cudaDeviceReset());
    TRY(cudaMalloc(&out.pointer, 4));
    TRY(cudaDeviceSynchronize());
}

int main(void)
{
    SECTION(variables);
    SECTION(settings);
    SECTION(memory);
    SECTION(handles);
    SECTION(during_a_capture);
}
