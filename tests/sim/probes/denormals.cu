// Numbers too small to be normal, in arithmetic and in atomics.
#include "show.h"

__device__ float in_global;
__device__ double wide_in_global;

__global__ void tiny(const float *v)
{
    __shared__ float in_shared;
    const float small = v[0], least_normal = v[1], half = v[2];
    SHOW(small + small);
    SHOW(least_normal * half);
    SHOW(least_normal / v[3]);
    SHOW(small > 0);
    SHOW((double)small);
    SHOW(fmaxf(small, 0));
    SHOW(-small);
    SHOW(sqrtf(small));
    in_global = in_shared = small;
    wide_in_global = small * 1e-280;
    SHOW(atomicAdd(&in_global, small));
    SHOW(in_global);
    SHOW(atomicAdd(&in_shared, small));
    SHOW(in_shared);
    SHOW(atomicAdd(&wide_in_global, small * 1e-280));
    SHOW(wide_in_global);
    SHOW(atomicAdd(&in_global, v[4]));
    SHOW(in_global);
}

int main(void)
{
    const float values[] = {1e-39F, 0x1p-126F, 0.5F, 4, -NAN};
    run_on(tiny, values);
}
