/* A launch's arguments, on their way from the host to the device. */
#include <stdlib.h>
#include <string.h>
#include <unwind.h>

#include "host/kernels.h"

/* The linker's marks round the program's code and constant data. */
extern char __executable_start[], __data_start[];

/* Kernels may read constant data, since their own strings and tables lie there.
 * So a pointer to one of the host's tables is moved to where they may not. */
static const char *out_of_reach(const char *pointer)
{
    static struct span nowhere;
    struct span constants = {__executable_start,
                             (uintptr_t)__data_start -
                                 (uintptr_t)__executable_start};
    if (!span_holds(constants, pointer, 1) ||
        _Unwind_FindEnclosingFunction((void *)(pointer + 1)))
        return pointer;
    if (!nowhere.start)
        nowhere = sim_reserve(constants.size);
    return nowhere.start + (pointer - constants.start);
}

static bool ends_a_symbol(const char *pointer)
{
    const struct region *before =
        sim_region_at((const void *)((uintptr_t)pointer - 1));
    return before && before->address_taken;
}

/* Only a warning, since a kernel may have handed the host this address. */
static void check_pointer(const struct sim_kernel *kernel, const char **pointer)
{
    const struct region *region = sim_region_at(*pointer);
    if (!region && !ends_a_symbol(*pointer))
        *pointer = out_of_reach(*pointer);
    else if (region && region->name && region->space != MANAGED &&
             !region->address_taken)
        sim_warn((const char *)kernel->address + 1,
                 "%s is given the address of '%s'; if host code took it, a GPU "
                 "will fault; use cudaGetSymbolAddress",
                 kernel->name, region->name);
}

/* Copies the arguments into the one block of bytes that a launch keeps. */
cudaError_t sim_launch_kernel(const struct sim_kernel *kernel,
                              void *const *arguments)
{
    ONE_HOST_THREAD_AT_A_TIME;
    const struct sim_parameter *parameters = kernel->parameters;
    size_t count = 0;
    while (parameters[count].size)
        count++;
    size_t size = sizeof(struct sim_call) + count * sizeof(unsigned);
    struct sim_call *call = sim_grow(NULL, size);
    call->function = kernel->address;
    for (size_t i = 0; i < count; i++) {
        size_t offset = round_up(size, parameters[i].alignment);
        size = offset + parameters[i].size;
        call = sim_grow(call, size);
        call->offsets[i] = (unsigned)offset;
        memcpy((char *)call + offset, arguments[i], parameters[i].size);
        if (parameters[i].is_pointer)
            check_pointer(kernel, (const char **)((char *)call + offset));
    }
    cudaError_t earlier = sim_swap_last_error(cudaSuccess);
    sim_launch(kernel, kernel->run_thread, call, size);
    free(call);
    cudaError_t error = cudaPeekAtLastError();
    sim_swap_last_error(error ? error : earlier);
    return error;
}
