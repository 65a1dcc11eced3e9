// Which calls a kernel's fault breaks.
#include "every_call.h"

static __global__ void store(int *to)
{
    *to = 1;
}

static void note_status(cudaStream_t, cudaError_t status, void *seen)
{
    *(cudaError_t *)seen = status;
}

static void note_call(void *was_called)
{
    *(bool *)was_called = true;
}

static void each_call(void)
{
    prepare_arguments();
    stream = new_stream();
    store<<<1, 1>>>(NULL);
    TRY(cudaDeviceSynchronize());
    for (const Call &call : every_call)
        TRY_AS(call.text, call.make());
    TRY(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    TRY(cudaStreamEndCapture(stream, &out.graph));
    ASK(out.pointer, cudaMalloc(&out.pointer, 64));
    ASK(out.pointer, cudaMallocHost(&out.pointer, 64));
    ASK(out.pointer, cudaMallocManaged(&out.pointer, 64));
    ASK(out.stream, cudaStreamCreate(&out.stream));
    ASK(out.event, cudaEventCreate(&out.event));
    ASK(out.size, cudaMemGetInfo(&out.size, &out.total));
    TRY(cudaSetDevice(99));
    TRY(cudaEventRecord(NULL));
    TRY(cudaStreamDestroy(NULL));
    TRY(cudaStreamCreateWithFlags(&out.stream, 8));
    TRY(cudaMemcpy(NULL, NULL, 4, UP));
    TRY(cudaMemcpyToSymbol(pageable, pinned, 4));
    TRY(cudaGraphLaunch(NULL, stream));
    TRY(cudaDeviceReset());
}

static void hold_up(void *)
{
    usleep(200000);
}

static void work_queued_behind_it(void)
{
    static cudaError_t seen = cudaErrorUnknown;
    static bool was_called;
    stream = new_stream();
    store<<<1, 1>>>((int *)new_device_memory(4));
    cudaLaunchHostFunc(stream, hold_up, NULL);
    store<<<1, 1, 0, stream>>>(NULL);
    TRY(cudaLaunchHostFunc(stream, note_call, &was_called));
    TRY(cudaStreamAddCallback(stream, note_status, &seen, 0));
    TRY(cudaStreamSynchronize(stream));
    hold_up(NULL);
    SHOW(was_called);
    SHOW(seen);
}

int main(void)
{
    SECTION(each_call);
    SECTION(work_queued_behind_it);
}
