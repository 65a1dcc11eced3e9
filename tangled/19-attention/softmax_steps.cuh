// Chapter 19: softmax in three passes, and in two.
#include "softmax.cu"

template <bool IS_MAX>
__device__ float across_warp(float x)
{
    for (int gap = 16; gap > 0; gap /= 2) {
        float other = __shfl_xor_sync(~0u, x, gap);
        x = IS_MAX ? fmaxf(x, other) : x + other;
    }
    return x;
}

template <bool IS_MAX>
__device__ float across_block(float x)
{
    __shared__ float of_warp[32];
    unsigned lane = threadIdx.x % 32;
    x = across_warp<IS_MAX>(x);
    if (lane == 0)
        of_warp[threadIdx.x / 32] = x;
    __syncthreads();
    float nothing = IS_MAX ? -FLT_MAX : 0;
    x = lane < blockDim.x / 32 ? of_warp[lane] : nothing;
    return across_warp<IS_MAX>(x);
}

__global__ void three_pass_kernel(const float *in, float *out, size_t cols)
{
    in += blockIdx.x * cols;
    out += blockIdx.x * cols;
    float max = -FLT_MAX, sum = 0;
    for (size_t i = threadIdx.x; i < cols; i += blockDim.x)
        max = fmaxf(max, in[i]);
    max = across_block<true>(max);
    for (size_t i = threadIdx.x; i < cols; i += blockDim.x)
        sum += __expf(in[i] - max);
    float share = 1 / across_block<false>(sum);
    for (size_t i = threadIdx.x; i < cols; i += blockDim.x)
        out[i] = __expf(in[i] - max) * share;
}

__global__ void two_pass_kernel(const float *in, float *out, size_t cols)
{
    in += blockIdx.x * cols;
    out += blockIdx.x * cols;
    MaxSum mine = {-FLT_MAX, 0};
    for (size_t i = threadIdx.x; i < cols; i += blockDim.x)
        mine = merge(mine, {in[i], 1});
    MaxSum row = merge_block(mine);
    float share = 1 / row.sum;
    for (size_t i = threadIdx.x; i < cols; i += blockDim.x)
        out[i] = __expf(in[i] - row.max) * share;
}
