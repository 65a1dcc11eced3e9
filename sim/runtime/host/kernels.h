/* What the runtime knows of a kernel before it is launched. */
#ifndef SIM_KERNELS_H
#define SIM_KERNELS_H

#include "host/host.h"

/* NULL if the address is not a kernel's. */
const struct sim_kernel *sim_find_kernel(const void *address);
cudaError_t sim_refuse_kernel(const void *site);

/* Copies a launch's arguments into the one block of bytes that it keeps. */
void sim_pack_arguments(const struct launch *launch, char *bytes,
                        void *const *arguments);

/* How much dynamic shared memory a launch may ask for. */
size_t sim_dynamic_shared_limit(const struct sim_kernel *kernel);

#endif
