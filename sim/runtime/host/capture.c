/* Stream capture: beginning it, adding nodes, and ending it. */
#include <stdlib.h>

#include "host/graphs.h"
#include "measure/tallies.h"

struct capture *sim_captures;

/* A number that no other thread has had. */
unsigned long long sim_host_thread(void)
{
    static unsigned long long last;
    static _Thread_local unsigned long long own;
    if (!own)
        own = ++last;
    return own;
}

void sim_join_capture(cudaStream_t stream, struct capture *capture)
{
    if (!stream->capture)
        APPEND(capture->streams, capture->stream_count) = stream;
    stream->capture = capture;
}

void sim_spoil_capture(struct capture *capture, const void *site)
{
    if (capture && !capture->spoilt_at)
        capture->spoilt_at = site;
}

static bool follows_lane(cudaStream_t stream, size_t lane)
{
    struct work last = {.stream = lane,
                        .number = stream->capture->lane_ends.latest[lane]};
    return covers_work(&stream->captured, &last);
}

void sim_add_node(cudaStream_t stream, struct task *task)
{
    struct capture *capture = stream->capture;
    struct node node = {.task = task};
    while (node.lane < capture->lane_ends.count &&
           !follows_lane(stream, node.lane))
        node.lane++;
    sim_clock_merge(&node.after, &stream->captured);
    APPEND(capture->nodes.items, capture->nodes.count) = node;
    sim_clock_set(&stream->captured, node.lane, capture->nodes.count);
    sim_clock_set(&capture->lane_ends, node.lane, capture->nodes.count);
    if (task->is_kernel)
        sim_tally_chain(task->site, ++stream->captured.kernels_in_a_row);
    task->is_captured = true;
}

static void discard(struct capture *capture)
{
    struct capture **link = &sim_captures;
    while (*link != capture)
        link = &(*link)->next;
    *link = capture->next;
    for (size_t i = 0; i < capture->stream_count; i++) {
        capture->streams[i]->capture = NULL;
        sim_clock_clear(&capture->streams[i]->captured);
    }
    sim_drop_nodes(&capture->nodes);
    sim_clock_clear(&capture->lane_ends);
    free(capture->streams);
    free(capture->escapes);
    free(capture);
}

/* For a stream that is being destroyed. */
void sim_leave_capture(cudaStream_t stream)
{
    if (stream->capture && stream->capture->streams[0] == stream)
        discard(stream->capture);
}

void sim_abandon_captures(void)
{
    while (sim_captures)
        discard(sim_captures);
}

static cudaError_t find_stream(const void *site, cudaStream_t *stream,
                               bool spoils)
{
    cudaError_t error = sim_find_stream(site, stream);
    return error ? error : sim_check_default_stream(site, *stream, spoils);
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream,
                                   enum cudaStreamCaptureMode mode)
{
    ONE_HOST_THREAD_AT_A_TIME;
    static unsigned long long last_id;
    cudaError_t error = find_stream(CALLER, &stream, true);
    if (!error)
        error = sim_check_choice(CALLER, "mode of capture", mode,
                                 cudaStreamCaptureModeRelaxed);
    if (error)
        return error;
    if (stream->index == 0)
        return sim_refuse(CALLER, cudaErrorStreamCaptureUnsupported,
                          "the default stream cannot be captured; create one");
    if (stream->capture)
        return sim_refuse(CALLER, cudaErrorIllegalState,
                          "this stream is already being captured");
    struct capture *capture = sim_zeroed(sizeof *capture);
    *capture = (struct capture){.next = sim_captures,
                                .id = ++last_id,
                                .thread = sim_host_thread(),
                                .mode = mode};
    sim_captures = capture;
    sim_join_capture(stream, capture);
    return cudaSuccess;
}

static cudaError_t describe(const void *site, cudaStream_t stream,
                            enum cudaStreamCaptureStatus *status,
                            unsigned long long *id)
{
    cudaError_t error = find_stream(site, &stream, false);
    if (error)
        return error;
    const struct capture *capture = stream->capture;
    if (id && capture)
        *id = capture->id;
    return ANSWER(site, status,
                  !capture             ? cudaStreamCaptureStatusNone
                  : capture->spoilt_at ? cudaStreamCaptureStatusInvalidated
                                       : cudaStreamCaptureStatusActive);
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream,
                                  enum cudaStreamCaptureStatus *status)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return describe(CALLER, stream, status, NULL);
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream,
                                     enum cudaStreamCaptureStatus *status,
                                     unsigned long long *id, cudaGraph_t *graph,
                                     const cudaGraphNode_t **dependencies,
                                     const void *edges,
                                     size_t *dependency_count)
{
    ONE_HOST_THREAD_AT_A_TIME;
    if (graph || dependencies || edges || dependency_count)
        sim_die_at(CALLER, "the simulator has no graphs built or changed node "
                           "by node; ask only for the status and the id");
    return describe(CALLER, stream, status, id);
}

static cudaError_t check_complete(const void *site,
                                  const struct capture *capture)
{
    if (capture->mode != cudaStreamCaptureModeRelaxed &&
        capture->thread != sim_host_thread())
        return sim_refuse(site, cudaErrorStreamCaptureWrongThread,
                          "only the thread that began this capture can end it");
    if (capture->spoilt_at)
        return sim_refuse(site, cudaErrorStreamCaptureInvalidated,
                          "the call at %s spoilt this capture",
                          sim_place(capture->spoilt_at).text);
    for (size_t lane = 0; lane < capture->lane_ends.count; lane++) {
        const struct node *last =
            &capture->nodes.items[capture->lane_ends.latest[lane] - 1];
        if (!follows_lane(capture->streams[0], lane))
            return sim_refuse(site, cudaErrorStreamCaptureUnjoined,
                              "work was captured in another stream at %s, and "
                              "this one never waited for it",
                              sim_place(last->task->site).text);
    }
    return cudaSuccess;
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph)
{
    ONE_HOST_THREAD_AT_A_TIME;
    if (graph)
        *graph = NULL;
    cudaError_t error = find_stream(CALLER, &stream, true);
    if (error)
        return error;
    struct capture *capture = stream->capture;
    if (!capture)
        return sim_refuse(CALLER, cudaErrorIllegalState,
                          "no capture began on this stream");
    if (stream != capture->streams[0]) {
        sim_spoil_capture(capture, CALLER);
        return sim_refuse(CALLER, cudaErrorStreamCaptureUnmatched,
                          "a capture must end on the stream where it began");
    }
    error = check_complete(CALLER, capture);
    if (!error && graph) {
        sim_report_escapes(capture);
        *graph = sim_new_graph(capture->nodes);
        capture->nodes = (struct nodes){0};
    }
    discard(capture);
    return error;
}
