/* Each of the program's files lists its kernels and objects here, before main.
 */
#include "host/kernels.h"

static const struct sim_kernel **kernels;
static size_t kernel_count;

void sim_register(const struct sim_kernel *own_kernels, size_t own_count,
                  const struct sim_object *objects, size_t object_count)
{
    static bool has_begun;
    if (!has_begun)
        sim_check_at_exit();
    has_begun = true;
    for (size_t i = 0; i < own_count; i++)
        APPEND(kernels, kernel_count) = &own_kernels[i];
    for (size_t i = 0; i < object_count; i++)
        sim_add_object(&objects[i]);
}

const struct sim_kernel *sim_find_kernel(const void *address)
{
    for (size_t i = 0; i < kernel_count; i++)
        if (kernels[i]->address == address)
            return kernels[i];
    return NULL;
}
