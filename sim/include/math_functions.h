/* The functions that CUDA adds to <math.h>. */
#ifndef SIM_MATH_FUNCTIONS_H
#define SIM_MATH_FUNCTIONS_H

#include <math.h>

#include "vector_types.h"

/* X(name): name takes a double, and name##f a float. */
/* clang-format off */
#define SIM_UNARY_MATH(X) \
    X(rsqrt) X(rcbrt) X(sinpi) X(cospi) X(erfinv) X(erfcinv) X(erfcx) \
    X(normcdf) X(normcdfinv) X(cyl_bessel_i0) X(cyl_bessel_i1)
/* clang-format on */

/* Newer C libraries declare some of these too, and __THROW agrees with them. */
#define SIM_DECLARE_UNARY(name)    \
    double name(double x) __THROW; \
    float name##f(float x) __THROW;
#define SIM_DECLARE_REST(type, f)                               \
    void sincospi##f(type x, type *sine, type *cosine) __THROW; \
    type rhypot##f(type x, type y) __THROW;                     \
    type norm3d##f(type x, type y, type z) __THROW;             \
    type rnorm3d##f(type x, type y, type z) __THROW;            \
    type norm4d##f(type x, type y, type z, type w) __THROW;     \
    type rnorm4d##f(type x, type y, type z, type w) __THROW;

#ifdef __cplusplus
extern "C" {
#endif
SIM_BEGIN_EITHER_SIDE
SIM_UNARY_MATH(SIM_DECLARE_UNARY)
SIM_DECLARE_REST(double, )
SIM_DECLARE_REST(float, f)
SIM_END_EITHER_SIDE
#ifdef __cplusplus
}
#endif
#undef SIM_DECLARE_UNARY
#undef SIM_DECLARE_REST

#if defined(__cplusplus) && defined(__CUDACC__)
#define SIM_FLOAT_OVERLOAD(name)           \
    static SIM_WRAPPER float name(float x) \
    {                                      \
        return name##f(x);                 \
    }
SIM_UNARY_MATH(SIM_FLOAT_OVERLOAD)
#undef SIM_FLOAT_OVERLOAD

static SIM_WRAPPER float exp10(float x)
{
    return exp10f(x);
}
static SIM_WRAPPER void sincos(float x, float *sine, float *cosine)
{
    *sine = sinf(x);
    *cosine = cosf(x);
}
static SIM_WRAPPER void sincospi(float x, float *sine, float *cosine)
{
    *sine = sinpif(x);
    *cosine = cospif(x);
}
static SIM_WRAPPER float fdividef(float x, float y)
{
    return x / y;
}
static SIM_WRAPPER double fdivide(double x, double y)
{
    return x / y;
}

/* These read the caller's memory, so they stay where the checks can see. As
 * templates, they give way to a program's own. */
#define SIM_NORMS(type, f)                                                     \
    template <int = 0> SIM_WRAPPER type norm##f(int count, const type *values) \
    {                                                                          \
        double length = 0;                                                     \
        for (int i = 0; i < count; i++)                                        \
            length = hypot(length, (double)values[i]);                         \
        return (type)length;                                                   \
    }                                                                          \
    template <int = 0>                                                         \
    SIM_WRAPPER type rnorm##f(int count, const type *values)                   \
    {                                                                          \
        return 1 / norm##f(count, values);                                     \
    }
SIM_NORMS(double, )
SIM_NORMS(float, f)
#undef SIM_NORMS
#endif

#endif
