/* What the runtime knows of a kernel before it is launched. */
#ifndef SIM_KERNELS_H
#define SIM_KERNELS_H

#include "host/host.h"

/* errors.c: replaces the last error, and returns what it was. */
cudaError_t sim_swap_last_error(cudaError_t error);

/* How much dynamic shared memory a launch may ask for. */
size_t sim_dynamic_shared_limit(const struct sim_kernel *kernel);

#endif
