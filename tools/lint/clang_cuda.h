/* Lets clang-tidy parse CUDA against the simulator's headers, with no Toolkit.
 */
#define __CUDACC__
#define __CUDACC_VER_MAJOR__ 13
#include <cuda_runtime.h>

__device__ size_t __cvta_generic_to_shared(const void *);
