/* cudaDeviceReset. As on an H100, it keeps __managed__ variables, kernels'
 * attributes, memory from cudaMallocAsync, graphs and the last error. */
#include <string.h>

#include "device/texture.h"
#include "host/host.h"

/* What a variable was declared with, less the zeros at its end. */
static struct first_value {
    struct span variable, bytes;
} *first_values;
static size_t first_value_count;

/* Only work on the device changes a variable. */
static void remember_variables(const struct work *work UNUSED,
                               const struct clock *after UNUSED)
{
    static bool done;
    for (size_t i = 0; !done && i < sim_symbols.count; i++) {
        struct span variable = sim_symbols.items[i]->span;
        if (host_may_use(sim_symbols.items[i]))
            continue;
        size_t size = variable.size;
        while (size && !variable.start[size - 1])
            size--;
        char *bytes = memcpy(sim_grow(NULL, size), variable.start, size);
        APPEND(first_values, first_value_count) =
            (struct first_value){variable, {bytes, size}};
    }
    done = true;
}

SUBSCRIBE(work_began, remember_variables)

/* Writes only what has changed, since a const variable may be read-only. */
static void restore_variables(void)
{
    for (size_t i = 0; i < first_value_count; i++) {
        struct span variable = first_values[i].variable,
                    first = first_values[i].bytes;
        for (size_t at = 0; at < variable.size; at++) {
            char byte = (char)(at < first.size ? first.start[at] : 0);
            if (variable.start[at] != byte)
                variable.start[at] = byte;
        }
    }
}

static void free_memory(const void *site)
{
    sim_heap_free_all(site);
    sim_unregister_all(site);
    for (size_t i = 0; i < sim_texture_count; i++)
        sim_textures[i].live = false;
}

cudaError_t cudaDeviceReset(void)
{
    ONE_HOST_THREAD_AT_A_TIME;
    const void *site = CALLER;
    cudaError_t error = sim_check_caller(site);
    if (error)
        return error;
    cudaError_t last_error = cudaPeekAtLastError();
    sim_abandon_captures();
    sim_wait();
    sim_swap_last_error(last_error);
    free_memory(site);
    restore_variables();
    sim_reset_streams(site);
    sim_reset_handles(site);
    sim_reset_limits();
    sim_reset_preferences();
    /* On the H100 a reset did not bring a faulted process back. */
    if (sim_context_is_broken())
        sim_break_context(cudaErrorDevicesUnavailable);
    return cudaSuccess;
}
