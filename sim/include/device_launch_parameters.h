/* The built-in variables. The scheduler sets them whenever a thread resumes. */
#ifndef SIM_DEVICE_LAUNCH_PARAMETERS_H
#define SIM_DEVICE_LAUNCH_PARAMETERS_H

#include "vector_types.h"

extern "C" SIM_ON_DEVICE const uint3 threadIdx, blockIdx;
extern "C" SIM_ON_DEVICE const dim3 blockDim, gridDim;
/* As under nvcc, it is not a constant expression. */
extern "C" SIM_ON_DEVICE const int warpSize;

#endif
