// Chapter 17: multiply matrices of floats in device memory.
#ifndef SGEMM_H
#define SGEMM_H

#include <cuda_runtime_api.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// Also enough for any smaller sizes. If it is 0, d_scratch may be NULL.
size_t sgemm_scratch_bytes(size_t m, size_t n, size_t k);

// Queues C = alpha A B + beta C. A is m by k, B is k by n and C is m by n, each
// stored row by row. No size may exceed 2^30, and C must not overlap A or B.
// If beta is 0, C is not read; if alpha is 0, A and B are not. The scratch must
// be aligned to 16 bytes, and is in use until the stream has done the work.
// On one kind of card, the same inputs always give the same bits.
cudaError_t sgemm(size_t m, size_t n, size_t k, float alpha, const float *d_a,
                  const float *d_b, float beta, float *d_c, void *d_scratch,
                  cudaStream_t stream);

#ifdef __cplusplus
}
#endif

#endif
