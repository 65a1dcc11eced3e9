/* The groups that a launch makes, and a class that stands for any group. */
#ifndef SIM_BLOCK_GROUPS_H
#define SIM_BLOCK_GROUPS_H

#include "../device_functions.h"
#include "../device_launch_parameters.h"

namespace __sim
{
SIM_BUILT_IN unsigned rank_in_block()
{
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

SIM_BUILT_IN unsigned threads_in_block()
{
    return blockDim.x * blockDim.y * blockDim.z;
}

SIM_BUILT_IN unsigned long long rank_of_block()
{
    return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x +
           blockIdx.x;
}

SIM_BUILT_IN unsigned long long blocks_in_grid()
{
    return 1ULL * gridDim.x * gridDim.y * gridDim.z;
}

SIM_BUILT_IN unsigned rank_among(unsigned lanes)
{
    return (unsigned)__popc(lanes & ((1U << sim_lane()) - 1));
}
} // namespace __sim

namespace cooperative_groups
{
class thread_group
{
  public:
    enum sim_kind { SIM_LANES, SIM_BLOCK, SIM_GRID };

    SIM_BUILT_IN explicit thread_group(sim_kind kind, unsigned lanes = 0)
        : kind_(kind), lanes_(lanes)
    {
    }

    SIM_BUILT_IN void sync() const
    {
        if (kind_ == SIM_LANES)
            __syncwarp(lanes_);
        else if (kind_ == SIM_BLOCK)
            __syncthreads();
        else
            sim_grid_barrier();
    }
    SIM_BUILT_IN unsigned long long num_threads() const
    {
        if (kind_ == SIM_LANES)
            return (unsigned)__popc(lanes_);
        return __sim::threads_in_block() *
               (kind_ == SIM_GRID ? __sim::blocks_in_grid() : 1);
    }
    SIM_BUILT_IN unsigned long long thread_rank() const
    {
        if (kind_ == SIM_LANES)
            return __sim::rank_among(lanes_);
        return __sim::rank_in_block() +
               (kind_ == SIM_GRID
                    ? __sim::rank_of_block() * __sim::threads_in_block()
                    : 0);
    }
    SIM_BUILT_IN unsigned long long size() const
    {
        return num_threads();
    }

    /* The group's members within the caller's warp. */
    SIM_BUILT_IN unsigned sim_lanes() const
    {
        if (kind_ == SIM_LANES)
            return lanes_;
        const unsigned rest =
            __sim::threads_in_block() - __sim::rank_in_block() / 32 * 32;
        return rest < 32 ? (1U << rest) - 1 : ~0U;
    }

  private:
    sim_kind kind_;
    unsigned lanes_;
};

class thread_block : public thread_group
{
  public:
    struct arrival_token {
    };

    SIM_BUILT_IN thread_block() : thread_group(SIM_BLOCK) {}

    static SIM_BUILT_IN void sync()
    {
        __syncthreads();
    }
    static SIM_BUILT_IN unsigned thread_rank()
    {
        return __sim::rank_in_block();
    }
    static SIM_BUILT_IN unsigned num_threads()
    {
        return __sim::threads_in_block();
    }
    static SIM_BUILT_IN unsigned size()
    {
        return num_threads();
    }
    static SIM_BUILT_IN dim3 group_index()
    {
        return dim3(blockIdx.x, blockIdx.y, blockIdx.z);
    }
    static SIM_BUILT_IN dim3 thread_index()
    {
        return dim3(threadIdx.x, threadIdx.y, threadIdx.z);
    }
    static SIM_BUILT_IN dim3 dim_threads()
    {
        return blockDim;
    }
    static SIM_BUILT_IN dim3 group_dim()
    {
        return blockDim;
    }

    /* The whole barrier falls at the wait, which is one order that CUDA allows.
     */
    SIM_BUILT_IN arrival_token barrier_arrive() const
    {
        return arrival_token();
    }
    SIM_BUILT_IN void barrier_wait(arrival_token &&) const
    {
        sync();
    }
};

class grid_group : public thread_group
{
  public:
    struct arrival_token {
    };

    SIM_BUILT_IN grid_group() : thread_group(SIM_GRID) {}

    SIM_BUILT_IN bool is_valid() const
    {
        return sim_grid_can_wait();
    }
    SIM_BUILT_IN void sync() const
    {
        sim_grid_barrier();
    }
    static SIM_BUILT_IN unsigned long long thread_rank()
    {
        return block_rank() * __sim::threads_in_block() +
               __sim::rank_in_block();
    }
    static SIM_BUILT_IN unsigned long long num_threads()
    {
        return num_blocks() * __sim::threads_in_block();
    }
    static SIM_BUILT_IN unsigned long long size()
    {
        return num_threads();
    }
    static SIM_BUILT_IN unsigned long long block_rank()
    {
        return __sim::rank_of_block();
    }
    static SIM_BUILT_IN unsigned long long num_blocks()
    {
        return __sim::blocks_in_grid();
    }
    static SIM_BUILT_IN dim3 block_index()
    {
        return thread_block::group_index();
    }
    static SIM_BUILT_IN dim3 dim_blocks()
    {
        return gridDim;
    }
    static SIM_BUILT_IN dim3 group_dim()
    {
        return gridDim;
    }
    static SIM_BUILT_IN dim3 dim_threads()
    {
        return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y,
                    gridDim.z * blockDim.z);
    }
    static SIM_BUILT_IN dim3 thread_index()
    {
        return dim3(blockIdx.x * blockDim.x + threadIdx.x,
                    blockIdx.y * blockDim.y + threadIdx.y,
                    blockIdx.z * blockDim.z + threadIdx.z);
    }

    SIM_BUILT_IN arrival_token barrier_arrive() const
    {
        return arrival_token();
    }
    SIM_BUILT_IN void barrier_wait(arrival_token &&) const
    {
        sync();
    }
};

SIM_BUILT_IN thread_block this_thread_block()
{
    return thread_block();
}
SIM_BUILT_IN grid_group this_grid()
{
    return grid_group();
}
} // namespace cooperative_groups

#endif
