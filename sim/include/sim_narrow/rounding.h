/* Conversions to and from 16-bit floats, whose format is told by the number of
 * fraction bits. They need no such type in the host's compiler. */
#ifndef SIM_NARROW_ROUNDING_H
#define SIM_NARROW_ROUNDING_H

#include "../sim_sides.h"

#ifdef __cplusplus
extern "C" {
#endif
SIM_BEGIN_EITHER_SIDE

/* Named after the suffixes of CUDA's functions. */
enum sim_rounding { SIM_ROUND_rn, SIM_ROUND_rz, SIM_ROUND_ru, SIM_ROUND_rd };

float sim_widen(unsigned short bits, int fraction_bits) __attribute__((const));
unsigned short sim_narrow(double value, int fraction_bits,
                          enum sim_rounding rounding) __attribute__((const));
/* These round to odd: an inexact result has its last bit set, so that a second
 * rounding, to fewer bits, comes out as if it were the only one. */
double sim_integer_to_odd(__int128_t value) __attribute__((const));
double sim_fma_to_odd(float a, float b, float c) __attribute__((const));

/* On a GPU, sim/lower/ fuses a product from the first with the next two. */
#define SIM_DECLARE(name)                                                      \
    unsigned short name(unsigned short a, unsigned short b, int fraction_bits) \
        __attribute__((const));
SIM_DECLARE(sim_narrow_multiply)
SIM_DECLARE(sim_narrow_add)
SIM_DECLARE(sim_narrow_subtract)
#undef SIM_DECLARE

SIM_END_EITHER_SIDE
#ifdef __cplusplus
}
#endif

#endif
