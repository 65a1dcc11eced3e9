/* Rebuilds a warp's requests from its lanes' logs.
 *
 * The lanes deepest in calls go first, and of those the ones earliest in the
 * code. Sites are numbered in source order, so lanes that part at a branch or
 * leave a loop early wait for the rest, as they do on a GPU. */
#include <string.h>

#include "measure/measure.h"
#include "measure/tallies.h"

/* A lane with this much logged lets the others catch up, to bound the logs. */
enum { LONGEST_RUN = 1 << 14, DEPTH_SHIFT = 32, DEEPEST = 1 << 30 };

struct event {
    uint64_t position;       /* lowest goes first */
    const struct site *site; /* NULL for a mere step */
    const struct region *region;
    size_t offset, size;
};

struct log {
    struct event *events;
    size_t replayed, count, capacity, since_pause;
    uint64_t last_position;
};

struct lane_logs {
    struct log of[MAX_BLOCK_THREADS];
};

static void add_event(const void *code, struct event event)
{
    struct log *log = &OWN(logs)->of[sim_thread->number];
    if (log->count == log->capacity && log->replayed > log->count / 2) {
        log->count -= log->replayed;
        memmove(log->events, log->events + log->replayed,
                log->count * sizeof event);
        log->replayed = 0;
    } else if (log->count == log->capacity) {
        log->capacity = 2 * log->capacity + 64;
        log->events = sim_grow(log->events, log->capacity * sizeof event);
    }
    /* A path forgets its recursive calls, so those count for more. */
    const struct path *path = code;
    unsigned depth = path->depth + 64 * sim_thread->call_depth;
    log->last_position = event.position =
        (uint64_t)(DEEPEST - depth) << DEPTH_SHIFT | path->site->number;
    log->events[log->count++] = event;
}

void sim_log_step(const void *code)
{
    add_event(code, (struct event){0});
    sim_tally_step(code);
    struct log *log = &OWN(logs)->of[sim_thread->number];
    if (++log->since_pause == LONGEST_RUN) {
        log->since_pause = 0;
        sim_wait_in(PAUSED, code);
    }
}

void sim_log_call(const void *code)
{
    add_event(code, (struct event){.size = 1});
}

void sim_log_access(const struct access *access)
{
    const struct site *site = access->site;
    if (access->region->space != CONSTANT)
        sim_tally_access(access);
    if (!is_atomic(site->kind) && site->kind != TEXTURE_READ &&
        access->region->space != CONSTANT)
        add_event(site->code, (struct event){0, site, access->region,
                                             access->offset, access->size});
}

/* A structure that is not one aligned vector moves in pieces.
 */
static size_t width_of(const struct event *event)
{
    if (!event->site->is_range)
        return event->size;
    return larger(event->site->misaligned_bits + 1,
                  (event->size | event->offset) % WORD_BYTES ? 1 : WORD_BYTES);
}

static void issue(unsigned warp, unsigned lanes, const struct event **events)
{
    const struct event *first = events[__builtin_ctz(lanes)];
    struct request request = {
        .site = first->site, .warp = warp, .width = width_of(first)};
    for (size_t done = 0; lanes; done += request.width) {
        for (int shared = 0; shared < 2; shared++) {
            request.lanes = 0;
            request.is_shared = shared;
            FOR_EACH_LANE (lane, lanes) {
                const struct event *event = events[lane];
                if (done >= event->size)
                    lanes &= ~(1U << lane);
                if (done >= event->size ||
                    (event->region->space == SHARED) != shared)
                    continue;
                request.lanes |= 1U << lane;
                request.offsets[lane] = event->offset + done;
                request.addresses[lane] =
                    (uintptr_t)event->region->span.start + event->offset + done;
            }
            if (request.lanes)
                sim_profile_request(&request);
        }
    }
}

/* Stops where a lane that has more to do has run out of log. */
static void replay_warp(unsigned warp, bool to_the_end)
{
    struct log *lanes = &OWN(logs)->of[(size_t)warp * WARP_SIZE];
    const unsigned *sets = sim_block.warps[warp].lanes;
    unsigned going_on =
        to_the_end ? 0 : sets[PAUSED] | sets[IN_WARP_CALL] | sets[ASKING_MASK];
    for (;;) {
        uint64_t next = UINT64_MAX, horizon = UINT64_MAX;
        unsigned group = 0;
        for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
            const struct log *log = &lanes[lane];
            if (log->replayed == log->count) {
                if (going_on >> lane & 1 && log->last_position < horizon)
                    horizon = log->last_position;
                continue;
            }
            uint64_t position = log->events[log->replayed].position;
            group = (position < next ? 0 : group) | (unsigned)(position <= next)
                                                        << lane;
            next = position < next ? position : next;
        }
        if (!group || next > horizon)
            return;
        const struct event *events[WARP_SIZE];
        FOR_EACH_LANE (lane, group)
            events[lane] = &lanes[lane].events[lanes[lane].replayed++];
        const struct event *event = events[__builtin_ctz(group)];
        if (event->site)
            issue(warp, group, events);
        else if (!event->size)
            sim_profile_step(group);
    }
}

static void catch_up(unsigned warp)
{
    if (sim_profiling)
        replay_warp(warp, false);
}

static void finish_block(void)
{
    for (unsigned w = 0; sim_profiling && w < sim_block.warp_count; w++)
        replay_warp(w, true);
}

SUBSCRIBE(warp_stalled, catch_up)
SUBSCRIBE(block_left, finish_block)
