/* Holds work until the host waits, and remembers what it has not waited for.
 *
 * With checks off only the work that is waited for runs, so a missing wait
 * gives a wrong answer. With checks on all of it runs, and a missing wait is a
 * race. */
#include <stdlib.h>
#include <string.h>

#include "check/check.h"
#include "host/host.h"
#include "measure/tallies.h"

enum { MOST_QUEUED = 1024 };

static struct queued {
    struct work work;
    struct clock clock;
    struct task *task;
} queue[MOST_QUEUED];
static size_t queue_length;
static const struct queued *active;

static struct clock all_work;

struct task *sim_new_task(void (*run)(const struct task *), const char *name,
                          const void *site, size_t details_size)
{
    void *memory;
    if (posix_memalign(&memory, _Alignof(struct task),
                       sizeof(struct task) + details_size) != 0)
        sim_out_of_memory();
    struct task *task = memory;
    *task = (struct task){.run = run, .name = name, .site = site, .users = 1};
    return task;
}

void sim_drop_task(struct task *task)
{
    if (--task->users == 0)
        free(task);
}

/* A graph's kernels are counted as they are captured, when it has branches. */
void sim_clock_count_task(struct clock *clock, const struct task *task)
{
    if (task->is_kernel && !task->is_captured)
        sim_tally_chain(task->site, ++clock->kernels_in_a_row);
}

static void run(struct queued *next)
{
    active = next;
    ANNOUNCE(work_began, &next->work, &next->clock);
    const struct path *here = sim_here;
    if (!sim_context_is_broken())
        next->task->run(next->task);
    sim_here = here;
    ANNOUNCE(work_ended);
    active = NULL;
    sim_clock_clear(&next->clock);
    sim_drop_task(next->task);
}

/* Work depends only on work queued before it, so queue order will do. */
static void run_work_within(const struct clock *clock)
{
    if (active)
        return;
    size_t kept = 0;
    sim_shadow_symbols();
    for (size_t i = 0; i < queue_length; i++) {
        if (sim_checks_on() || covers_work(clock, &queue[i].work))
            run(&queue[i]);
        else
            queue[kept++] = queue[i];
    }
    queue_length = kept;
}

void sim_run_queue(void)
{
    run_work_within(&all_work);
}

/* Takes over the caller's use of the task. */
cudaError_t sim_submit(cudaStream_t stream, struct task *task)
{
    static uint64_t submitted;
    if (active)
        sim_die_at(task->site, "a host function in a stream cannot call CUDA");
    cudaError_t error = sim_find_stream(task->site, &stream);
    if (!error && stream->index == 0 && sim_is_capturing_blocking_stream())
        error = sim_refuse_during_capture(task->site,
                                          cudaErrorStreamCaptureImplicit,
                                          "the default stream cannot be used");
    if (error) {
        sim_drop_task(task);
        return error;
    }
    if (stream->capture) {
        sim_capture(stream, task);
        return cudaSuccess;
    }
    if (queue_length == MOST_QUEUED)
        sim_run_queue();
    sim_follow_default_stream(stream);
    sim_clock_merge(&stream->clock, &sim_host_clock);
    sim_clock_set(&stream->clock, stream->index, ++submitted);
    sim_clock_count_task(&stream->clock, task);
    sim_clock_set(&all_work, stream->index, submitted);
    struct queued *added = &queue[queue_length++];
    *added = (struct queued){.work = {stream->index, submitted, 0, task->name,
                                      task->site, task->is_kernel,
                                      task->runs_on_host},
                             .task = task};
    sim_clock_merge(&added->clock, &stream->clock);
    return cudaSuccess;
}

cudaError_t sim_wait_for(const struct clock *clock)
{
    run_work_within(clock);
    sim_clock_merge(&sim_host_clock, clock);
    ANNOUNCE(host_waited);
    sim_flush_device_output();
    return sim_context_error();
}

cudaError_t sim_wait(void)
{
    return sim_wait_for(&all_work);
}

/* The work gets done while the host asks, so that a polling loop ends. */
cudaError_t sim_query(const struct clock *clock)
{
    for (size_t i = 0; i < queue_length; i++) {
        if (queue[i].work.name && covers_work(clock, &queue[i].work)) {
            run_work_within(clock);
            return cudaErrorNotReady;
        }
    }
    return sim_wait_for(clock);
}

/* The latest work within a clock (or of all) that the host has not waited for.
 */
const struct work *sim_unawaited_work(const struct clock *within,
                                      bool only_kernels)
{
    size_t history_length;
    const struct work *history = sim_history(&history_length);
    for (size_t i = history_length + queue_length; i-- > 0;) {
        const struct work *work =
            i < history_length ? &history[i] : &queue[i - history_length].work;
        if (work->name && (work->is_kernel || !only_kernels) &&
            covers_work(within ? within : &all_work, work) &&
            !covers_work(&sim_host_clock, work))
            return work;
    }
    return NULL;
}

/* Brings the records up to date, for host code to be checked against. */
bool sim_host_may_race(void)
{
    if (queue_length)
        sim_run_queue();
    size_t history_length;
    sim_history(&history_length);
    return history_length;
}
