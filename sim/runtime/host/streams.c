/* The runtime calls that make streams, and wait for them. */
#include "host/host.h"

enum { LEAST_PRIORITY = 0, GREATEST_PRIORITY = -5 };

static struct CUstream_st default_stream;
/* Handles are never freed, so a stale one can be named. The default is not
 * here. */
static cudaStream_t *streams;
static size_t stream_count;

/* A finished stream's place in the clocks is used again, to keep them short. */
static size_t choose_index(void)
{
    static size_t most;
    for (size_t i = stream_count; i-- > 0;) {
        cudaStream_t old = streams[i];
        size_t index = old->index;
        if (old->destroyed_at && index &&
            !sim_unawaited_work(&old->clock, false)) {
            old->index = 0;
            sim_clock_clear(&old->clock);
            return index;
        }
    }
    return ++most;
}

static cudaError_t create(const void *site, cudaStream_t *stream,
                          unsigned flags, int priority)
{
    if (!stream || flags > cudaStreamNonBlocking)
        return sim_refuse(site, cudaErrorInvalidValue,
                          "pass the address of a stream, and cudaStreamDefault "
                          "or cudaStreamNonBlocking");
    *stream = sim_zeroed(sizeof **stream);
    (*stream)->index = choose_index();
    (*stream)->flags = flags;
    (*stream)->priority = priority < GREATEST_PRIORITY ? GREATEST_PRIORITY
                          : priority > LEAST_PRIORITY  ? LEAST_PRIORITY
                                                       : priority;
    APPEND(streams, stream_count) = *stream;
    sim_has_several_streams = true;
    return sim_context_error();
}

/* Checks a handle, and replaces a special one with the stream that it means. */
cudaError_t sim_find_stream(const void *site, cudaStream_t *stream)
{
    static _Thread_local cudaStream_t per_thread;
    if (!*stream || *stream == cudaStreamLegacy || *stream == &default_stream) {
        *stream = &default_stream;
        return sim_context_error();
    }
    if (*stream == cudaStreamPerThread) {
        if (!per_thread)
            create(site, &per_thread, cudaStreamDefault, 0);
        *stream = per_thread;
    }
    for (size_t i = stream_count; i-- > 0;) {
        if (streams[i] != *stream)
            continue;
        if (!streams[i]->destroyed_at)
            return sim_context_error();
        return sim_refuse(site, cudaErrorInvalidResourceHandle,
                          "this stream was destroyed at %s",
                          sim_place(streams[i]->destroyed_at).text);
    }
    return sim_refuse(site, cudaErrorInvalidResourceHandle,
                      "this stream was never created");
}

/* The default stream and the blocking streams wait for one another. */
void sim_follow_default_stream(cudaStream_t stream)
{
    if (stream->flags & cudaStreamNonBlocking)
        return;
    sim_clock_merge(&stream->clock, &default_stream.clock);
    for (size_t i = 0; stream == &default_stream && i < stream_count; i++)
        if (!(streams[i]->flags & cudaStreamNonBlocking))
            sim_clock_merge(&stream->clock, &streams[i]->clock);
}

void sim_end_capture(const struct CUgraph_st *graph)
{
    for (size_t i = 0; i < stream_count; i++)
        if (streams[i]->capture == graph) {
            streams[i]->capture = NULL;
            sim_clock_clear(&streams[i]->captured);
        }
}

static cudaError_t prepare_to_wait(const void *site, cudaStream_t *stream)
{
    cudaError_t error = sim_find_stream(site, stream);
    if (error)
        return error;
    if ((*stream)->capture)
        return sim_refuse_during_capture(site,
                                         cudaErrorStreamCaptureUnsupported,
                                         "this stream cannot be waited for");
    if (*stream == &default_stream)
        sim_follow_default_stream(*stream);
    return cudaSuccess;
}

cudaError_t sim_wait_for_stream(const void *site, cudaStream_t stream)
{
    cudaError_t error = prepare_to_wait(site, &stream);
    return error ? error : sim_wait_for(&stream->clock);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return sim_wait_for_stream(CALLER, stream);
}

cudaError_t cudaStreamQuery(cudaStream_t stream)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = prepare_to_wait(CALLER, &stream);
    return error ? error : sim_query(&stream->clock);
}

cudaError_t cudaStreamCreate(cudaStream_t *stream)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return create(CALLER, stream, cudaStreamDefault, 0);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return create(CALLER, stream, flags, 0);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags,
                                         int priority)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return create(CALLER, stream, flags, priority);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest)
{
    ONE_HOST_THREAD_AT_A_TIME;
    if (least)
        *least = LEAST_PRIORITY;
    if (greatest)
        *greatest = GREATEST_PRIORITY;
    return sim_context_error();
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = sim_find_stream(CALLER, &stream);
    if (!error)
        *flags = stream->flags;
    return error;
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = sim_find_stream(CALLER, &stream);
    if (!error)
        *priority = stream->priority;
    return error;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = sim_find_stream(CALLER, &stream);
    if (error)
        return error;
    if (stream == &default_stream)
        return sim_refuse(CALLER, cudaErrorInvalidResourceHandle,
                          "the default stream cannot be destroyed");
    stream->destroyed_at = CALLER;
    return cudaSuccess;
}

struct host_call {
    cudaHostFn_t function;
    cudaStreamCallback_t callback;
    cudaStream_t stream;
    void *data;
};

static void run_host_call(const struct task *task)
{
    const struct host_call *call = (const void *)task->details;
    if (call->function)
        call->function(call->data);
    else
        call->callback(call->stream, cudaSuccess, call->data);
}

static cudaError_t submit_host_call(const void *site, struct host_call call)
{
    if (!call.function && !call.callback)
        return sim_refuse(site, cudaErrorInvalidValue, "the function is NULL");
    struct task *task =
        sim_new_task(run_host_call, "a host function", site, sizeof call);
    task->runs_on_host = true;
    *(struct host_call *)task->details = call;
    cudaError_t error = sim_submit(call.stream, task);
    /* It may wake another thread, which then knows the work is done. */
    if (!error && sim_has_several_host_threads() &&
        !sim_find_stream(site, &call.stream) && !call.stream->capture)
        sim_wait_for(&call.stream->clock);
    return error;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function,
                               void *data)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return submit_host_call(CALLER,
                            (struct host_call){function, NULL, stream, data});
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream,
                                  cudaStreamCallback_t callback, void *data,
                                  unsigned flags UNUSED)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return submit_host_call(CALLER,
                            (struct host_call){NULL, callback, stream, data});
}
