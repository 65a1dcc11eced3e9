// Which products are fused with the sums that they go into.
#include <cuda_fp16.h>

#include "show.h"

template <class Real> __device__ Real times(Real x, Real y)
{
    return x * y;
}

// Each case has operands of its own, so that no two share a product.
template <class Real> __global__ void fuse(const Real *values)
{
    const volatile Real *v = values;
    SHOW(v[0] * v[1] + v[2]);
    SHOW(v[2] + v[0] * v[1]);
    SHOW(v[0] * v[1] - v[3]);
    SHOW(v[3] - v[0] * v[1]);
    SHOW(-(v[0] * v[1]) + v[3]);
    SHOW(v[0] * v[1] + v[4] * v[5]);
    SHOW(v[0] * v[1] - v[4] * v[4]);
    SHOW(v[0] * v[1] + v[4] * v[5] + v[1] * v[1]);
    SHOW(v[0] * v[1] * v[4] + v[2]);
    SHOW(times<Real>(v[0], v[1]) + v[2]);
    SHOW((double)(v[0] * v[1]) + v[2]);

    const Real named = v[0] * v[1];
    SHOW(named + v[2]);
    const Real shown_too = v[0] * v[1];
    SHOW(shown_too + v[2]);
    SHOW(shown_too);
    const Real added_twice = v[0] * v[1];
    SHOW(added_twice + v[2]);
    SHOW(added_twice - v[3]);
    const Real before_branch = v[0] * v[1];
    if (v[3] > 0)
        SHOW(before_branch + v[2]);
    Real updated = v[0];
    updated *= v[1];
    updated += v[2];
    SHOW(updated);
    Real chosen = v[3] > 0 ? v[0] * v[1] : v[4];
    SHOW(chosen + v[2]);
    Real sum = 0;
    for (int i = 0; i < v[6]; i++)
        sum += v[i] * v[5 - i];
    SHOW(sum);
    const Real x = v[0], y = v[1];
    SHOW(x * y - x * y);
}

__global__ void fuse_halves(const float *values)
{
    const volatile float *v = values;
    const half2 ones = __float2half2_rn(v[2]);
    SHOW(half(v[0]) * half(v[1]) - half(v[2]));
    SHOW(half(v[2]) - half(v[0]) * half(v[1]));
    SHOW(__floats2half2_rn(v[0], v[1]) * __floats2half2_rn(v[1], v[0]) - ones);
    const half named = half(v[0]) * half(v[1]);
    SHOW(named - half(v[2]));
    const half shown_too = half(v[0]) * half(v[1]);
    SHOW(shown_too - half(v[2]));
    SHOW(shown_too);
    half sum = -v[2];
    sum += half(v[0]) * half(v[1]);
    SHOW(sum);
}

int main(void)
{
    const float halves[] = {1.0078125F, 0.9921875F, 1};
    run_on(fuse_halves, halves);
    const float floats[] = {1.0001F, 0.9999F, -1, 1, 1.0003F, -0.9997F, 6};
    run_on(fuse<float>, floats);
    const double doubles[] = {1 + 1e-9, 1 - 1e-9, -1, 1, 1 + 3e-9, 3e-9 - 1, 6};
    run_on(fuse<double>, doubles);
}
