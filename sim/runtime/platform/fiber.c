/* Fibers: stacks that take turns. ucontext makes one; _longjmp does the
 * switching, because swapcontext makes a system call each time. */
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#include "platform/platform.h"

enum { CACHE_LINE = 64, CACHE_WAY = 4096 };
/* More than a function uses below its own frame address to call _setjmp. */
enum { FRAME_SLACK = 128 };

struct span sim_stack;
static struct fiber *starting;
static void (*starting_entry)(void);

static struct span new_stack(size_t size)
{
    /* Stacks whose tops all shared a cache set would evict one another. */
    static size_t stagger;
    stagger = (stagger + (size_t)7 * CACHE_LINE) % CACHE_WAY;
    return sim_new_stack(round_up(size, CACHE_WAY) + stagger);
}

static void bottom_frame(void)
{
    _setjmp(starting->restart_at);
    starting_entry();
}

static NORETURN __attribute__((noinline)) void make_fiber(struct fiber *fiber,
                                                          size_t stack_bytes)
{
    static ucontext_t context;
    starting = fiber;
    if (fiber->stack.start)
        sim_free_stack(fiber->stack);
    sim_stack = fiber->stack = new_stack(stack_bytes);
    getcontext(&context);
    context.uc_stack.ss_sp = fiber->stack.start;
    context.uc_stack.ss_size = fiber->stack.size;
    makecontext(&context, bottom_frame, 0);
    setcontext(&context);
    abort();
}

/* Runs `entry`, which must not return, from the top of the fiber's stack. */
void sim_fiber_start(struct fiber *from, struct fiber *fiber,
                     size_t stack_bytes, void (*entry)(void))
{
    starting_entry = entry;
    from->lowest_in_use = (char *)__builtin_frame_address(0) - FRAME_SLACK;
    if (_setjmp(from->resume_at))
        return;
    if (fiber->stack.size < stack_bytes)
        make_fiber(fiber, stack_bytes);
    sim_stack = fiber->stack;
    _longjmp(fiber->restart_at, 1);
}

void sim_fiber_switch(struct fiber *from, struct fiber *to)
{
    sim_stack = to->stack;
    from->lowest_in_use = (char *)__builtin_frame_address(0) - FRAME_SLACK;
    if (!_setjmp(from->resume_at))
        _longjmp(to->resume_at, 1);
}

static size_t bytes_in_use(const struct fiber *fiber)
{
    return (size_t)(fiber->stack.start + fiber->stack.size -
                    fiber->lowest_in_use);
}

size_t sim_fiber_saved_size(const struct fiber *fiber)
{
    return sizeof fiber->resume_at + sizeof(char *) + bytes_in_use(fiber);
}

/* Copies out a waiting fiber, so that another thread can use its stack. */
char *sim_fiber_save(const struct fiber *fiber, char *to)
{
    to = mempcpy(to, fiber->resume_at, sizeof fiber->resume_at);
    to = mempcpy(to, &fiber->lowest_in_use, sizeof(char *));
    return mempcpy(to, fiber->lowest_in_use, bytes_in_use(fiber));
}

const char *sim_fiber_restore(struct fiber *fiber, const char *from)
{
    memcpy(fiber->resume_at, from, sizeof fiber->resume_at);
    from += sizeof fiber->resume_at;
    memcpy(&fiber->lowest_in_use, from, sizeof(char *));
    from += sizeof(char *);
    memcpy(fiber->lowest_in_use, from, bytes_in_use(fiber));
    return from + bytes_in_use(fiber);
}

bool sim_is_stack_overflow(const void *address)
{
    return sim_is_below_stack(sim_stack, address);
}
