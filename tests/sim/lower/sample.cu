// A little of everything that sim/lower/ handles.
#include <stdio.h>

__constant__ float weights[2] = {1, 2};
__managed__ int total;

struct Shape {
    __device__ virtual int sides(int n)
    {
        return n ? sides(n - 1) * sides(n / 2) : 4;
    }
};

template <class Body>
__global__ void __launch_bounds__(64) each(float4 *out, Body body)
{
    __shared__ float even[4], odd[4];
    float *halves[] = {even, odd + 1}, own[2] = {};
    Shape shape;
    for (unsigned i = 0; i < 2; i++) {
        float product = weights[i] * body(own + i);
        halves[i][0] = product - sqrtf(out->x);
        printf("%d", (int)odd[1] << (shape.sides(total) & 15));
    }
    __syncthreads();
    out[1] = out[0];
}

int main(void)
{
    float4 *out;
    cudaMalloc(&out, 2 * sizeof *out);
    cudaMemset(out, 0, 2 * sizeof *out);
    each<<<1, 1>>>(out, [] __device__(const float *x) { return *x; });
    return cudaMemcpy(&total, out, sizeof total, cudaMemcpyDefault);
}
