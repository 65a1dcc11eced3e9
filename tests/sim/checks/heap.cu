// Where allocations and shared arrays lie, as they come and go.
#include <assert.h>
#include <initializer_list>

#include "reports.h"

static char *allocate(size_t size)
{
    char *memory;
    assert(cudaMalloc(&memory, size) == cudaSuccess);
    return memory;
}

static void churn(int rounds, size_t size)
{
    for (int i = 0; i < rounds; i++)
        cudaFree(allocate(size));
}

static auto use_after(int earlier_frees, int later_frees, size_t size)
{
    return [=](int *) {
        churn(earlier_frees, size);
        char *freed = allocate(size);
        cudaFree(freed);
        churn(later_frees, size);
        launch(1, 1, [=] __device__() { *freed = 1; });
    };
}

TEST(a_use_after_free_is_found_among_many_frees)
{
    for (size_t size : {100, 4 << 20})
        for (int earlier : {0, 6000, 40000}) {
            Outcome outcome = outcome_of(use_after(earlier, 4000, size));
            ASSERT_REPORTS(outcome, 1, 0);
            ASSERT_SAYS(outcome, "write of freed memory");
        }
    Outcome outcome = outcome_of(use_after(0, 10000, 100));
    ASSERT_REPORTS(outcome, 1, 0);
    ASSERT_SAYS(outcome, "freed long ago");
}

// Enough is allocated to go round all the addresses several times.
TEST(allocations_start_as_zeros_and_keep_their_data)
{
    Outcome outcome = outcome_of([](int *) {
        struct {
            char *start;
            size_t size;
            char mark;
        } held[100] = {};
        unsigned state = 1;
        for (int round = 0; round < 30000; round++) {
            state = state * 1664525 + 1013904223;
            auto &one = held[(state >> 8) % (round % 500 ? 50 : 100)];
            if (one.start) {
                assert(one.start[0] == one.mark &&
                       one.start[one.size - 1] == one.mark);
                cudaFree(one.start);
            }
            one.size = 1 + state % ((size_t)1 << (state >> 16) % 30);
            one.mark = (char)(round | 1);
            assert(cudaMallocManaged(&one.start, one.size) == cudaSuccess);
            assert(!one.start[0] && !one.start[one.size - 1]);
            one.start[0] = one.start[one.size - 1] = one.mark;
        }
    });
    ASSERT_REPORTS(outcome, 0, 0);
}

TEST(an_overrun_is_found_among_many_allocations)
{
    Outcome outcome = outcome_of([](int *) {
        static char *all[100000];
        for (char *&one : all)
            one = allocate(512);
        char *middle = all[50000];
        launch(1, 1, [=] __device__() { middle[512] = 1; });
    });
    ASSERT_REPORTS(outcome, 1, 0);
    ASSERT_SAYS(outcome, "at byte 512 of the 512 bytes");
}

static __device__ __noinline__ int pass_round(int value)
{
    __shared__ int late[32];
    late[threadIdx.x] = value;
    __syncwarp();
    return late[31 - threadIdx.x];
}

TEST(blocks_that_wait_for_each_other_have_their_own_shared_memory)
{
    assert_no_report(one_launch(
        3, 32, ON_DEVICE {
            __shared__ int early[32];
            int block = (int)blockIdx.x;
            early[threadIdx.x] = block;
            atomicAdd(data, 1);
            while (atomicAdd(data, 0) < 96)
                ;
            __syncwarp();
            assert(pass_round(early[threadIdx.x]) == block);
        }));
}
