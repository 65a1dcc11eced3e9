// Chapter 18, solution: multiply by a matrix that has a row for each step.
#include "../mma_gemm.cuh"

__global__ void untransposed_kernel(Product job)
{
    __shared__ __align__(16) bf16 a_tile[256], b_tile[256];
    unsigned lane = threadIdx.x, a[4], b[4];
    for (unsigned i = lane; i < 256; i += 32)
        a_tile[i] = job.a[i], b_tile[i] = job.b[i];
    __syncwarp();
    unsigned at = lane % 16 * 16 + lane / 16 * 8;
    load_matrices(a, &a_tile[at]);
    load_matrices_transposed(b, &b_tile[at]);
    float sums[8] = {};
    mma_16x8x16(&sums[0], a, &b[0]);
    mma_16x8x16(&sums[4], a, &b[2]);
    store_fragments<16>(job, 0, 0, sums);
}
