/* printf and assert. */
#include <stdarg.h>
#include <stdlib.h>

#include "engine/engine.h"
#include "measure/tallies.h"

int sim_printf(const char *format, ...)
{
    if (sim_running)
        sim_tally_print(CALLER);
    va_list arguments;
    va_start(arguments, format);
    int length =
        vfprintf(sim_running ? sim_device_output() : stdout, format, arguments);
    va_end(arguments);
    return length;
}

NORETURN void __assert_fail(const char *condition, const char *file,
                            unsigned line, const char *function);

NORETURN void sim_assert_fail(const char *condition, const char *file,
                              unsigned line, const char *function)
{
    if (!sim_running)
        __assert_fail(condition, file, line, function);
    sim_flush_device_output();
    fflush(stdout);
    fprintf(stderr,
            "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` "
            "failed.\n",
            file, line, function, blockIdx.x, blockIdx.y, blockIdx.z,
            threadIdx.x, threadIdx.y, threadIdx.z, condition);
    sim_fault(CALLER, cudaErrorAssert, NULL, "an assertion failed");
}
