/* What simcc, like nvcc, includes at the top of every .cu file. */
#ifndef SIM_CUDA_RUNTIME_H
#define SIM_CUDA_RUNTIME_H

#include "channel_descriptor.h"
#include "cuda_runtime_api.h"
#include "host_defines.h"

/* The helper headers of NVIDIA's samples look for this. */
#define __CUDA_RUNTIME_H__

#ifdef __cplusplus

#include "sim_kernel_calls.h"
#include "sim_overloads.h"

#ifdef __CUDACC__
#include "sim_c_library.h"

#include "device_functions.h"
#include "device_launch_parameters.h"

extern "C" unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block,
                                                size_t shared_bytes = 0,
                                                cudaStream_t stream = nullptr);
#endif

#endif /* __cplusplus */

#endif
