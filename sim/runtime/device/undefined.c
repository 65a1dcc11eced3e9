/* Arithmetic that C++ leaves undefined, where a GPU and a CPU differ. These
 * give an H100's answers; see sim/lower/arithmetic.c. */
#include <math.h>

#include "device/access.h"
#include "sim_float.h"

#define PLACE const struct sim_site *site, const struct path *caller
#define COLD static __attribute__((noinline, cold))

COLD void warn_of_shift(uint32_t distance, unsigned bits, PLACE)
{
    if (!sim_warn(path_to(site, caller),
                  "a shift of a %u-bit number by %d is undefined", bits,
                  (int)distance))
        return;
    sim_note_thread();
    sim_note(
        "Here, as on a GPU, every bit is shifted out. A CPU would shift by "
        "%u.",
        distance % bits);
}

COLD void report_division(PLACE)
{
    const void *code = path_to(site, caller);
    if (!sim_checks_on() || !sim_is_first_report_at(code))
        return;
    sim_error(code, "integer division by zero");
    sim_note_thread();
    sim_note(
        "The thread goes on, as on a GPU, with every bit of the result set.");
}

COLD void warn_of_overflow(PLACE)
{
    if (sim_warn(
            path_to(site, caller),
            "dividing the least integer by -1 is undefined; a GPU gives it "
            "back unchanged"))
        sim_note_thread();
}

/* A GPU divides in 32 bits if both operands fit. */
#define BY_ZERO(a) ((uint64_t)(a) >> 32 ? UINT64_MAX : UINT32_MAX)

/* A GPU looks at 32 bits of the distance, whatever its type. */
#define SHIFT(name, bits, type, symbol, beyond)  \
    type sim_##name##bits(type a, type b, PLACE) \
    {                                            \
        if (!RARELY((uint32_t)b >= (bits)))      \
            return a symbol(uint32_t) b;         \
        warn_of_shift(b, bits, site, caller);    \
        return beyond;                           \
    }
#define DIVISION(name, bits, type, symbol, is_signed, for_least) \
    type sim_##name##bits(type a, type b, PLACE)                 \
    {                                                            \
        if (RARELY(b == 0)) {                                    \
            report_division(site, caller);                       \
            return (type)BY_ZERO(a);                             \
        }                                                        \
        if (!RARELY((is_signed) && b == (type) - 1 &&            \
                    a == (type)INT##bits##_MIN))                 \
            return a symbol b;                                   \
        warn_of_overflow(site, caller);                          \
        return for_least;                                        \
    }
#define INTEGERS(bits)                                \
    SHIFT(shl, bits, uint##bits##_t, <<, 0)           \
    SHIFT(lshr, bits, uint##bits##_t, >>, 0)          \
    SHIFT(ashr, bits, int##bits##_t, >>, -(a < 0))    \
    DIVISION(sdiv, bits, int##bits##_t, /, true, a)   \
    DIVISION(srem, bits, int##bits##_t, %, true, 0)   \
    DIVISION(udiv, bits, uint##bits##_t, /, false, 0) \
    DIVISION(urem, bits, uint##bits##_t, %, false, 0)

INTEGERS(32)
INTEGERS(64)

COLD void warn_of_cast(double value, bool is_signed, uint64_t result, PLACE)
{
    if (!sim_warn(
            path_to(site, caller),
            "%g does not fit in %s integer, so this conversion is undefined",
            value, is_signed ? "a signed" : "an unsigned"))
        return;
    sim_note_thread();
    sim_note("Here, as on a GPU, it gives %s. A CPU would give something else.",
             sim_phrase(is_signed ? "%lld" : "%llu", (long long)result).text);
}

/* `below` and `above` are the nearest values that do not fit. */
#define CAST(real, name, type, below, above, on_gpu)                        \
    type sim_##real##_to_##name(real value, PLACE)                          \
    {                                                                       \
        if (!RARELY(!(value > (below) && value < (above))))                 \
            return (type)value;                                             \
        type result = on_gpu(value);                                        \
        bool is_signed = (below) < -1;                                      \
        if (!is_signed || !(value < 0))                                     \
            warn_of_cast(value, is_signed, (uint64_t)result, site, caller); \
        return result;                                                      \
    }
#define CASTS(real)                                                \
    CAST(real, int32, int32_t, -0x1p31, 0x1p31, __##real##2int_rz) \
    CAST(real, uint32, uint32_t, -1, 0x1p32, __##real##2uint_rz)   \
    CAST(real, int64, int64_t, -0x1p63, 0x1p63, __##real##2ll_rz)  \
    CAST(real, uint64, uint64_t, -1, 0x1p64, __##real##2ull_rz)

CASTS(float)
CASTS(double)

/* A number wins over a NaN, and -0 is less than +0. */
#define EXTREMES(real, f)                                                      \
    real sim_fmin##f(real a, real b)                                           \
    {                                                                          \
        return a < b || (isnan(b) && !isnan(a)) || (a == b && signbit(a)) ? a  \
                                                                          : b; \
    }                                                                          \
    real sim_fmax##f(real a, real b)                                           \
    {                                                                          \
        return a > b || (isnan(b) && !isnan(a)) || (a == b && signbit(b)) ? a  \
                                                                          : b; \
    }                                                                          \
    long long sim_llround##f(real value)                                       \
    {                                                                          \
        return __##real##2ll_rz(round##f(value));                              \
    }

EXTREMES(float, f)
EXTREMES(double, )

/* A shuffle's junk keeps its bits, so that its use can be reported. */
float sim_settle(float nan)
{
    return __float_as_uint(nan) == (uint32_t)SIM_JUNK
               ? nan
               : __uint_as_float(INT32_MAX);
}

float sim_flush(float value)
{
    return fpclassify(value) == FP_SUBNORMAL ? copysignf(0, value) : value;
}
