// Chapter 17: multiply matrices, with the kernel that suits their shape.
#include "sgemm.h"

#include "any_shape.cuh"
#include "packed.cuh"

size_t sgemm_scratch_bytes(size_t m, size_t n, size_t k)
{
    size_t pitches = round_up(m, HEIGHT) + round_up(n, WIDTH);
    size_t packed = round_up(k, 32) * pitches;
    double parts = ceil(k / 16.0); // none has under 16 steps, but the last
    size_t partials = fmin(parts * m * n, any_shape::MOST_PARTIALS);
    return (packed > partials ? packed : partials) * sizeof(float);
}

cudaError_t sgemm(size_t m, size_t n, size_t k, float alpha, const float *d_a,
                  const float *d_b, float beta, float *d_c, void *d_scratch,
                  cudaStream_t stream)
{
    const size_t LARGEST = 1 << 30;
    if (m > LARGEST || n > LARGEST || k > LARGEST)
        return cudaErrorInvalidValue;
    if (m == 0 || n == 0)
        return cudaSuccess;
    if (alpha == 0)
        k = 0;
    bool has_scratch = d_scratch && (uintptr_t)d_scratch % 16 == 0;
    if (!d_c || (k > 0 && !(d_a && d_b && has_scratch)))
        return cudaErrorInvalidValue;
    if (cudaPeekAtLastError() != cudaSuccess)
        return cudaPeekAtLastError();
    int device, sms;
    if (cudaGetDevice(&device) != cudaSuccess ||
        cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount,
                               device) != cudaSuccess)
        return cudaGetLastError();
    any_shape::Gemm job = {d_a, d_b, d_c, (int)m, (int)n, (int)k,
                           alpha, beta, 0};
    return any_shape::multiply(job, (float *)d_scratch, sms, stream);
}
