/* A launch's arguments, on their way from the host to the device. */
#include <string.h>

#include "host/kernels.h"

/* On a GPU, the host's &variable is the address of a stand-in. Here the two are
 * one, so the pointer is spoilt, unless a kernel may have supplied it. */
static void check_pointer(const struct launch *launch, const void **pointer)
{
    const struct region *region = sim_region_at(*pointer);
    if (!region || !region->name || region->space == MANAGED ||
        region->address_taken)
        return;
    sim_warn(launch->site,
             "%s is given the address of '%s'; if host code took it, a GPU "
             "will fault; use cudaGetSymbolAddress",
             launch->kernel->name, region->name);
    if (!region->is_handed_out)
        *pointer = region;
}

void sim_pack_arguments(const struct launch *launch, char *bytes,
                        void *const *arguments)
{
    for (size_t i = 0; i < launch->kernel->parameter_count; i++) {
        struct sim_parameter parameter = launch->kernel->parameters[i];
        memcpy(bytes + parameter.offset, arguments[i], parameter.size);
        if (parameter.is_pointer)
            check_pointer(launch, (const void **)(bytes + parameter.offset));
    }
}
