// The bits of NaNs, the signs of zeros, and the ends of conversions.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "show.h"

template <class Real> __global__ void special(const Real *v)
{
    const Real zero = v[0], minus_zero = v[1], huge = v[2], nan = v[3],
               minus_nan = v[4], one = v[5];
    SHOW(nan);
    // In double precision the simulator leaves these signs to the CPU.
    if (sizeof(Real) == 4) {
        SHOW(-nan);
        SHOW(fabs(minus_nan));
        SHOW(acos(one + one));
    }
    SHOW(copysign(nan, -one));
    SHOW(zero / zero);
    SHOW(huge - huge);
    SHOW(huge * zero);
    SHOW(nan + one);
    SHOW(minus_nan * one);
    SHOW(one / nan);
    SHOW(fma(nan, one, one));
    SHOW(sqrt(-one));
    SHOW(sqrt(minus_zero));
    SHOW(rsqrt(-one));
    SHOW(log(-one));
    SHOW(log(zero));
    SHOW(exp(nan));
    SHOW(sin(huge));
    SHOW(pow(-one, one / 2));
    SHOW(pow(nan, zero));
    SHOW(tanh(nan));
    SHOW(floor(nan));
    SHOW(rint(minus_nan));
    SHOW(fmod(one, zero));
    SHOW(fmax(nan, minus_nan));
    SHOW(fmin(nan, one));
    SHOW(fmax(zero, minus_zero));
    SHOW(fmax(minus_zero, zero));
    SHOW(fmin(zero, minus_zero));
    SHOW(fmin(minus_zero, zero));
    SHOW(nan > one ? one : nan);
    SHOW((float)nan);
    SHOW((double)minus_nan);
    SHOW((int)nan);
    SHOW((unsigned)nan);
    SHOW((long long)nan);
    SHOW((unsigned long long)nan);
    SHOW((short)nan);
    SHOW((unsigned char)nan);
    SHOW((short)huge);
    SHOW((unsigned short)huge);
    SHOW((unsigned short)-one);
    SHOW((char)-huge);
    SHOW((bool)nan);
    SHOW(lrint(huge));
    SHOW(llrint(-huge));
    SHOW(lround(huge));
    SHOW(llround(nan));
    SHOW(ilogb(zero));
    SHOW(ilogb(nan));
    SHOW(__fadd_rn(nan, one));
    SHOW(__fdividef(zero, zero));
    SHOW(__expf(nan));
    SHOW(__logf(-one));
    SHOW(__saturatef(nan));
}

template <class Narrow> __global__ void narrow(const float *v)
{
    const Narrow zero = v[0], huge = v[2], nan = v[4], a = v[6], b = v[7],
                 c = v[8], d = v[9], e = v[10];
    SHOW(nan);
    SHOW((float)nan);
    SHOW(huge - huge);
    SHOW(zero / zero);
    SHOW(-zero);
    SHOW(-nan);
    SHOW(__habs(nan));
    SHOW(__hmax(nan, a));
    SHOW(__hmax(zero, -zero));
    SHOW(a * b + c);
    SHOW(__hadd(__hmul(d, e), c));
    SHOW(__hadd_rn(__hmul_rn(a, b), c));
    SHOW(__hfma(a, b, c));
    SHOW(a / b);
    SHOW((int)huge);
    SHOW((unsigned)c);
    SHOW((int)nan);
}

int main(void)
{
    const float floats[] = {0,           -0.0F,     INFINITY,   nanf("0x123"),
                            -nanf("69"), 1,         1.0078125F, 0.9921875F,
                            -1,          1.015625F, 0.984375F};
    run_on(special<float>, floats);
    const double doubles[] = {0, -0.0, INFINITY, nan("0x123"), -nan("69"), 1};
    run_on(special<double>, doubles);
    run_on(narrow<__half>, floats);
    run_on(narrow<__nv_bfloat16>, floats);
}
