/* The functions that CUDA adds to <math.h>. Each is worked out in long double
 * and then rounded, which keeps it within the error that CUDA allows. */
#include "math_functions.h"

/* A program's own function or variable of the same name takes precedence. */
#define OVERRIDABLE __attribute__((weak))

static long double exact_rsqrt(long double x)
{
    return 1 / sqrtl(x);
}
static long double exact_rcbrt(long double x)
{
    return 1 / cbrtl(x);
}

/* Reducing x before multiplying by pi makes the zeros exact. */
static long double exact_sinpi(long double x)
{
    long double turn = remainderl(x, 2);
    if (fabsl(turn) > 0.5L)
        turn = copysignl(1, turn) - turn;
    return turn == 0 ? copysignl(0, x) : sinl(M_PIl * turn);
}

static long double exact_cospi(long double x)
{
    return sinl(M_PIl * (0.5L - fabsl(remainderl(x, 2))));
}

static long double erf_slope(long double x)
{
    return M_2_SQRTPIl * expl(-x * x);
}

enum { NEWTON_STEPS = 8 };

/* For |y| <= 1/2, where erf is nearly straight. */
static long double central_erfinv(long double y)
{
    long double x = y / M_2_SQRTPIl;
    for (int step = 0; step < NEWTON_STEPS && y != 0; step++)
        x -= (erfl(x) - y) / erf_slope(x);
    return x;
}

static long double exact_erfcinv(long double y)
{
    if (!(y >= 0 && y <= 2))
        return NAN;
    if (y > 1)
        return -exact_erfcinv(2 - y);
    if (y >= 0.5L)
        return central_erfinv(1 - y);
    /* In the tail it is the logarithm of erfc that is nearly straight. */
    long double x = sqrtl(-logl(y));
    for (int step = 0; step < NEWTON_STEPS && y != 0; step++)
        x += logl(erfcl(x) / y) * erfcl(x) / erf_slope(x);
    return x;
}

static long double exact_erfinv(long double y)
{
    return fabsl(y) <= 0.5L ? central_erfinv(y)
                            : copysignl(exact_erfcinv(1 - fabsl(y)), y);
}

static long double exact_erfcx(long double x)
{
    if (x < 27)
        return expl(x * x) * erfcl(x);
    /* The asymptotic series, where the product above would lose digits. */
    long double sum = 1, term = 1;
    for (int k = 1; k < 10; k++) {
        term *= (1 - 2 * k) / (2 * x * x);
        sum += term;
    }
    return sum * M_2_SQRTPIl / (2 * x);
}

static long double exact_normcdf(long double x)
{
    return erfcl(-x * M_SQRT1_2l) / 2;
}
static long double exact_normcdfinv(long double p)
{
    return 0 - M_SQRT2l * exact_erfcinv(2 * p);
}

/* The power series. Its terms share one sign, so nothing cancels. */
static long double bessel_i(int order, long double x)
{
    long double term = order ? x / 2 : 1, sum = term;
    for (int k = 1; fabsl(term) > fabsl(sum) * 0x1p-70L; k++) {
        term *= x * x / (4.0L * k * (k + order));
        sum += term;
    }
    return isnan(x) ? x : sum;
}

static long double exact_cyl_bessel_i0(long double x)
{
    return bessel_i(0, x);
}
static long double exact_cyl_bessel_i1(long double x)
{
    return bessel_i(1, x);
}

static long double length(long double x, long double y, long double z,
                          long double w)
{
    return hypotl(hypotl(x, y), hypotl(z, w));
}

#define UNARY(name)                     \
    OVERRIDABLE double name(double x)   \
    {                                   \
        return (double)exact_##name(x); \
    }                                   \
    OVERRIDABLE float name##f(float x)  \
    {                                   \
        return (float)exact_##name(x);  \
    }
SIM_UNARY_MATH(UNARY)

#define REST(type, f)                                                \
    OVERRIDABLE void sincospi##f(type x, type sine[], type cosine[]) \
    {                                                                \
        *sine = (type)exact_sinpi(x);                                \
        *cosine = (type)exact_cospi(x);                              \
    }                                                                \
    OVERRIDABLE type rhypot##f(type x, type y)                       \
    {                                                                \
        return (type)(1 / hypotl(x, y));                             \
    }                                                                \
    OVERRIDABLE type norm3d##f(type x, type y, type z)               \
    {                                                                \
        return (type)length(x, y, z, 0);                             \
    }                                                                \
    OVERRIDABLE type rnorm3d##f(type x, type y, type z)              \
    {                                                                \
        return (type)(1 / length(x, y, z, 0));                       \
    }                                                                \
    OVERRIDABLE type norm4d##f(type x, type y, type z, type w)       \
    {                                                                \
        return (type)length(x, y, z, w);                             \
    }                                                                \
    OVERRIDABLE type rnorm4d##f(type x, type y, type z, type w)      \
    {                                                                \
        return (type)(1 / length(x, y, z, w));                       \
    }
REST(double, )
REST(float, f)
