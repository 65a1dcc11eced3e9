// Warp functions, voting barriers and cooperative groups.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_fp16.h>

#include "expect.h"

namespace cg = cooperative_groups;

const unsigned ALL = ~0U;

template <class T> __device__ T tag(int lane)
{
    // Fills every byte, so that a shuffle which dropped some would show.
    return (T)(0x0101010101010101 * (lane + 1));
}

template <class T> __global__ void shuffle_kernel()
{
    const int lane = threadIdx.x % 32;
    const T mine = tag<T>(lane);
    for (int width = 1; width <= 32; width *= 2) {
        const int at = lane % width, first = lane - at;
        EXPECT(__shfl_sync(ALL, mine, 37, width) == tag<T>(first + 37 % width));
        EXPECT(__shfl_sync(ALL, mine, -1, width) == tag<T>(first + width - 1));
        EXPECT(__shfl_up_sync(ALL, mine, 3, width) ==
               tag<T>(at < 3 ? lane : lane - 3));
        EXPECT(__shfl_down_sync(ALL, mine, 3, width) ==
               tag<T>(at + 3 < width ? lane + 3 : lane));
        EXPECT(__shfl_xor_sync(ALL, mine, 5, width) ==
               tag<T>((lane ^ 5) < first + width ? lane ^ 5 : lane));
    }
    EXPECT(__shfl_down_sync(ALL, mine, 33) == tag<T>(min(lane + 1, 31)));
    if (lane % 2)
        EXPECT(__shfl_xor_sync(0xaaaaaaaa, mine, 2) == tag<T>(lane ^ 2));
    EXPECT(__match_any_sync(ALL, tag<T>(lane / 4)) == 0xfU << lane / 4 * 4);
}

__global__ void vote_kernel()
{
    const int lane = threadIdx.x % 32;
    // The block's second warp has only eight lanes.
    const unsigned lanes = threadIdx.x < 32 ? ALL : 0xff;
    EXPECT(__ballot_sync(ALL, lane & 2) == (0xcccccccc & lanes));
    EXPECT(__any_sync(lanes, lane == 20) == (threadIdx.x < 32));
    EXPECT(__all_sync(lanes, lane < 8 ? 4 : 0) == (threadIdx.x >= 32));
    EXPECT(__uni_sync(lanes, 0) && !__uni_sync(lanes, lane));
    int same;
    EXPECT(__match_all_sync(lanes, 7, &same) == lanes && same);
    EXPECT(__match_all_sync(lanes, lane, &same) == 0 && !same);
    EXPECT(__activemask() >> lane & 1);
    EXPECT((float)__shfl_xor_sync(lanes, __int2half_rn(lane), 1) == (lane ^ 1));

    EXPECT(__syncthreads_count(lane < 3 ? 2 : 0) == 6);
    EXPECT(__syncthreads_and(5) && !__syncthreads_and(threadIdx.x != 39));
    EXPECT(__syncthreads_or(threadIdx.x == 39) && !__syncthreads_or(0));
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
    if (lane < 4) {
        EXPECT(__reduce_add_sync(0xf, lane - 2) == -2);
        EXPECT(__reduce_min_sync(0xf, lane - 2) == -2);
        EXPECT(__reduce_max_sync(0xf, lane - 2) == 1);
        EXPECT(__reduce_min_sync(0xf, lane - 2U) == 0);
        EXPECT(__reduce_max_sync(0xf, lane - 2U) == ~0U);
        EXPECT(__reduce_and_sync(0xf, lane + 4U) == 4);
        EXPECT(__reduce_or_sync(0xf, lane + 4U) == 7);
        EXPECT(__reduce_xor_sync(0xf, 3U << lane) == 17);
    }
#endif
}

TEST(lanes_shuffle_and_vote)
{
    shuffle_kernel<int><<<1, 64>>>();
    shuffle_kernel<unsigned long><<<1, 32>>>();
    shuffle_kernel<float><<<1, 32>>>();
    shuffle_kernel<double><<<1, 32>>>();
    shuffle_kernel<short><<<1, 32>>>();
    vote_kernel<<<2, 40>>>();
    assert_expectations_met();
}

__device__ int sum_in_shared(cg::thread_group group, int *values, int value)
{
    const int rank = (int)group.thread_rank();
    values[rank] = value;
    group.sync();
    int sum = 0;
    for (int i = 0; i < (int)group.size(); i++)
        sum += values[i];
    group.sync();
    return sum;
}

