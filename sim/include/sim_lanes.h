/* The arithmetic behind the warp functions. It is compiled into the runtime,
 * where the memory checks do not slow it. */
#ifndef SIM_LANES_H
#define SIM_LANES_H

#include "sim_sides.h"

#ifdef __cplusplus
extern "C" {
#endif
SIM_BEGIN_DEVICE_FUNCTIONS

enum sim_shuffle_kind {
    SIM_SHUFFLE_INDEX,
    SIM_SHUFFLE_UP,
    SIM_SHUFFLE_DOWN,
    SIM_SHUFFLE_XOR
};

enum sim_fold_kind {
    SIM_FOLD_ADD,
    SIM_FOLD_MIN,
    SIM_FOLD_MAX,
    SIM_FOLD_AND,
    SIM_FOLD_OR,
    SIM_FOLD_XOR
};

/* A lane whose source would lie outside its segment reads itself. */
unsigned sim_shuffle_source(enum sim_shuffle_kind kind, unsigned lane,
                            unsigned operand, unsigned width)
    __attribute__((pure));
unsigned sim_lanes_with(unsigned lanes, const unsigned long long all_bits[32],
                        unsigned long long wanted) __attribute__((pure));
long long sim_fold_lanes(unsigned lanes, const unsigned long long all_bits[32],
                         enum sim_fold_kind kind) __attribute__((pure));
/* Between lane numbers and ranks, which count only the lanes in a group. */
unsigned sim_lane_of_rank(unsigned group, unsigned rank) __attribute__((pure));
unsigned sim_ranks_of_lanes(unsigned group, unsigned lanes)
    __attribute__((pure));

SIM_END_DEVICE_FUNCTIONS
#ifdef __cplusplus
}
#endif

#endif
