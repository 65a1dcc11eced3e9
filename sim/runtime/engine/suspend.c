/* Sets aside a block that waits for another. Its stacks and shared memory are
 * copied out, so every block can use the same addresses. */
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "engine/engine.h"

/* A `struct suspended` is the block, and then each waiting thread's fiber. */

static size_t block_bytes(void)
{
    return offsetof(struct block, threads) +
           sim_block.thread_count * sizeof(struct thread);
}

static struct fiber *waiting_fiber(unsigned t)
{
    const struct warp *warp = &sim_block.warps[t / WARP_SIZE];
    unsigned waiting = warp->started & ~warp->lanes[FINISHED];
    return waiting >> t % WARP_SIZE & 1 ? sim_block.threads[t].fiber : NULL;
}

struct suspended *sim_suspend_block(void)
{
    size_t size = block_bytes();
    for (unsigned t = 0; t < sim_block.thread_count; t++)
        if (waiting_fiber(t))
            size += sim_fiber_saved_size(waiting_fiber(t));
    struct suspended *block = sim_grow(NULL, size);
    sim_shared_put_aside(&sim_block.shared);
    char *to = mempcpy(block, &sim_block, block_bytes());
    for (unsigned t = 0; t < sim_block.thread_count; t++)
        if (waiting_fiber(t))
            to = sim_fiber_save(waiting_fiber(t), to);
    return block;
}

void sim_resume_block(struct suspended *block)
{
    memcpy(&sim_block, block, block_bytes());
    const char *from = (const char *)block + block_bytes();
    for (unsigned t = 0; t < sim_block.thread_count; t++)
        if (waiting_fiber(t))
            from = sim_fiber_restore(waiting_fiber(t), from);
    sim_shared_bring_back(&sim_block.shared);
    free(block);
    sim_block.entered = sim_tick();
    ANNOUNCE(block_entered);
}
