/* Scans across a tile or a coalesced group. */
#ifndef SIM_COOPERATIVE_GROUPS_SCAN_H
#define SIM_COOPERATIVE_GROUPS_SCAN_H

#include "../cooperative_groups.h"
#include "sim_operators.h"

namespace cooperative_groups
{
template <class Group, class Value, class Operator = plus<Value>>
SIM_BUILT_IN Value inclusive_scan(const Group &group, Value value,
                                  Operator combine = Operator())
{
    for (unsigned distance = 1; distance < group.size(); distance *= 2) {
        const Value earlier = group.shfl_up(value, distance);
        if (group.thread_rank() >= distance)
            value = combine(value, earlier);
    }
    return value;
}

template <class Group, class Value, class Operator = plus<Value>>
SIM_BUILT_IN Value exclusive_scan(const Group &group, Value value,
                                  Operator combine = Operator())
{
    const Value earlier =
        group.shfl_up(inclusive_scan(group, value, combine), 1);
    return group.thread_rank() ? earlier : Value();
}

template <unsigned Threads, class Parent, class Value,
          class Operator = plus<Value>>
SIM_BUILT_IN typename ::std::enable_if<(Threads > 32), Value>::type
inclusive_scan(const thread_block_tile<Threads, Parent> &tile, Value value,
               Operator combine = Operator())
{
    const unsigned warp = tile.thread_rank() / 32;
    value = inclusive_scan(tiled_partition<32>(tile), value, combine);
    const Value earlier = tile.sim_combine_warps(value, 0, warp, combine);
    return warp ? combine(value, earlier) : value;
}

template <unsigned Threads, class Parent, class Value,
          class Operator = plus<Value>>
SIM_BUILT_IN typename ::std::enable_if<(Threads > 32), Value>::type
exclusive_scan(const thread_block_tile<Threads, Parent> &tile, Value value,
               Operator combine = Operator())
{
    const thread_block_tile<32> warp = tiled_partition<32>(tile);
    const unsigned rank = warp.meta_group_rank();
    value = inclusive_scan(tile, value, combine);
    const Value from_warp =
        tile.sim_combine_warps(value, rank ? rank - 1 : 0, 0, combine);
    const Value from_lane = warp.shfl_up(value, 1);
    return warp.thread_rank() ? from_lane : rank ? from_warp : Value();
}
} // namespace cooperative_groups

#endif
