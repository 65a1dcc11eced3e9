// Appendix C: a shift that C leaves undefined.
#include "../common/cuda_check.h"

__global__ void mask_kernel(void)
{
    unsigned lane = threadIdx.x;
    unsigned mask = (1u << (lane + 1)) - 1;
    if (lane == 3 || lane == 31)
        printf("lane %2u: %08x\n", lane, mask);
}

int main(void)
{
    mask_kernel<<<1, 32>>>();
    CUDA_CHECK(cudaDeviceSynchronize());
    return 0;
}
