/* These tell NVIDIA's profilers when to record. SIM_PROFILE records all. */
#ifndef SIM_CUDA_PROFILER_API_H
#define SIM_CUDA_PROFILER_API_H

#include "driver_types.h"

#ifdef __cplusplus
extern "C" {
#endif

cudaError_t cudaProfilerStart(void);
cudaError_t cudaProfilerStop(void);

#ifdef __cplusplus
}
#endif

#endif
