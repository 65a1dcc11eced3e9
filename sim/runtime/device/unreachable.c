/* What g++ calls in place of __builtin_unreachable. */
#include <stdlib.h>

#include "engine/engine.h"

void __ubsan_handle_builtin_unreachable(const void *location)
{
    (void)location;
    if (sim_in_kernel())
        sim_fault(CALLER, cudaErrorLaunchFailure, NULL,
                  "the thread reached __builtin_unreachable");
    sim_error(CALLER, "the program reached __builtin_unreachable");
    abort();
}
