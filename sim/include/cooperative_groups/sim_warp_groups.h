/* Groups within a warp: tiles and coalesced groups. Each is a set of lanes,
 * which it numbers from 0 by rank. */
#ifndef SIM_WARP_GROUPS_H
#define SIM_WARP_GROUPS_H

#include "sim_block_groups.h"

namespace __sim
{
/* Shuffles a value of any size, eight bytes at a time. */
template <class Value>
SIM_BUILT_IN Value shuffle_whole(const char *function, unsigned lanes,
                                 Value value, unsigned source,
                                 bool is_broadcast)
{
    unsigned long long words[(sizeof value + 7) / 8] = {};
    __builtin_memcpy(words, (const void *)&value, sizeof value);
    for (unsigned long long &word : words)
        word = sim_warp_shuffle(function, lanes, word, source, is_broadcast);
    __builtin_memcpy((void *)&value, words, sizeof value);
    return value;
}

/* The caller's run of `threads` ranks, out of these lanes. */
SIM_BUILT_IN unsigned tile_among(unsigned lanes, unsigned threads)
{
    if (threads < 1 || threads > 32 || (threads & (threads - 1)))
        sim_unsupported("tile whose size is not 1, 2, 4, 8, 16 or 32");
    const unsigned first = rank_among(lanes) / threads * threads;
    return lanes & (~0U << sim_lane_of_rank(lanes, first)) &
           (~0U >> (31 - sim_lane_of_rank(lanes, first + threads - 1)));
}

class lane_group : public cooperative_groups::thread_group
{
  public:
    SIM_BUILT_IN lane_group(unsigned lanes, unsigned meta_rank,
                            unsigned meta_size)
        : thread_group(SIM_LANES, lanes), meta_rank_(meta_rank),
          meta_size_(meta_size)
    {
    }

    SIM_BUILT_IN unsigned thread_rank() const
    {
        return rank_among(sim_lanes());
    }
    SIM_BUILT_IN unsigned num_threads() const
    {
        return (unsigned)__popc(sim_lanes());
    }
    SIM_BUILT_IN unsigned size() const
    {
        return num_threads();
    }
    SIM_BUILT_IN unsigned meta_group_rank() const
    {
        return meta_rank_;
    }
    SIM_BUILT_IN unsigned meta_group_size() const
    {
        return meta_size_;
    }

    template <class Value>
    SIM_BUILT_IN Value shfl(Value value, unsigned rank) const
    {
        return read_rank("shfl", value, rank % num_threads(), true);
    }
    template <class Value>
    SIM_BUILT_IN Value shfl_up(Value value, unsigned distance) const
    {
        return read_rank("shfl_up", value, thread_rank() - distance);
    }
    template <class Value>
    SIM_BUILT_IN Value shfl_down(Value value, unsigned distance) const
    {
        return read_rank("shfl_down", value, thread_rank() + distance);
    }

    SIM_BUILT_IN int any(int predicate) const
    {
        return __any_sync(sim_lanes(), predicate);
    }
    SIM_BUILT_IN int all(int predicate) const
    {
        return __all_sync(sim_lanes(), predicate);
    }
    SIM_BUILT_IN unsigned ballot(int predicate) const
    {
        return ranks_of(__ballot_sync(sim_lanes(), predicate));
    }
    template <class Value> SIM_BUILT_IN unsigned match_any(Value value) const
    {
        return ranks_of(__match_any_sync(sim_lanes(), value));
    }
    template <class Value>
    SIM_BUILT_IN unsigned match_all(Value value, int &predicate) const
    {
        return ranks_of(__match_all_sync(sim_lanes(), value, &predicate));
    }

  private:
    SIM_BUILT_IN unsigned ranks_of(unsigned lanes) const
    {
        return sim_ranks_of_lanes(sim_lanes(), lanes);
    }

    /* A rank outside the group gives the caller its own value back. */
    template <class Value>
    SIM_BUILT_IN Value read_rank(const char *function, Value value,
                                 unsigned rank, bool is_broadcast = false) const
    {
        const unsigned source = rank < num_threads()
                                    ? sim_lane_of_rank(sim_lanes(), rank)
                                    : sim_lane();
        return shuffle_whole(function, sim_lanes(), value, source,
                             is_broadcast);
    }

