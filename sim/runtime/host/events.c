/* Events. An event's time is the host's own, so it says how long the simulation
 * took and nothing about a GPU. */
#include <time.h>

#include "host/host.h"

struct CUevent_st {
    unsigned flags;
    bool recorded;
    struct clock clock, captured;
    struct CUgraph_st *capture;
    struct timespec time;
    const void *destroyed_at;
};

/* Handles are never freed, so a stale one can be named. */
static cudaEvent_t *events;
static size_t event_count;

static cudaError_t check_event(const void *site, cudaEvent_t event)
{
    for (size_t i = event_count; i-- > 0;) {
        if (events[i] != event)
            continue;
        if (!event->destroyed_at)
            return sim_context_error();
        return sim_refuse(site, cudaErrorInvalidResourceHandle,
                          "this event was destroyed at %s",
                          sim_place(event->destroyed_at).text);
    }
    return sim_refuse(site, cudaErrorInvalidResourceHandle,
                      "this event was never created");
}

static cudaError_t create(const void *site, cudaEvent_t *event, unsigned flags)
{
    if (!event)
        return sim_refuse(site, cudaErrorInvalidValue,
                          "pass the address of an event");
    *event = sim_zeroed(sizeof **event);
    (*event)->flags = flags;
    APPEND(events, event_count) = *event;
    return sim_context_error();
}

cudaError_t cudaEventCreate(cudaEvent_t *event)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return create(CALLER, event, cudaEventDefault);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return create(CALLER, event, flags);
}

static void take_time(const struct task *task)
{
    clock_gettime(CLOCK_MONOTONIC,
                  &(*(const cudaEvent_t *)task->details)->time);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = check_event(CALLER, event);
    if (!error)
        error = sim_find_stream(CALLER, &stream);
    if (error)
        return error;
    event->capture = stream->capture;
    event->recorded = !stream->capture;
    sim_clock_clear(&event->clock);
    sim_clock_clear(&event->captured);
    sim_clock_merge(&event->captured, &stream->captured);
    if (stream->capture)
        return cudaSuccess;
    struct task *mark = sim_new_task(take_time, NULL, CALLER, sizeof(void *));
    *(cudaEvent_t *)mark->details = event;
    error = sim_submit(stream, mark);
    sim_clock_merge(&event->clock, &stream->clock);
    return error;
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event,
                                unsigned flags UNUSED)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = check_event(CALLER, event);
    if (!error)
        error = sim_find_stream(CALLER, &stream);
    if (error)
        return error;
    if (event->capture && sim_is_capturing(event->capture)) {
        stream->capture = event->capture;
        sim_clock_merge(&stream->captured, &event->captured);
    }
    sim_clock_merge(&stream->clock, &event->clock);
    return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = check_event(CALLER, event);
    return error ? error : sim_wait_for(&event->clock);
}

cudaError_t cudaEventQuery(cudaEvent_t event)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = check_event(CALLER, event);
    return error ? error : sim_query(&event->clock);
}

static cudaError_t check_timed(const void *site, cudaEvent_t event)
{
    cudaError_t error = check_event(site, event);
    if (error)
        return error;
    if (!event->recorded)
        return sim_refuse(site, cudaErrorInvalidResourceHandle,
                          "both events must have been recorded");
    if (event->flags & cudaEventDisableTiming)
        return sim_refuse(
            site, cudaErrorInvalidResourceHandle,
            "an event made with cudaEventDisableTiming has no time");
    return cudaSuccess;
}

cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t stop)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = check_timed(CALLER, start);
    if (!error)
        error = check_timed(CALLER, stop);
    if (error)
        return error;
    if (sim_unawaited_work(&start->clock, false) ||
        sim_unawaited_work(&stop->clock, false)) {
        sim_warn(CALLER, "an event has not happened yet; wait for it with "
                         "cudaEventSynchronize (cudaErrorNotReady)");
        return cudaErrorNotReady;
    }
    sim_wait_for(&start->clock);
    error = sim_wait_for(&stop->clock);
    *ms = (float)((double)(stop->time.tv_sec - start->time.tv_sec) * 1e3 +
                  (double)(stop->time.tv_nsec - start->time.tv_nsec) / 1e6);
    return error;
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = check_event(CALLER, event);
    if (!error) {
        event->destroyed_at = CALLER;
        sim_clock_clear(&event->clock);
    }
    return error;
}