__global__ void tile_kernel()
{
    __shared__ int values[64];
    const cg::thread_block block = cg::this_thread_block();
    const int t = (int)block.thread_rank(), at = t % 8, first = t - at;
    EXPECT(t == (int)(threadIdx.x + 4 * threadIdx.y + 32 * threadIdx.z));
    EXPECT(block.size() == 64 && block.group_index().x == blockIdx.x);
    EXPECT(sum_in_shared(block, values, 1) == 64);
    EXPECT(sum_in_shared(cg::tiled_partition(block, 8), values + first, at) ==
           28);

    const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
    const auto tile = cg::tiled_partition<8>(warp);
    EXPECT(warp.meta_group_rank() == t / 32U && warp.meta_group_size() == 2);
    EXPECT(tile.meta_group_rank() == t % 32 / 8U &&
           tile.meta_group_size() == 4);
    EXPECT((int)tile.thread_rank() == at && tile.size() == 8);
    EXPECT(tile.shfl(t, 2) == first + 2);
    EXPECT(tile.shfl_up(t, 2) == (at < 2 ? t : t - 2));
    EXPECT(tile.shfl_down(t, 2) == (at < 6 ? t + 2 : t));
    EXPECT(tile.shfl_xor(make_int3(0, 0, t), 1).z == (t ^ 1));
    EXPECT(tile.ballot(at > 5) == 0xc0);
    EXPECT(tile.any(t == 9) == (first == 8) &&
           tile.all(t != 9) == (first != 8));
    EXPECT(tile.match_any(at / 2) == 3U << at / 2 * 2);
    EXPECT(cg::reduce(tile, (float)t, cg::plus<float>()) == 8 * first + 28);
    EXPECT(cg::reduce(tile, t, cg::less<int>()) == first);
    EXPECT(cg::reduce(warp, t, cg::greater<int>()) == (t | 31));
    EXPECT(cg::reduce(tile, 1 << at, [](int a, int b) { return a | b; }) ==
           255);
    EXPECT(cg::inclusive_scan(tile, at) == at * (at + 1) / 2);
    EXPECT(cg::exclusive_scan(tile, 2) == 2 * at);
#if CUDART_VERSION >= 12010
    EXPECT(cg::invoke_one_broadcast(
               tile, [](int x) { return x; }, first) == first);
#endif
    EXPECT(cg::this_thread().size() == 1);
}

__global__ void partition_kernel()
{
    const int t = (int)threadIdx.x;
    const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    const cg::coalesced_group third = cg::labeled_partition(warp, t % 3);
    const int size = t % 3 == 2 ? 10 : 11, rank = t / 3;
    EXPECT((int)third.size() == size && (int)third.thread_rank() == rank);
    EXPECT(third.shfl(t, 4) == 12 + t % 3);
    const int above = third.shfl_down(t, 1), below = third.shfl_up(t, 1);
    EXPECT((rank == size - 1 || above == t + 3) && (!rank || below == t - 3));
    EXPECT(third.ballot(rank == 2) == 4);
    EXPECT(cg::reduce(third, 1, cg::plus<int>()) == size);
    EXPECT(cg::exclusive_scan(third, 1) == rank);
    const cg::coalesced_group four = cg::tiled_partition(third, 4);
    EXPECT((int)four.size() == (rank < 8 ? 4 : size - 8));
    EXPECT((int)four.thread_rank() == rank % 4);
    EXPECT(cg::binary_partition(warp, t < 5).size() == (t < 5 ? 5 : 27));
    if (t % 4 == 1) {
        // How many lanes arrive together is up to the hardware.
        const cg::coalesced_group active = cg::coalesced_threads();
        EXPECT(cg::reduce(active, t % 4, cg::plus<int>()) ==
               (int)active.size());
    }
}

__global__ void wide_tile_kernel()
{
    __shared__ cg::block_tile_memory<256> memory;
    __shared__ int values[256];
    const auto tile = cg::tiled_partition<128>(cg::this_thread_block(memory));
    const int t = (int)threadIdx.x, at = t % 128, first = t - at;
    EXPECT((int)tile.thread_rank() == at && tile.meta_group_size() == 2);
    // The two tiles need not keep in step.
    for (int round = 0; round <= (int)tile.meta_group_rank(); round++) {
        values[t] = t + round;
        tile.sync();
        EXPECT(values[t ^ 127] == (t ^ 127) + round);
        EXPECT(cg::reduce(tile, t, cg::greater<int>()) == first + 127);
    }
    EXPECT(tile.shfl(t, 70) == first + 70 && tile.any(t == 200) == (t > 127));
    EXPECT(cg::inclusive_scan(tile, at) == at * (at + 1) / 2);
    EXPECT(cg::exclusive_scan(tile, 2) == 2 * at);
    EXPECT(cg::reduce(cg::tiled_partition<64>(tile), 1.0, cg::plus<double>()) ==
           64);
}

__global__ void grid_kernel(int *ring)
{
    const cg::grid_group grid = cg::this_grid();
    const int rank = (int)grid.thread_rank(), size = (int)grid.size();
    EXPECT(grid.is_valid() && size == 6 * 40 && grid.num_blocks() == 6);
    ring[rank] = rank;
    grid.sync();
    EXPECT(ring[(rank + 100) % size] == (rank + 100) % size);
}

SEEDED_TEST(groups_cooperate)
{
    tile_kernel<<<2, dim3(4, 8, 2)>>>();
    partition_kernel<<<1, 32>>>();
    DeviceArray<int> ring(240);
    void *arguments[] = {&ring.data};
    ASSERT_OK(cudaLaunchCooperativeKernel((void *)grid_kernel, dim3(3, 2), 40,
                                          arguments));
    assert_expectations_met();
}

// Correct, but compute-sanitizer takes the barrier inside CUDA's own wide tiles
// for a race. library.bats runs such tiles with the simulator's checks on.
WRONG_TEST(tiles_span_several_warps)
{
    wide_tile_kernel<<<2, 256>>>();
    assert_expectations_met();
}
