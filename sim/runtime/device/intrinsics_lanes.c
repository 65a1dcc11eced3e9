/* Which lane a shuffle reads, and what votes and reductions come to. */
#include "sim_lanes.h"

unsigned sim_shuffle_source(enum sim_shuffle_kind kind, unsigned lane,
                            unsigned operand, unsigned width)
{
    unsigned first = lane & ~(width - 1), end = first + width;
    /* The hardware looks at five bits, so a distance of 33 is one of 1. */
    operand %= 32;
    switch (kind) {
    case SIM_SHUFFLE_UP:
        return lane >= first + operand ? lane - operand : lane;
    case SIM_SHUFFLE_DOWN:
        return lane + operand < end ? lane + operand : lane;
    case SIM_SHUFFLE_XOR:
        /* Earlier segments are within reach, and later ones are not. */
        return (lane ^ operand) < end ? lane ^ operand : lane;
    default:
        return first + (operand & (width - 1));
    }
}

unsigned sim_lanes_with(unsigned lanes, const unsigned long long all_bits[32],
                        unsigned long long wanted)
{
    unsigned found = 0;
    for (; lanes; lanes &= lanes - 1)
        if (all_bits[__builtin_ctz(lanes)] == wanted)
            found |= lanes & -lanes;
    return found;
}

static long long combine(enum sim_fold_kind kind, long long a, long long b)
{
    switch (kind) {
    case SIM_FOLD_MIN:
        return a < b ? a : b;
    case SIM_FOLD_MAX:
        return a > b ? a : b;
    case SIM_FOLD_AND:
        return a & b;
    case SIM_FOLD_OR:
        return a | b;
    case SIM_FOLD_XOR:
        return a ^ b;
    default:
        return a + b;
    }
}

long long sim_fold_lanes(unsigned lanes, const unsigned long long all_bits[32],
                         enum sim_fold_kind kind)
{
    if (!lanes)
        return 0;
    long long result = (long long)all_bits[__builtin_ctz(lanes)];
    while (lanes &= lanes - 1)
        result =
            combine(kind, result, (long long)all_bits[__builtin_ctz(lanes)]);
    return result;
}

unsigned sim_lane_of_rank(unsigned group, unsigned rank)
{
    while (rank-- && (group & (group - 1)))
        group &= group - 1;
    return (unsigned)__builtin_ctz(group);
}

unsigned sim_ranks_of_lanes(unsigned group, unsigned lanes)
{
    unsigned ranks = 0;
    for (unsigned rank = 0; group; group &= group - 1, rank++)
        if (lanes & group & -group)
            ranks |= 1U << rank;
    return ranks;
}
