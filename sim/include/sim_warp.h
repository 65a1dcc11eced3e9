/* Warp functions: shuffles, votes, matches and reductions. */
#ifndef SIM_WARP_H
#define SIM_WARP_H

#include "sim_abi.h"
#include "sim_bits.h"
#include "sim_lanes.h"

namespace __sim
{
template <class Value>
SIM_BUILT_IN Value shuffle(const char *function, sim_shuffle_kind kind,
                           unsigned mask, Value value, unsigned operand,
                           int width)
{
    if (width < 1 || width > 32 || (width & (width - 1)))
        sim_unsupported("shuffle whose width is not 1, 2, 4, 8, 16 or 32");
    const unsigned source =
        sim_shuffle_source(kind, sim_lane(), operand, (unsigned)width);
    return from_bits<Value>(sim_warp_shuffle(
        function, mask, to_bits(value), source, kind == SIM_SHUFFLE_INDEX));
}

/* The lanes that offered `wanted`, and in `present` all that took part. */
SIM_BUILT_IN unsigned lanes_with(const char *function, unsigned mask,
                                 unsigned long long offered,
                                 unsigned long long wanted,
                                 unsigned *present = nullptr)
{
    unsigned long long all_bits[32];
    const unsigned lanes = sim_warp_exchange(function, mask, offered, all_bits);
    if (present)
        *present = lanes;
    return sim_lanes_with(lanes, all_bits, wanted);
}

SIM_BUILT_IN unsigned match_all(unsigned mask, unsigned long long bits,
                                int *predicate)
{
    unsigned present;
    const bool same =
        lanes_with("__match_all_sync", mask, bits, bits, &present) == present;
    *predicate = same;
    return same ? present : 0;
}

/* Values travel as 64-bit numbers, so that signed and unsigned order alike. */
SIM_BUILT_IN long long fold(const char *function, sim_fold_kind kind,
                            unsigned mask, long long value)
{
    sim_needs_architecture(800);
    unsigned long long all_bits[32];
    const unsigned lanes =
        sim_warp_exchange(function, mask, (unsigned long long)value, all_bits);
    return sim_fold_lanes(lanes, all_bits, kind);
}
} // namespace __sim

/* Overloads and not templates, so that a char or a bool travels as an int. */
#define SIM_SHUFFLE(name, kind, type, operand_type)                         \
    SIM_BUILT_IN type name(unsigned mask, type value, operand_type operand, \
                           int width = 32)                                  \
    {                                                                       \
        return __sim::shuffle(#name, kind, mask, value, (unsigned)operand,  \
                              width);                                       \
    }
#define SIM_SHUFFLES(type)                                          \
    SIM_SHUFFLE(__shfl_sync, SIM_SHUFFLE_INDEX, type, int)          \
    SIM_SHUFFLE(__shfl_up_sync, SIM_SHUFFLE_UP, type, unsigned)     \
    SIM_SHUFFLE(__shfl_down_sync, SIM_SHUFFLE_DOWN, type, unsigned) \
    SIM_SHUFFLE(__shfl_xor_sync, SIM_SHUFFLE_XOR, type, int)
#define SIM_WARP_FUNCTIONS(type)                                         \
    SIM_SHUFFLES(type)                                                   \
    SIM_BUILT_IN unsigned __match_any_sync(unsigned mask, type value)    \
    {                                                                    \
        const unsigned long long bits = __sim::to_bits(value);           \
        return __sim::lanes_with("__match_any_sync", mask, bits, bits);  \
    }                                                                    \
    SIM_BUILT_IN unsigned __match_all_sync(unsigned mask, type value,    \
                                           int *predicate)               \
    {                                                                    \
        return __sim::match_all(mask, __sim::to_bits(value), predicate); \
    }
#define SIM_REDUCTION(name, kind, type)                     \
    SIM_BUILT_IN type name(unsigned mask, type value)       \
    {                                                       \
        return (type)__sim::fold(#name, kind, mask, value); \
    }

SIM_WARP_FUNCTIONS(int)
SIM_WARP_FUNCTIONS(unsigned)
SIM_WARP_FUNCTIONS(long)
SIM_WARP_FUNCTIONS(unsigned long)
SIM_WARP_FUNCTIONS(long long)
SIM_WARP_FUNCTIONS(unsigned long long)
SIM_WARP_FUNCTIONS(float)
SIM_WARP_FUNCTIONS(double)
SIM_REDUCTION(__reduce_add_sync, SIM_FOLD_ADD, int)
SIM_REDUCTION(__reduce_min_sync, SIM_FOLD_MIN, int)
SIM_REDUCTION(__reduce_max_sync, SIM_FOLD_MAX, int)
SIM_REDUCTION(__reduce_add_sync, SIM_FOLD_ADD, unsigned)
SIM_REDUCTION(__reduce_min_sync, SIM_FOLD_MIN, unsigned)
SIM_REDUCTION(__reduce_max_sync, SIM_FOLD_MAX, unsigned)
SIM_REDUCTION(__reduce_and_sync, SIM_FOLD_AND, unsigned)
SIM_REDUCTION(__reduce_or_sync, SIM_FOLD_OR, unsigned)
SIM_REDUCTION(__reduce_xor_sync, SIM_FOLD_XOR, unsigned)
#undef SIM_WARP_FUNCTIONS
#undef SIM_REDUCTION

SIM_BUILT_IN unsigned __activemask(void)
{
    return sim_active_mask();
}

SIM_BUILT_IN unsigned __ballot_sync(unsigned mask, int predicate)
{
    return __sim::lanes_with("__ballot_sync", mask, predicate != 0, true);
}

SIM_BUILT_IN int __any_sync(unsigned mask, int predicate)
{
    return __sim::lanes_with("__any_sync", mask, predicate != 0, true) != 0;
}

SIM_BUILT_IN int __all_sync(unsigned mask, int predicate)
{
    return __sim::lanes_with("__all_sync", mask, predicate != 0, false) == 0;
}

SIM_BUILT_IN int __uni_sync(unsigned mask, int predicate)
{
    return __sim::lanes_with("__uni_sync", mask, predicate != 0, !predicate) ==
           0;
}

#endif
