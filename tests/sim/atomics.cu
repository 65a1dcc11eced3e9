// Atomics, fences, cache hints and asynchronous copies.
#include <cooperative_groups/memcpy_async.h>
#include <cuda/atomic>
#include <cuda_fp16.h>
#include <cuda_pipeline.h>
#include <limits.h>

#include "expect.h"

namespace cg = cooperative_groups;

template <class T> __global__ void integer_kernel(T *cell)
{
    const T top = (T)1 << (8 * sizeof(T) - 1);
    const bool is_signed = top < (T)1;
    EXPECT(atomicAdd(cell, top) == 0);
    EXPECT(atomicAdd(cell, top) == top);
    EXPECT(atomicExch(cell, 12) == 0);
    EXPECT(atomicAnd(cell, 10) == 12 && atomicOr_block(cell, 3) == 8);
    EXPECT(atomicXor_system(cell, 6) == 11);
    EXPECT(atomicCAS(cell, 12, 1) == 13 && atomicCAS(cell, 13, 5) == 13);
    EXPECT(atomicMax(cell, top) == 5 && *cell == (is_signed ? 5 : top));
    atomicMin(cell, 3);
    EXPECT(*cell == 3);
}

__global__ void wrap_kernel(unsigned *cell)
{
    EXPECT(atomicInc(cell, 1) == 0);
    EXPECT(atomicInc(cell, 1) == 1 && *cell == 0);
    EXPECT(atomicDec(cell, 7) == 0);
    EXPECT(atomicDec(cell, 7) == 7 && *cell == 6);
    EXPECT(atomicDec(cell, 2) == 6 && atomicSub(cell, 3) == 2);
    EXPECT(atomicInc(cell, 9) == UINT_MAX && *cell == 0);
    unsigned short *halves = (unsigned short *)cell;
    atomicCAS(halves + 1, (unsigned short)0, (unsigned short)2);
    EXPECT(*cell == 0x20000);
}

struct Totals {
    double wide;
    long long least;
    float narrow;
    __half2 pair;
    cuda::atomic<int, cuda::thread_scope_device> lock;
    int guarded, by_reference, by_swapping;
    unsigned blocks_done;
    int from_block[4];
};

__global__ void contend_kernel(Totals *totals)
{
    atomicAdd(&totals->wide, 0.5);
    atomicAdd(&totals->narrow, 2);
    atomicAdd(&totals->pair, __floats2half2_rn(1, -2));
    atomicMin(&totals->least, -(1LL << 40) * threadIdx.x);
    cuda::atomic_ref<int, cuda::thread_scope_device>(totals->by_reference)
        .fetch_add(3, cuda::memory_order_relaxed);
    cuda::atomic_ref<int> swapped(totals->by_swapping);
    int seen = swapped.load(cuda::memory_order_relaxed);
    while (!swapped.compare_exchange_weak(seen, seen + 1))
        __nanosleep(20);
    if (threadIdx.x % 8 == 0) {
        while (totals->lock.exchange(1, cuda::memory_order_acquire))
            __nanosleep(20);
        totals->guarded++;
        totals->lock.store(0, cuda::std::memory_order_release);
    }
    if (threadIdx.x == 0) {
        totals->from_block[blockIdx.x] = 1;
        __threadfence();
        if (atomicInc(&totals->blocks_done, 3) == 3) {
            __threadfence();
            for (int sent : totals->from_block)
                EXPECT(sent == 1);
        }
    }
}

__global__ void inspect_kernel(const Totals *totals)
{
    EXPECT(totals->wide == 80 && totals->narrow == 320);
    EXPECT(totals->pair == __floats2half2_rn(160, -320));
    EXPECT(totals->least == -(39LL << 40));
    EXPECT(totals->by_reference == 480 && totals->by_swapping == 160);
    EXPECT(totals->guarded == 20 && totals->lock == 0);
}

SEEDED_TEST(atomics_return_the_old_value_and_lose_no_update)
{
    DeviceArray<unsigned long long> cells(4);
    integer_kernel<<<1, 1>>>((int *)cells.data);
    integer_kernel<<<1, 1>>>((unsigned *)(cells.data + 1));
    integer_kernel<<<1, 1>>>(cells.data + 2);
    wrap_kernel<<<1, 1>>>((unsigned *)(cells.data + 3));
    DeviceArray<Totals> totals(1);
    contend_kernel<<<4, 40>>>(totals.data);
    inspect_kernel<<<1, 1>>>(totals.data);
    assert_expectations_met();

    cuda::atomic<int> on_host(4);
    on_host += 3;
    ck_assert_int_eq(on_host++, 7);
    ck_assert_int_eq(on_host.load(), 8);
}

__global__ void hint_kernel(int4 *quads)
{
    const int t = (int)threadIdx.x;
    __stcs(quads + t, make_int4(t, 1, 2, 0));
    __stwt(&quads[t].w, -t);
    EXPECT(__ldcs(quads + t).x == t && __ldcg(quads + t).w == -t);
    EXPECT(__ldcv(quads + t).z == 2 && __ldcv(&quads[t].y) == 1);
}

__global__ void pipeline_kernel(const int4 *quads)
{
    __shared__ int4 stages[3][32];
    const int t = (int)threadIdx.x;
    EXPECT(__ldg(quads + t).x == t);
    EXPECT(__isShared(stages) && !__isShared(quads) && __isGlobal(quads));
    __pipeline_memcpy_async(&stages[0][t], quads + t, 16);
    __pipeline_commit();
    __pipeline_commit();
    __pipeline_memcpy_async(&stages[1][t].x, &quads[t].w, 4);
    __pipeline_memcpy_async(&stages[1][t].z, &quads[t].z, 8, 4);
    __pipeline_commit();
    __pipeline_wait_prior(2);
    __syncthreads();
    EXPECT(stages[0][31 - t].w == t - 31);
    __pipeline_wait_prior(0);
    EXPECT(stages[1][t].x == -t && stages[1][t].z == 2 && stages[1][t].w == 0);

    const cg::thread_block block = cg::this_thread_block();
    cg::memcpy_async(block, &stages[2][0].x, &quads->x, 127 * sizeof(int));
    cg::wait(block);
    EXPECT(stages[2][31 - t].x == 31 - t && stages[2][31].z == 2);
}

TEST(hinted_and_asynchronous_copies_move_the_data)
{
    DeviceArray<int4> quads(32);
    hint_kernel<<<1, 32>>>(quads.data);
    pipeline_kernel<<<2, 32>>>(quads.data);
    assert_expectations_met();
}

// The least normal float is 2^-126.
__global__ void denormal_kernel(float *cell, float least)
{
    __shared__ float in_shared;
    in_shared = *cell = least / 4;
    EXPECT(atomicAdd(cell, least) == least / 4 && *cell == least);
    EXPECT(atomicAdd(cell, least / 2) == least && *cell == least);
    atomicAdd(cell, -1.5f * least);
    EXPECT(*cell == 0);
    atomicAdd(&in_shared, least / 4);
    EXPECT(in_shared == least / 2);
}

TEST(float_atomics_flush_denormals_in_global_memory_only)
{
    DeviceArray<float> cell(1);
    denormal_kernel<<<1, 1>>>(cell.data, 0x1p-126f);
    assert_expectations_met();
}
