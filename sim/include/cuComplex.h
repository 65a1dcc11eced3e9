/* Complex numbers, as pairs of floats or doubles. */
#ifndef SIM_CU_COMPLEX_H
#define SIM_CU_COMPLEX_H

#include <math.h>

#include "vector_types.h"

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

#define SIM_COMPLEX(Complex, real, f)                                        \
    static SIM_WRAPPER Complex make_##Complex(real x, real y)                \
    {                                                                        \
        return make_##real##2(x, y);                                         \
    }                                                                        \
    static SIM_WRAPPER real cuCreal##f(Complex a)                            \
    {                                                                        \
        return a.x;                                                          \
    }                                                                        \
    static SIM_WRAPPER real cuCimag##f(Complex a)                            \
    {                                                                        \
        return a.y;                                                          \
    }                                                                        \
    static SIM_WRAPPER real cuCabs##f(Complex a)                             \
    {                                                                        \
        return hypot##f(a.x, a.y);                                           \
    }                                                                        \
    static SIM_WRAPPER Complex cuConj##f(Complex a)                          \
    {                                                                        \
        return make_##Complex(a.x, -a.y);                                    \
    }                                                                        \
    static SIM_WRAPPER Complex cuCadd##f(Complex a, Complex b)               \
    {                                                                        \
        return make_##Complex(a.x + b.x, a.y + b.y);                         \
    }                                                                        \
    static SIM_WRAPPER Complex cuCsub##f(Complex a, Complex b)               \
    {                                                                        \
        return make_##Complex(a.x - b.x, a.y - b.y);                         \
    }                                                                        \
    static SIM_WRAPPER Complex cuCmul##f(Complex a, Complex b)               \
    {                                                                        \
        return make_##Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); \
    }                                                                        \
    static SIM_WRAPPER Complex cuCfma##f(Complex a, Complex b, Complex c)    \
    {                                                                        \
        return cuCadd##f(cuCmul##f(a, b), c);                                \
    }                                                                        \
    /* The wider type keeps the squares from overflowing. */                 \
    static SIM_WRAPPER Complex cuCdiv##f(Complex a, Complex b)               \
    {                                                                        \
        const double x = b.x, y = b.y, square = x * x + y * y;               \
        return make_##Complex((real)((a.x * x + a.y * y) / square),          \
                              (real)((a.y * x - a.x * y) / square));         \
    }
SIM_COMPLEX(cuFloatComplex, float, f)
SIM_COMPLEX(cuDoubleComplex, double, )
#undef SIM_COMPLEX

static SIM_WRAPPER cuComplex make_cuComplex(float x, float y)
{
    return make_float2(x, y);
}
static SIM_WRAPPER cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a)
{
    return make_double2(a.x, a.y);
}
static SIM_WRAPPER cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a)
{
    return make_float2((float)a.x, (float)a.y);
}

#endif