    unsigned meta_rank_, meta_size_;
};

template <unsigned Threads> class narrow_tile : public lane_group
{
  public:
    SIM_BUILT_IN narrow_tile(unsigned meta_rank, unsigned meta_size)
        : lane_group(~0U >> (32 - Threads) << (sim_lane() & ~(Threads - 1)),
                     meta_rank, meta_size)
    {
    }

    template <class Parent> static SIM_BUILT_IN void sim_prepare(const Parent &)
    {
    }

    static SIM_BUILT_IN unsigned thread_rank()
    {
        return sim_lane() % Threads;
    }
    static constexpr unsigned num_threads()
    {
        return Threads;
    }
    static constexpr unsigned size()
    {
        return Threads;
    }

    template <class Value> SIM_BUILT_IN Value shfl(Value value, int rank) const
    {
        return shuffle("shfl", SIM_SHUFFLE_INDEX, value, (unsigned)rank);
    }
    template <class Value>
    SIM_BUILT_IN Value shfl_up(Value value, unsigned distance) const
    {
        return shuffle("shfl_up", SIM_SHUFFLE_UP, value, distance);
    }
    template <class Value>
    SIM_BUILT_IN Value shfl_down(Value value, unsigned distance) const
    {
        return shuffle("shfl_down", SIM_SHUFFLE_DOWN, value, distance);
    }
    template <class Value>
    SIM_BUILT_IN Value shfl_xor(Value value, unsigned flipped) const
    {
        return shuffle("shfl_xor", SIM_SHUFFLE_XOR, value, flipped);
    }

  private:
    template <class Value>
    SIM_BUILT_IN Value shuffle(const char *function, sim_shuffle_kind kind,
                               Value value, unsigned operand) const
    {
        return shuffle_whole(
            function, sim_lanes(), value,
            sim_shuffle_source(kind, sim_lane(), operand, Threads),
            kind == SIM_SHUFFLE_INDEX);
    }
};
} // namespace __sim

namespace cooperative_groups
{
class coalesced_group : public __sim::lane_group
{
  public:
    SIM_BUILT_IN explicit coalesced_group(unsigned lanes,
                                          unsigned meta_rank = 0,
                                          unsigned meta_size = 1)
        : lane_group(lanes, meta_rank, meta_size)
    {
    }
};

SIM_BUILT_IN thread_group tiled_partition(const thread_group &parent,
                                          unsigned threads)
{
    return thread_group(thread_group::SIM_LANES,
                        __sim::tile_among(parent.sim_lanes(), threads));
}

SIM_BUILT_IN coalesced_group tiled_partition(const coalesced_group &parent,
                                             unsigned threads)
{
    const unsigned lanes = __sim::tile_among(parent.sim_lanes(), threads);
    return coalesced_group(lanes, parent.thread_rank() / threads,
                           (parent.size() + threads - 1) / threads);
}

template <class Label>
SIM_BUILT_IN coalesced_group labeled_partition(const __sim::lane_group &parent,
                                               Label label)
{
    const unsigned all = parent.sim_lanes();
    const unsigned lanes = __match_any_sync(all, (unsigned long long)label);
    const unsigned leaders = __ballot_sync(all, __sim::rank_among(lanes) == 0);
    return coalesced_group(lanes,
                           (unsigned)__popc(leaders & ((lanes & -lanes) - 1)),
                           (unsigned)__popc(leaders));
}

SIM_BUILT_IN coalesced_group binary_partition(const __sim::lane_group &parent,
                                              bool predicate)
{
    const unsigned all = parent.sim_lanes(),
                   ayes = __ballot_sync(all, predicate);
    if (ayes == 0 || ayes == all)
        return coalesced_group(all);
    return coalesced_group(predicate ? ayes : all & ~ayes, predicate, 2);
}

SIM_BUILT_IN coalesced_group coalesced_threads()
{
    return coalesced_group(__activemask());
}
} // namespace cooperative_groups

#endif
