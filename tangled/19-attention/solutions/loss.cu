// Chapter 19, solution: the loss of each row.
#include "../softmax.cu"

__global__ void loss_kernel(const float *in, const int *answers, float *losses,
                            size_t cols)
{
    in += blockIdx.x * cols;
    MaxSum mine = {-FLT_MAX, 0};
    for (size_t i = threadIdx.x; i < cols; i += blockDim.x)
        mine = merge(mine, {in[i], 1});
    MaxSum row = merge_block(mine);
    if (threadIdx.x == 0)
        losses[blockIdx.x] = row.max - in[answers[blockIdx.x]] + logf(row.sum);
}
