/* Runs a launch's blocks one after another. A block that waits for others is
 * suspended, and as many may be as would fit on the GPU at once. */
#include "engine/engine.h"

enum { MOST_OVERLAPPED = 48 };

_Thread_local const struct launch *sim_running;
uint3 threadIdx, blockIdx;
dim3 blockDim, gridDim;

static uint64_t block_count, first_block, block_step;

static struct waiting {
    struct suspended *block;
    enum outcome outcome;
} * waiting;
static size_t waiting_count;

static uint64_t greatest_common_divisor(uint64_t a, uint64_t b)
{
    while (b) {
        uint64_t remainder = a % b;
        a = b;
        b = remainder;
    }
    return a;
}

/* A step with no factor in common visits each block once, with no list. */
static void choose_block_order(void)
{
    block_count = (uint64_t)gridDim.x * gridDim.y * gridDim.z;
    first_block = 0;
    block_step = 1;
    if (!sim_seed())
        return;
    first_block = sim_random() % block_count;
    do
        block_step = sim_random() % block_count;
    while (greatest_common_divisor(block_step, block_count) != 1);
}

uint3 sim_block_index(uint64_t ordinal)
{
    return unflatten((first_block + (unsigned __int128)ordinal * block_step) %
                         block_count,
                     gridDim);
}

static void run_current_block(void)
{
    blockIdx = sim_block_index(sim_block.ordinal);
    enum outcome outcome = sim_run_block();
    if (outcome != BLOCK_DONE)
        APPEND(waiting, waiting_count) =
            (struct waiting){sim_suspend_block(), outcome};
}

static bool has_room_for_a_block(void)
{
    return waiting_count == 0 ||
           waiting_count < sim_resident_blocks(sim_block.thread_count,
                                               sim_block.shared.bytes);
}

/* Gives each suspended block a turn. After a fault they are only discarded. */
static void run_waiting_blocks(bool all_have_started)
{
    size_t count = waiting_count;
    bool all_at_barrier = all_have_started;
    for (size_t i = 0; i < count; i++)
        all_at_barrier &= waiting[i].outcome == BLOCK_AT_GRID_BARRIER;
    if (all_at_barrier)
        ANNOUNCE(grid_met);
    /* The list is rebuilt in place, since no block is added twice. */
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        struct waiting next = waiting[i];
        if (next.outcome == BLOCK_POLLING || all_at_barrier ||
            sim_context_is_broken()) {
            sim_resume_block(next.block);
            if (sim_context_is_broken())
                continue;
            blockIdx = sim_block_index(sim_block.ordinal);
            if (all_at_barrier)
                sim_release_grid_barrier();
            next.outcome = sim_run_block();
            if (next.outcome == BLOCK_DONE)
                continue;
            next.block = sim_suspend_block();
        }
        waiting[kept++] = next;
    }
    waiting_count = kept;
    sim_end_of_cycle(!all_have_started);
}

void sim_run_grid(const struct launch *launch)
{
    gridDim = launch->grid;
    blockDim = launch->block;
    choose_block_order();
    sim_shared_begin_launch(launch->shared_bytes);
    sim_catch_signals();
    ANNOUNCE(launch_began, launch);
    sim_running = launch;
    for (uint64_t started = 0;;) {
        bool can_start = started < block_count && !sim_context_is_broken();
        bool lets_others_go = waiting_count && sim_seed() &&
                              !launch->is_cooperative &&
                              waiting_count <= MOST_OVERLAPPED &&
                              sim_random() % MOST_OVERLAPPED == 0;
        if (can_start && !lets_others_go &&
            (launch->is_cooperative || has_room_for_a_block())) {
            sim_begin_block(started++);
            run_current_block();
        } else if (waiting_count) {
            run_waiting_blocks(!can_start);
        } else {
            break;
        }
    }
    ANNOUNCE(launch_ended);
    sim_running = NULL;
}

/* Time is not modelled: the clock only promises to advance. */
long long clock64(void)
{
    enum { CYCLES_PER_LOOK = 101 };
    static long long cycles;
    return cycles += CYCLES_PER_LOOK;
}
