/* Turns a crash inside a kernel into a report. */
#include <signal.h>
#include <ucontext.h>

#include "engine/engine.h"

enum { HANDLER_STACK_BYTES = 256 << 10 };

const void *sim_last_code;
static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE};
static struct sigaction earlier[NSIG];

/* The crash may be in a hook or the C library, which are no help to name. */
static const void *place_of_crash(const ucontext_t *context UNUSED)
{
#ifdef __x86_64__
    const char *next = (const char *)context->uc_mcontext.gregs[REG_RIP] + 1;
    if (sim_has_place(next))
        return next;
#endif
    return sim_has_place(sim_last_code) ? sim_last_code : sim_running->site;
}

static void on_signal(int number, siginfo_t *info, void *context)
{
    if (!sim_running) {
        sigaction(number, &earlier[number], NULL);
        raise(number);
        return;
    }
    const void *code = place_of_crash(context);
    if (number == SIGFPE)
        sim_fault(code, cudaErrorLaunchFailure,
                  "A GPU would go on, with an undefined result.",
                  "integer division by zero");
    if (sim_is_stack_overflow(info->si_addr))
        sim_fault(code, cudaErrorIllegalAddress,
                  "Look for endless recursion, or move a large local array to "
                  "global memory.",
                  "stack overflow: a thread may use about 1 MiB");
    sim_fault(code, cudaErrorIllegalAddress,
              "Check the pointers that it uses, or passes to printf.",
              "the kernel touched an invalid address");
}

void sim_catch_signals(void)
{
    static _Thread_local stack_t stack;
    static bool is_catching;
    if (stack.ss_sp)
        return;
    stack.ss_sp = sim_zeroed(HANDLER_STACK_BYTES);
    stack.ss_size = HANDLER_STACK_BYTES;
    sigaltstack(&stack, NULL);
    if (is_catching)
        return;
    is_catching = true;
    /* The handler leaves by a jump, so the signal must not stay blocked. */
    struct sigaction action = {.sa_sigaction = on_signal,
                               .sa_flags =
                                   SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        sigaction(signals[i], &action, &earlier[signals[i]]);
}
