// Every call from inside a host function, which may not use the device.
#include "every_call.h"

static void make_call(void *call)
{
    TRY_AS(((const Call *)call)->text, ((const Call *)call)->make());
}

static void make_other_calls(cudaStream_t given, cudaError_t status, void *)
{
    SHOW(given == NULL);
    SHOW(status);
    TRY(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    TRY(cudaStreamEndCapture(stream, &out.graph));
    TRY(cudaSetDevice(99));
}

static void each_call(void)
{
    prepare_arguments();
    stream = new_stream(cudaStreamNonBlocking);
    cudaStream_t caller = new_stream(cudaStreamNonBlocking);
    for (const Call &call : every_call) {
        cudaLaunchHostFunc(caller, make_call, (void *)&call);
        cudaStreamSynchronize(caller);
    }
    cudaStreamAddCallback(NULL, make_other_calls, NULL, 0);
    cudaDeviceSynchronize();

    cudaLaunchHostFunc(
        caller, [](void *) { cudaMalloc(&out.pointer, 4); }, NULL);
    TRY(cudaStreamSynchronize(caller));
    TRY(cudaLaunchHostFunc(caller, NULL, NULL));
    TRY(cudaStreamAddCallback(caller, NULL, NULL, 0));
    TRY(cudaStreamAddCallback(caller, callback, NULL, 1));
}

int main(void)
{
    SECTION(each_call);
}
