/* Rounding to half precision and bfloat16. */
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#include "sim_float.h"
#include "sim_narrow/rounding.h"

enum {
    SIGN = 0x8000,
    NOT_A_NUMBER = 0x7fff,
    DOUBLE_FRACTION_BITS = 52,
    DOUBLE_BIAS = 1023
};

union double_bits {
    double value;
    uint64_t bits;
};

static int bias_of(int fraction_bits)
{
    return (1 << (14 - fraction_bits)) - 1;
}
static unsigned infinity_of(int fraction_bits)
{
    return NOT_A_NUMBER >> fraction_bits << fraction_bits;
}

static double power_of_two(int exponent)
{
    uint64_t biased = (uint64_t)exponent + DOUBLE_BIAS;
    return (union double_bits){.bits = biased << DOUBLE_FRACTION_BITS}.value;
}

float sim_widen(unsigned short bits, int fraction_bits)
{
    /* A bfloat16 is the upper half of a float. */
    if (bias_of(fraction_bits) == FLT_MAX_EXP - 1)
        return __uint_as_float((unsigned)bits << 16);
    unsigned magnitude = bits & ~SIGN;
    if (magnitude > infinity_of(fraction_bits))
        return __uint_as_float(0x7fffffff);
    float value = INFINITY;
    if (magnitude < infinity_of(fraction_bits)) {
        /* Subnormals share the scale of the least normal numbers. */
        int exponent = (int)magnitude >> fraction_bits;
        exponent += exponent == 0;
        unsigned significand =
            magnitude - ((unsigned)(exponent - 1) << fraction_bits);
        value = (float)(significand *
                        power_of_two(exponent - bias_of(fraction_bits) -
                                     fraction_bits));
    }
    return bits & SIGN ? -value : value;
}

unsigned short sim_narrow(double value, int fraction_bits,
                          enum sim_rounding rounding)
{
    if (isnan(value))
        return NOT_A_NUMBER;
    unsigned sign = signbit(value) ? SIGN : 0,
             infinity = infinity_of(fraction_bits);
    bool outwards = rounding == (sign ? SIM_ROUND_rd : SIM_ROUND_ru);
    union double_bits magnitude = {fabs(value)};
    int bias = bias_of(fraction_bits);
    int exponent = (int)(magnitude.bits >> DOUBLE_FRACTION_BITS) - DOUBLE_BIAS;
    if (exponent > bias) {
        bool overflows = isinf(value) || outwards || rounding == SIM_ROUND_rn;
        return (unsigned short)(sign | (overflows ? infinity : infinity - 1));
    }
    if (exponent < 1 - bias)
        exponent = 1 - bias;

    double units = magnitude.value * power_of_two(fraction_bits - exponent);
    unsigned whole = (unsigned)units;
    double rest = units - whole;
    if (rounding == SIM_ROUND_rn)
        whole += rest > 0.5 || (rest == 0.5 && whole % 2);
    else
        whole += outwards && rest > 0;
    /* The leading bit, and any carry from rounding, add to the exponent. */
    return (unsigned short)(sign | (((unsigned)(exponent + bias - 1)
                                     << fraction_bits) +
                                    whole));
}

static double to_odd(double nearest, double error)
{
    if (!isfinite(nearest) || error == 0 ||
        (union double_bits){nearest}.bits % 2)
        return nearest;
    return nextafter(nearest, copysign(INFINITY, error));
}

double sim_integer_to_odd(__int128_t value)
{
    double nearest = (double)value;
    return to_odd(nearest, (double)(value - (__int128_t)nearest));
}

double sim_fma_to_odd(float a, float b, float c)
{
    /* The product is exact, and Knuth's two-sum recovers what the sum lost. */
    double product = (double)a * b, sum = product + c;
    double from_c = sum - product;
    return to_odd(sum, (product - (sum - from_c)) + (c - from_c));
}

/* A double has room enough that rounding twice does no harm. */
#define OPERATION(name, symbol)                                          \
    unsigned short sim_narrow_##name(unsigned short a, unsigned short b, \
                                     int fraction_bits)                  \
    {                                                                    \
        double x = sim_widen(a, fraction_bits),                          \
               y = sim_widen(b, fraction_bits);                          \
        return sim_narrow(x symbol y, fraction_bits, SIM_ROUND_rn);      \
    }
OPERATION(multiply, *)
OPERATION(add, +)
OPERATION(subtract, -)

unsigned short sim_narrow_fused(unsigned short a, unsigned short b,
                                unsigned short c, int fraction_bits)
{
    return sim_narrow(sim_fma_to_odd(sim_widen(a, fraction_bits),
                                     sim_widen(b, fraction_bits),
                                     sim_widen(c, fraction_bits)),
                      fraction_bits, SIM_ROUND_rn);
}
