/* Graphs made by stream capture. A graph is its tasks in the order that they
 * were captured, and runs them in that order, so its branches never overlap. */
#include "host/host.h"

struct CUgraph_st {
    struct task **tasks;
    size_t count;
    const void *destroyed_at;
};

struct CUgraphExec_st {
    struct CUgraph_st graph;
};

static struct {
    cudaGraph_t graph;
    cudaStream_t origin;
    enum cudaStreamCaptureMode mode;
    struct clock all_work;
    bool is_spoilt;
} capture;

void sim_capture(cudaStream_t stream, struct task *task)
{
    cudaGraph_t graph = stream->capture;
    APPEND(graph->tasks, graph->count) = task;
    sim_clock_set(&stream->captured, stream->index, graph->count);
    sim_clock_set(&capture.all_work, stream->index, graph->count);
    sim_clock_count_task(&stream->captured, task);
    task->is_captured = true;
}

static bool is_joined(void)
{
    for (size_t s = 0; s < capture.all_work.count; s++) {
        struct work last = {.stream = s, .number = capture.all_work.latest[s]};
        if (last.number && !covers_work(&capture.origin->captured, &last))
            return false;
    }
    return true;
}

bool sim_is_capturing(const struct CUgraph_st *graph)
{
    return graph == capture.graph;
}

bool sim_is_capturing_blocking_stream(void)
{
    return capture.graph && !(capture.origin->flags & cudaStreamNonBlocking);
}

cudaError_t sim_refuse_during_capture(const void *site, cudaError_t error,
                                      const char *action)
{
    capture.is_spoilt = true;
    return sim_refuse(site, error, "%s while a graph is being captured",
                      action);
}

cudaError_t sim_check_not_capturing(const void *site, const char *action)
{
    if (!capture.graph || capture.mode == cudaStreamCaptureModeRelaxed)
        return sim_context_error();
    return sim_refuse_during_capture(site, cudaErrorStreamCaptureUnsupported,
                                     action);
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream,
                                   enum cudaStreamCaptureMode mode)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = sim_find_stream(CALLER, &stream);
    if (error)
        return error;
    if (stream->index == 0)
        return sim_refuse(CALLER, cudaErrorStreamCaptureUnsupported,
                          "the default stream cannot be captured; create one");
    if (stream->capture)
        return sim_refuse(CALLER, cudaErrorIllegalState,
                          "this stream is already being captured");
    if (capture.graph)
        sim_die_at(CALLER, "the simulator has no second capture at one time");
    stream->capture = capture.graph = sim_zeroed(sizeof *capture.graph);
    capture.origin = stream;
    capture.mode = mode;
    capture.is_spoilt = false;
    sim_clock_clear(&capture.all_work);
    return cudaSuccess;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream,
                                  enum cudaStreamCaptureStatus *status)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = sim_find_stream(CALLER, &stream);
    if (!error)
        *status = !stream->capture    ? cudaStreamCaptureStatusNone
                  : capture.is_spoilt ? cudaStreamCaptureStatusInvalidated
                                      : cudaStreamCaptureStatusActive;
    return error;
}

static cudaError_t check_graph(const void *site, const struct CUgraph_st *graph)
{
    if (!graph)
        return sim_refuse(site, cudaErrorInvalidValue, "the graph is NULL");
    if (graph->destroyed_at)
        return sim_refuse(site, cudaErrorInvalidValue,
                          "this graph was destroyed at %s",
                          sim_place(graph->destroyed_at).text);
    return sim_context_error();
}

static cudaError_t destroy(const void *site, cudaGraph_t graph)
{
    cudaError_t error = check_graph(site, graph);
    if (error || !graph)
        return error;
    while (graph->count)
        sim_drop_task(graph->tasks[--graph->count]);
    graph->destroyed_at = site;
    return cudaSuccess;
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = sim_find_stream(CALLER, &stream);
    if (error)
        return error;
    if (!capture.graph || stream != capture.origin)
        return sim_refuse(CALLER, cudaErrorIllegalState,
                          "no capture began on this stream");
    *graph = capture.graph;
    bool was_joined = is_joined();
    sim_end_capture(*graph);
    capture.graph = NULL;
    if (!capture.is_spoilt && was_joined)
        return cudaSuccess;
    destroy(CALLER, *graph);
    *graph = NULL;
    if (!capture.is_spoilt)
        return sim_refuse(CALLER, cudaErrorStreamCaptureUnjoined,
                          "work was captured in another stream, and this one "
                          "never waited for it");
    return sim_refuse(CALLER, cudaErrorStreamCaptureInvalidated,
                      "an earlier call spoilt this capture");
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes,
                              size_t *count)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = check_graph(CALLER, graph);
    if (error || !graph)
        return error;
    for (size_t i = 0; nodes && i < *count; i++)
        nodes[i] = i < graph->count ? (cudaGraphNode_t)graph->tasks[i] : NULL;
    if (!nodes || *count > graph->count)
        *count = graph->count;
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *runnable, cudaGraph_t graph,
                                 unsigned long long flags UNUSED)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = check_graph(CALLER, graph);
    if (error || !graph)
        return error;
    *runnable = sim_zeroed(sizeof **runnable);
    cudaGraph_t copy = &(*runnable)->graph;
    for (size_t i = 0; i < graph->count; i++) {
        graph->tasks[i]->users++;
        APPEND(copy->tasks, copy->count) = graph->tasks[i];
    }
    return cudaSuccess;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t runnable, cudaStream_t stream)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaGraph_t graph = (cudaGraph_t)runnable;
    cudaError_t error = check_graph(CALLER, graph);
    for (size_t i = 0; graph && !error && i < graph->count; i++) {
        graph->tasks[i]->users++;
        error = sim_submit(stream, graph->tasks[i]);
    }
    return error;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return destroy(CALLER, graph);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t runnable)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return destroy(CALLER, (cudaGraph_t)runnable);
}
