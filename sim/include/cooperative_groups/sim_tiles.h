/* thread_block_tile, which is narrow or wide according to its size. */
#ifndef SIM_TILES_H
#define SIM_TILES_H

#include "sim_warp_groups.h"
#include "sim_wide_tiles.h"

namespace __sim
{
template <unsigned Threads, bool FitsWarp = Threads <= 32>
struct tile_of : identity<narrow_tile<Threads>> {
};
template <unsigned Threads>
struct tile_of<Threads, false> : identity<wide_tile<Threads>> {
};
} // namespace __sim

namespace cooperative_groups
{
template <unsigned Threads, class Parent = void> class thread_block_tile;

template <unsigned Threads>
class thread_block_tile<Threads, void> : public __sim::tile_of<Threads>::type
{
    static_assert(Threads > 0 && Threads <= 1024 && !(Threads & (Threads - 1)),
                  "a tile's size must be a power of two, up to 1024");

  public:
    SIM_BUILT_IN thread_block_tile(unsigned meta_rank, unsigned meta_size)
        : __sim::tile_of<Threads>::type(meta_rank, meta_size)
    {
    }
};

template <unsigned Threads, class Parent>
class thread_block_tile : public thread_block_tile<Threads, void>
{
  public:
    SIM_BUILT_IN thread_block_tile(unsigned meta_rank, unsigned meta_size)
        : thread_block_tile<Threads, void>(meta_rank, meta_size)
    {
    }
};

template <unsigned Threads, class Parent>
SIM_BUILT_IN thread_block_tile<Threads, Parent>
tiled_partition(const Parent &parent)
{
    thread_block_tile<Threads>::sim_prepare(parent);
    return thread_block_tile<Threads, Parent>(
        (unsigned)parent.thread_rank() / Threads,
        ((unsigned)parent.size() + Threads - 1) / Threads);
}

SIM_BUILT_IN thread_block_tile<1> this_thread()
{
    return thread_block_tile<1>(__sim::rank_in_block(),
                                __sim::threads_in_block());
}
} // namespace cooperative_groups

#endif
