/* Lets clang-tidy parse CUDA against the simulator's headers, with no Toolkit.
 */
#define __CUDACC__
#define __CUDACC_VER_MAJOR__ 13
#include <cuda_runtime.h>

/* These are for a clang older than the simulator's. */
#if __clang_major__ < 15
#define __noinline__
#endif
extern "C" int cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);

__device__ size_t __cvta_generic_to_shared(const void *);
