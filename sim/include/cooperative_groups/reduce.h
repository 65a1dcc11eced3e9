/* Reductions across a tile or a coalesced group. */
#ifndef SIM_COOPERATIVE_GROUPS_REDUCE_H
#define SIM_COOPERATIVE_GROUPS_REDUCE_H

#include "scan.h"

namespace cooperative_groups
{
template <unsigned Threads, class Value, class Operator>
SIM_BUILT_IN Value reduce(const __sim::narrow_tile<Threads> &tile, Value value,
                          Operator combine)
{
    for (unsigned flipped = Threads / 2; flipped > 0; flipped /= 2)
        value = combine(value, tile.shfl_xor(value, flipped));
    return value;
}

template <unsigned Threads, class Value, class Operator>
SIM_BUILT_IN Value reduce(const __sim::wide_tile<Threads> &tile, Value value,
                          Operator combine)
{
    return tile.sim_combine_warps(
        reduce(tiled_partition<32>(tile), value, combine), 0, Threads / 32,
        combine);
}

template <class Value, class Operator>
SIM_BUILT_IN Value reduce(const coalesced_group &group, Value value,
                          Operator combine)
{
    return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}
} // namespace cooperative_groups

#endif
