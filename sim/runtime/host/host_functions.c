/* Functions of the host's that take their turn in a stream. */
#include "host/host.h"

struct host_call {
    cudaHostFn_t function;
    cudaStreamCallback_t callback;
    cudaStream_t stream; /* as the program named it */
    void *data;
};

/* On a GPU it runs in a thread of the driver's, with a last error of its own.
 */
static void run_host_call(const struct task *task)
{
    const struct host_call *call = (const void *)task->details;
    cudaError_t waiting_threads = sim_swap_last_error(cudaSuccess);
    if (call->function)
        call->function(call->data);
    else
        call->callback(call->stream, sim_sticky_error(), call->data);
    sim_swap_last_error(waiting_threads);
}

static cudaError_t submit(const void *site, struct host_call call)
{
    cudaStream_t stream = call.stream;
    cudaError_t error =
        call.callback
            ? sim_use_uncaptured_stream(
                  site, &stream,
                  "use cudaLaunchHostFunc: a callback cannot be added")
            : sim_use_stream(site, &stream);
    if (error)
        return error;
    if (!call.function && !call.callback)
        return sim_refuse(site, cudaErrorInvalidValue, "the function is NULL");
    struct task *task =
        sim_new_task(run_host_call, "a host function", site, sizeof call);
    task->runs_on_host = true;
    task->runs_after_fault = call.callback;
    *(struct host_call *)task->details = call;
    sim_submit(stream, task);
    /* It may wake another thread, which then knows the work is done. */
    if (sim_has_several_host_threads() && !stream->capture)
        sim_wait_for(&stream->clock);
    return cudaSuccess;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function,
                               void *data)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return submit(CALLER, (struct host_call){function, NULL, stream, data});
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream,
                                  cudaStreamCallback_t callback, void *data,
                                  unsigned flags)
{
    ONE_HOST_THREAD_AT_A_TIME;
    if (flags)
        return sim_refuse(CALLER, cudaErrorInvalidValue, "the flags must be 0");
    return submit(CALLER, (struct host_call){NULL, callback, stream, data});
}
