// Chapter 15: running totals of an array of floats. Build with scan.cu.
#ifndef SCAN_H
#define SCAN_H

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

size_t scan_scratch_bytes(size_t n);

// Sets d_out[i] to d_in[0] + ... + d_in[i]. The two may be the same array.
// d_scratch is aligned to 8 bytes, and is the stream's until the scan is done.
// The order of the additions depends on timing, so the rounding of the results
// can vary from run to run.
cudaError_t scan(const float *d_in, size_t n, float *d_out, void *d_scratch,
                 cudaStream_t stream);

#ifdef __cplusplus
}
#endif

#endif
