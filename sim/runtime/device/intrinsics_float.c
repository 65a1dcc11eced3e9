/* Floating-point intrinsics, from the tables in sim_float.h. */
#include <fenv.h>
#include <limits.h>
#include <string.h>

#include "sim_float.h"

#define BIT_CAST(name, type, from)     \
    type name(from a)                  \
    {                                  \
        type result;                   \
        memcpy(&result, &a, sizeof a); \
        return result;                 \
    }
SIM_BIT_CASTS(BIT_CAST)

/* Volatile keeps the arithmetic between the two changes of rounding. */
#define ROUNDED(rounding, type, expression)    \
    int usual = fegetround();                  \
    if (usual != (rounding))                   \
        fesetround(rounding);                  \
    volatile type result = (type)(expression); \
    if (usual != (rounding))                   \
        fesetround(usual);                     \
    return result;
#define UNARY(name, rounding, type, from, expression) \
    type name(volatile from a)                        \
    {                                                 \
        ROUNDED(rounding, type, expression)           \
    }
#define BINARY(name, rounding, type, from, expression) \
    type name(volatile from a, from b)                 \
    {                                                  \
        ROUNDED(rounding, type, expression)            \
    }
#define TERNARY(name, rounding, type, from, expression) \
    type name(volatile from a, from b, from c)          \
    {                                                   \
        ROUNDED(rounding, type, expression)             \
    }
SIM_ROUNDED_UNARY(UNARY)
SIM_ROUNDED_BINARY(BINARY)
SIM_ROUNDED_TERNARY(TERNARY)

static double round_to_whole(double x, int rounding)
{
    switch (rounding) {
    case FE_TOWARDZERO:
        return trunc(x);
    case FE_UPWARD:
        return ceil(x);
    case FE_DOWNWARD:
        return floor(x);
    default:
        return nearbyint(x);
    }
}

/* A GPU's conversions stop at the ends of the integer's range. */
#define TO_INTEGER(name, rounding, type, from, least, greatest, for_nan) \
    type name(from a)                                                    \
    {                                                                    \
        double whole = round_to_whole(a, rounding);                      \
        if (isnan(whole))                                                \
            return (type)(for_nan);                                      \
        if (whole <= (double)(least))                                    \
            return least;                                                \
        return whole >= (double)(greatest) ? (greatest) : (type)whole;   \
    }
SIM_ROUNDED_TO_INTEGER(TO_INTEGER)

#define FAST(name)          \
    float __##name(float x) \
    {                       \
        return name(x);     \
    }
SIM_FAST_MATH(FAST)

/* A GPU goes by way of the logarithm, so a negative x gives NaN. */
float __powf(float x, float y)
{
    return (float)exp2(y * log2((double)x));
}

void __sincosf(float x, float *sine, float *cosine)
{
    sincosf(x, sine, cosine);
}

/* A GPU multiplies by 1 / y, which it takes for zero when y is huge. */
float __fdividef(float x, float y)
{
    return fabsf(y) > 0x1p126F ? x * copysignf(0, y) : x / y;
}

float __saturatef(float x)
{
    return x >= 1 ? 1 : x > 0 ? x : 0;
}
int __double2hiint(double x)
{
    return (int)(__double_as_longlong(x) >> 32);
}
int __double2loint(double x)
{
    return (int)__double_as_longlong(x);
}
double __hiloint2double(int high, int low)
{
    return __longlong_as_double(
        (long long)((unsigned long long)high << 32 | (unsigned)low));
}
