/* Tiles of several warps. As on a GPU, they meet and trade values through a
 * little shared memory. */
#ifndef SIM_WIDE_TILES_H
#define SIM_WIDE_TILES_H

#include "sim_block_groups.h"

namespace __sim
{
struct tile_memory {
    /* Numbered like a heap: a tile of 512 has 2 or 3, one of 256 has 4 to 7. */
    unsigned arrivals[32];
    unsigned long long from_warp[32];
};

SIM_BUILT_IN tile_memory &shared_tile_memory()
{
    __shared__ tile_memory multi_warp_tiles;
    return multi_warp_tiles;
}

template <unsigned Threads> class wide_tile
{
  public:
    SIM_BUILT_IN wide_tile(unsigned meta_rank, unsigned meta_size)
        : meta_rank_(meta_rank), meta_size_(meta_size)
    {
    }

    static SIM_BUILT_IN void
    sim_prepare(const cooperative_groups::thread_block &block)
    {
        block.sync();
        if (block.thread_rank() < 32)
            shared_tile_memory().arrivals[block.thread_rank()] = 0;
        block.sync();
    }
    template <unsigned Wider>
    static SIM_BUILT_IN void sim_prepare(const wide_tile<Wider> &)
    {
    }

    static SIM_BUILT_IN unsigned thread_rank()
    {
        return rank_in_block() % Threads;
    }
    static constexpr unsigned num_threads()
    {
        return Threads;
    }
    static constexpr unsigned size()
    {
        return Threads;
    }
    SIM_BUILT_IN unsigned meta_group_rank() const
    {
        return meta_rank_;
    }
    SIM_BUILT_IN unsigned meta_group_size() const
    {
        return meta_size_;
    }

    SIM_BUILT_IN void sync() const
    {
        unsigned *const arrivals =
            &shared_tile_memory().arrivals[(1024 + rank_in_block()) / Threads];
        __syncwarp();
        if (sim_lane() == 0) {
            __threadfence_block();
            const unsigned round = atomicAdd(arrivals, 1U) / WARPS;
            while (atomic_load(arrivals, SIM_ATOMIC_REPLACES, SIM_SCOPE_BLOCK) /
                       WARPS ==
                   round)
                continue;
            __threadfence_block();
        }
        __syncwarp();
    }

    /* Combines what the last lanes of the warps from `first` to `end` hold. */
    template <class Value, class Operator>
    SIM_BUILT_IN Value sim_combine_warps(Value value, unsigned first,
                                         unsigned end, Operator combine) const
    {
        unsigned long long *const slots =
            &shared_tile_memory().from_warp[rank_in_block() / Threads * WARPS];
        if (sim_lane() == 31)
            slots[thread_rank() / 32] = to_bits(value);
        sync();
        value = from_bits<Value>(slots[first]);
        for (unsigned warp = first + 1; warp < end; warp++)
            value = combine(value, from_bits<Value>(slots[warp]));
        sync();
        return value;
    }

    template <class Value>
    SIM_BUILT_IN Value shfl(Value value, unsigned rank) const
    {
        value = from_bits<Value>(__shfl_sync(~0U, to_bits(value), (int)rank));
        return sim_combine_warps(value, rank % Threads / 32, 0,
                                 [](Value a, Value) { return a; });
    }
    SIM_BUILT_IN int any(int predicate) const
    {
        return sim_combine_warps(__any_sync(~0U, predicate), 0, WARPS,
                                 [](int a, int b) { return a | b; });
    }
    SIM_BUILT_IN int all(int predicate) const
    {
        return !any(!predicate);
    }

  private:
    enum { WARPS = Threads / 32 };
    unsigned meta_rank_, meta_size_;
};
} // namespace __sim

namespace cooperative_groups
{
/* Older cards need the program to supply the memory. Here it goes unused. */
template <unsigned MaxBlockSize = 1024> struct block_tile_memory {
};

template <unsigned MaxBlockSize>
SIM_BUILT_IN thread_block this_thread_block(block_tile_memory<MaxBlockSize> &)
{
    return thread_block();
}
} // namespace cooperative_groups

#endif
