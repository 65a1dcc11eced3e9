/* Floating-point intrinsics: arithmetic and conversions with a chosen rounding,
 * the fast approximations, and casts that keep the bits. */
#ifndef SIM_FLOAT_H
#define SIM_FLOAT_H

#include <math.h>

/* To nearest, towards zero, up and down. */
#define SIM_EVERY_ROUNDING(X, name, ...)     \
    X(name##_rn, FE_TONEAREST, __VA_ARGS__)  \
    X(name##_rz, FE_TOWARDZERO, __VA_ARGS__) \
    X(name##_ru, FE_UPWARD, __VA_ARGS__)     \
    X(name##_rd, FE_DOWNWARD, __VA_ARGS__)

/* X(name, rounding, result type, operand type, result from a, b and c) */
#define SIM_ROUNDED_UNARY(X)                                           \
    SIM_EVERY_ROUNDING(X, __frcp, float, float, 1 / a)                 \
    SIM_EVERY_ROUNDING(X, __drcp, double, double, 1 / a)               \
    SIM_EVERY_ROUNDING(X, __fsqrt, float, float, sqrtf(a))             \
    SIM_EVERY_ROUNDING(X, __dsqrt, double, double, sqrt(a))            \
    SIM_EVERY_ROUNDING(X, __double2float, float, double, a)            \
    SIM_EVERY_ROUNDING(X, __int2float, float, int, a)                  \
    SIM_EVERY_ROUNDING(X, __uint2float, float, unsigned, a)            \
    SIM_EVERY_ROUNDING(X, __ll2float, float, long long, a)             \
    SIM_EVERY_ROUNDING(X, __ull2float, float, unsigned long long, a)   \
    SIM_EVERY_ROUNDING(X, __ll2double, double, long long, a)           \
    SIM_EVERY_ROUNDING(X, __ull2double, double, unsigned long long, a) \
    X(__int2double_rn, FE_TONEAREST, double, int, a)                   \
    X(__uint2double_rn, FE_TONEAREST, double, unsigned, a)             \
    X(__frsqrt_rn, FE_TONEAREST, float, float, 1 / sqrtl(a))
#define SIM_ROUNDED_BINARY(X)                              \
    SIM_EVERY_ROUNDING(X, __fadd, float, float, a + b)     \
    SIM_EVERY_ROUNDING(X, __fsub, float, float, a - b)     \
    SIM_EVERY_ROUNDING(X, __fmul, float, float, (a * b))   \
    SIM_EVERY_ROUNDING(X, __fdiv, float, float, a / b)     \
    SIM_EVERY_ROUNDING(X, __dadd, double, double, a + b)   \
    SIM_EVERY_ROUNDING(X, __dsub, double, double, a - b)   \
    SIM_EVERY_ROUNDING(X, __dmul, double, double, (a * b)) \
    SIM_EVERY_ROUNDING(X, __ddiv, double, double, a / b)
#define SIM_ROUNDED_TERNARY(X)                                      \
    SIM_EVERY_ROUNDING(X, __fmaf, float, float, fmaf(a, b, c))      \
    SIM_EVERY_ROUNDING(X, __fmaf_ieee, float, float, fmaf(a, b, c)) \
    SIM_EVERY_ROUNDING(X, __fma, double, double, fma(a, b, c))
/* X(name, rounding, result type, operand type, least, greatest, for a NaN) */
#define SIM_ROUNDED_TO_INTEGER(X)                                             \
    SIM_EVERY_ROUNDING(X, __float2int, int, float, INT_MIN, INT_MAX, 0)       \
    SIM_EVERY_ROUNDING(X, __float2uint, unsigned, float, 0, UINT_MAX, 0)      \
    SIM_EVERY_ROUNDING(X, __float2ll, long long, float, LLONG_MIN, LLONG_MAX, \
                       LLONG_MIN)                                             \
    SIM_EVERY_ROUNDING(X, __float2ull, unsigned long long, float, 0,          \
                       ULLONG_MAX, LLONG_MIN)                                 \
    SIM_EVERY_ROUNDING(X, __double2int, int, double, INT_MIN, INT_MAX,        \
                       INT_MIN)                                               \
    SIM_EVERY_ROUNDING(X, __double2uint, unsigned, double, 0, UINT_MAX,       \
                       INT_MIN)                                               \
    SIM_EVERY_ROUNDING(X, __double2ll, long long, double, LLONG_MIN,          \
                       LLONG_MAX, LLONG_MIN)                                  \
    SIM_EVERY_ROUNDING(X, __double2ull, unsigned long long, double, 0,        \
                       ULLONG_MAX, LLONG_MIN)
/* X(name, result type, operand type) */
#define SIM_BIT_CASTS(X)                       \
    X(__float_as_int, int, float)              \
    X(__float_as_uint, unsigned, float)        \
    X(__int_as_float, float, int)              \
    X(__uint_as_float, float, unsigned)        \
    X(__double_as_longlong, long long, double) \
    X(__longlong_as_double, double, long long)
/* X(name): __##name stands for the C library's function, so it is more exact
 * than a GPU's. */
/* clang-format off */
#define SIM_FAST_MATH(X) \
    X(sinf) X(cosf) X(tanf) X(tanhf) X(expf) X(exp10f) X(logf) X(log2f) \
    X(log10f)
/* clang-format on */

#include "sim_sides.h"

#ifdef __cplusplus
extern "C" {
#endif
SIM_BEGIN_EITHER_SIDE

#define SIM_DECLARE_1(name, rounding, type, from, ...) type name(from a);
#define SIM_DECLARE_2(name, rounding, type, from, ...) \
    type name(from a, from b);
#define SIM_DECLARE_3(name, rounding, type, from, ...) \
    type name(from a, from b, from c);
#define SIM_DECLARE_CAST(name, type, from) type name(from a);
#define SIM_DECLARE_FAST(name) float __##name(float x) __THROW;
SIM_ROUNDED_UNARY(SIM_DECLARE_1)
SIM_ROUNDED_BINARY(SIM_DECLARE_2)
SIM_ROUNDED_TERNARY(SIM_DECLARE_3)
SIM_ROUNDED_TO_INTEGER(SIM_DECLARE_1)
SIM_BIT_CASTS(SIM_DECLARE_CAST)
SIM_FAST_MATH(SIM_DECLARE_FAST)
#undef SIM_DECLARE_1
#undef SIM_DECLARE_2
#undef SIM_DECLARE_3
#undef SIM_DECLARE_CAST
#undef SIM_DECLARE_FAST

float __powf(float x, float y) __THROW;
void __sincosf(float x, float *sine, float *cosine) __THROW;
float __fdividef(float x, float y);
float __saturatef(float x);
int __double2hiint(double x);
int __double2loint(double x);
double __hiloint2double(int high, int low);

SIM_END_EITHER_SIDE
#ifdef __cplusplus
}
#endif

#endif
