/* Arithmetic and mathematical functions. Each works in double, on x, y and z,
 * and rounds once; its form for pairs does the same to each half. */

#define SIM_UNARY(single, pair, result)          \
    SIM_WRAPPER SIM_SINGLE single(SIM_SINGLE a)  \
    {                                            \
        const double x = a.sim_value();          \
        return SIM_SINGLE(result, SIM_ROUND_rn); \
    }                                            \
    SIM_WRAPPER SIM_PAIR pair(SIM_PAIR a)        \
    {                                            \
        return {single(a.x), single(a.y)};       \
    }
#define SIM_BINARY(single, pair, result)                      \
    SIM_WRAPPER SIM_SINGLE single(SIM_SINGLE a, SIM_SINGLE b) \
    {                                                         \
        const double x = a.sim_value(), y = b.sim_value();    \
        return SIM_SINGLE(result, SIM_ROUND_rn);              \
    }                                                         \
    SIM_WRAPPER SIM_PAIR pair(SIM_PAIR a, SIM_PAIR b)         \
    {                                                         \
        return {single(a.x, b.x), single(a.y, b.y)};          \
    }
#define SIM_FUSED(suffix, result)                                              \
    SIM_WRAPPER SIM_SINGLE __hfma##suffix(SIM_SINGLE a, SIM_SINGLE b,          \
                                          SIM_SINGLE c)                        \
    {                                                                          \
        const double x =                                                       \
            sim_fma_to_odd(a.sim_value(), b.sim_value(), c.sim_value());       \
        return SIM_SINGLE(result, SIM_ROUND_rn);                               \
    }                                                                          \
    SIM_WRAPPER SIM_PAIR __hfma2##suffix(SIM_PAIR a, SIM_PAIR b, SIM_PAIR c)   \
    {                                                                          \
        return {__hfma##suffix(a.x, b.x, c.x), __hfma##suffix(a.y, b.y, c.y)}; \
    }
#define SIM_SATURATED(x) ((x) >= 1 ? 1 : (x) > 0 ? (x) : 0)
#define SIM_OPERATION(name, fusable, result)                             \
    SIM_WRAPPER SIM_SINGLE name(SIM_SINGLE a, SIM_SINGLE b)              \
    {                                                                    \
        SIM_SINGLE c;                                                    \
        c.sim_bits = fusable(a.sim_bits, b.sim_bits, SIM_FRACTION_BITS); \
        return c;                                                        \
    }                                                                    \
    SIM_WRAPPER SIM_PAIR name##2(SIM_PAIR a, SIM_PAIR b)                 \
    {                                                                    \
        return {name(a.x, b.x), name(a.y, b.y)};                         \
    }                                                                    \
    SIM_BINARY(name##_rn, name##2_rn, result)                            \
    SIM_BINARY(name##_sat, name##2_sat, SIM_SATURATED(result))
/* A number wins over a NaN, except in the _nan forms; -0 is less than +0. */
#define SIM_EXTREME(name, x_wins)                         \
    SIM_BINARY(name, name##2, (x_wins) || y != y ? x : y) \
    SIM_BINARY(name##_nan, name##2_nan, (x_wins) || x != x ? x : y)
#define SIM_FUNCTION(name, result) SIM_UNARY(h##name, h2##name, result)

SIM_OPERATION(__hadd, sim_narrow_add, x + y)
SIM_OPERATION(__hsub, sim_narrow_subtract, x - y)
SIM_OPERATION(__hmul, sim_narrow_multiply, (x * y))
SIM_BINARY(__hdiv, __h2div, x / y)
SIM_FUSED(, x)
SIM_FUSED(_sat, SIM_SATURATED(x))
SIM_FUSED(_relu, x <= 0 ? 0 : x)
SIM_UNARY(__hneg, __hneg2, -x)
SIM_UNARY(__habs, __habs2, fabs(x))
SIM_EXTREME(__hmin, x < y || (x == y && __builtin_signbit(x)))
SIM_EXTREME(__hmax, x > y || (x == y && __builtin_signbit(y)))

SIM_FUNCTION(ceil, ceil(x))
SIM_FUNCTION(floor, floor(x))
SIM_FUNCTION(rint, rint(x))
SIM_FUNCTION(trunc, trunc(x))
SIM_FUNCTION(rcp, 1 / x)
SIM_FUNCTION(sqrt, sqrt(x))
SIM_FUNCTION(rsqrt, 1 / sqrt(x))
SIM_FUNCTION(exp, exp(x))
SIM_FUNCTION(exp2, exp2(x))
SIM_FUNCTION(exp10, exp10(x))
SIM_FUNCTION(log, log(x))
SIM_FUNCTION(log2, log2(x))
SIM_FUNCTION(log10, log10(x))
SIM_FUNCTION(sin, sin(x))
SIM_FUNCTION(cos, cos(x))
SIM_FUNCTION(tanh, tanh(x))
SIM_FUNCTION(tanh_approx, tanh(x))
#undef SIM_UNARY
#undef SIM_BINARY
#undef SIM_FUSED
#undef SIM_SATURATED
#undef SIM_OPERATION
#undef SIM_EXTREME
#undef SIM_FUNCTION

/* a * b + c, where each pair is a complex number. */
SIM_WRAPPER SIM_PAIR __hcmadd(SIM_PAIR a, SIM_PAIR b, SIM_PAIR c)
{
    return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)),
            __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}
