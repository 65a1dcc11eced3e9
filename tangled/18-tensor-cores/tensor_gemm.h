// Chapter 18: multiply bf16 matrices on the tensor cores.
#ifndef TENSOR_GEMM_H
#define TENSOR_GEMM_H

#include <cuda_bf16.h>
#include <cuda_runtime_api.h>
#include <stddef.h>

// Queues C = A times the transpose of B, with the sums made in floats. A is m
// by k, B is n by k and C is m by n, each stored row by row. No size may exceed
// 2^30, nor m n 2^40, and C must not overlap A or B. It is fastest when n and k
// are multiples of 8, and the matrices are aligned to 16 bytes.
// Some shapes borrow from the device's memory pool, which is then set to keep
// at least 256 MiB of what it has. A graph of such a call has memory nodes.
// Compile for sm_90a on Hopper. Below sm_80 it returns cudaErrorNotSupported.
extern "C" cudaError_t tensor_gemm(const __nv_bfloat16 *d_a,
                                   const __nv_bfloat16 *d_b, __nv_bfloat16 *d_c,
                                   size_t m, size_t n, size_t k,
                                   cudaStream_t stream);

#endif
