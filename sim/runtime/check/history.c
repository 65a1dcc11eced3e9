/* Remembers work that has run and that the host has not waited for, since what
 * runs later may race with it. */
#include <string.h>

#include "check/check.h"

enum { MOST_REMEMBERED = 4096 };

/* Oldest first, from the first that the host has not seen. */
static struct work history[MOST_REMEMBERED];
static size_t history_length;

/* NULL unless work is running. */
static const struct work *active;
static const struct clock *active_clock;

static void forget_oldest(size_t count)
{
    history_length -= count;
    memmove(history, history + count, history_length * sizeof *history);
}

static void choose_what_to_forget(uint64_t now)
{
    uint64_t oldest = history_length ? history[0].first_tick : now;
    uint64_t on_device = sim_has_several_streams ? oldest : now;
    sim_worker->forget_before[MANAGED] = sim_worker->forget_before[PINNED] =
        oldest << TICK_SHIFT;
    sim_worker->forget_before[GLOBAL] = sim_worker->forget_before[CONSTANT] =
        on_device << TICK_SHIFT;
}

static void begin_work(const struct work *work, const struct clock *after)
{
    active = work;
    active_clock = after;
    if (!work->name || !sim_checks_on())
        return;
    if (history_length == MOST_REMEMBERED)
        forget_oldest(MOST_REMEMBERED / 2);
    struct work *added = &history[history_length++];
    *added = *work;
    added->first_tick = sim_tick();
    choose_what_to_forget(added->first_tick);
}

static void end_work(void)
{
    sim_report_findings();
    active = NULL;
}

static void forget_awaited(void)
{
    size_t seen = 0;
    while (!active && seen < history_length &&
           covers_work(&sim_host_clock, &history[seen]))
        seen++;
    forget_oldest(seen);
}

SUBSCRIBE(work_began, begin_work)
SUBSCRIBE(work_ended, end_work)
SUBSCRIBE(host_waited, forget_awaited)

const struct work *sim_history(size_t *length)
{
    *length = history_length;
    return history;
}

bool sim_is_host_acting(void)
{
    return !active || active->runs_on_host;
}

static bool is_unordered(const struct work *work)
{
    return !covers_work(active ? active_clock : &sim_host_clock, work);
}

bool sim_has_unordered_work(void)
{
    for (size_t i = 0; sim_has_several_streams && i < history_length; i++)
        if (is_unordered(&history[i]))
            return true;
    return false;
}

/* The work that was running at a tick, if what is running now may overtake it.
 */
const struct work *sim_unordered_work_at(uint64_t tick)
{
    size_t low = 0, high = history_length;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (history[middle].first_tick <= tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low && is_unordered(&history[low - 1]) ? &history[low - 1] : NULL;
}
