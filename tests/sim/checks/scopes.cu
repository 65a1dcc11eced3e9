// Atomics, fences and flags that do not reach the threads that rely on them.
#include <assert.h>
#include <cuda/atomic>

#include "reports.h"

using cuda::thread_scope_block;
using cuda::thread_scope_device;
using cuda::thread_scope_thread;

template <cuda::thread_scope Scope> using Ref = cuda::atomic_ref<int, Scope>;

static void assert_error_is_at(const Outcome &outcome, int mark)
{
    char start[32];
    snprintf(start, sizeof start, ".cu:%d: error: ", marked_lines[mark]);
    ASSERT_REPORTS(outcome, 1, 0);
    ASSERT_SAYS(outcome, start);
}

TEST(a_block_atomic_may_not_be_shared_between_blocks)
{
    auto count = [](unsigned blocks, unsigned apart) {
        return one_launch(blocks, 64, [=] __device__(int *data) {
            atomicAdd(data + 100, 1);
            atomicAdd_block(data + blockIdx.x * apart, 1);
        });
    };
    assert_error("scope is one block", count(2, 0));
    assert_no_report(count(1, 0));
    assert_no_report(count(5, 1));
}

TEST(the_narrow_atomic_is_blamed_whichever_comes_first)
{
    for (unsigned narrow = 0; narrow < 2; narrow++)
        assert_error_is_at(
            outcome_of(one_launch(2, 32,
                                  [=] __device__(int *data) {
                                      if (blockIdx.x == narrow)
                                          MARK(0), atomicMax_block(data, 1);
                                      else
                                          atomicMax(data, 2);
                                  })),
            0);
}

template <cuda::thread_scope Scope>
auto count_with(unsigned blocks, unsigned threads)
{
    return one_launch(blocks, threads, ON_DEVICE { Ref<Scope>(*data)++; });
}

TEST(an_atomic_ref_keeps_its_scope)
{
    assert_no_report(count_with<thread_scope_device>(3, 64));
    assert_no_report(count_with<thread_scope_block>(1, 64));
    assert_no_report(count_with<thread_scope_thread>(1, 1));
    assert_error("scope is one block", count_with<thread_scope_block>(3, 1));
    assert_error("scope is one thread", count_with<thread_scope_thread>(1, 2));
    assert_no_report(one_launch(
        2, 32, ON_DEVICE {
            cuda::atomic<int, thread_scope_thread> own(1);
            own += 2;
            assert(own == 3);
        }));
}

template <cuda::thread_scope Writer, cuda::thread_scope Reader>
auto hand_over(unsigned blocks)
{
    return one_launch(
        blocks, 128 / blocks, ON_DEVICE {
            unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
            if (i == 127) {
                data[1] = 42;
                Ref<Writer>(*data).store(1, cuda::memory_order_release);
            } else if (i == 0) {
                Ref<Reader>(*data).wait(0, cuda::memory_order_acquire);
                assert(data[1] == 42);
            }
        });
}

TEST(both_ends_of_a_flag_need_the_scope)
{
    assert_no_report(hand_over<thread_scope_device, thread_scope_device>(2));
    assert_no_report(hand_over<thread_scope_block, thread_scope_block>(1));
    assert_error("atomic's scope",
                 hand_over<thread_scope_block, thread_scope_device>(2));
    assert_error("atomic's scope",
                 hand_over<thread_scope_device, thread_scope_block>(2));
}

TEST(blocks_may_take_turns_with_a_block_atomic)
{
    assert_no_report([](int *data) {
        for (int i = 0; i < 3; i++)
            launch(1, 64, [=] __device__() { atomicAdd_block(data, 1); });
    });
    assert_no_report(one_launch(
        4, 64, ON_DEVICE {
            if (threadIdx.x == 0)
                while (atomicCAS(data, 0, 1))
                    ;
            __syncthreads();
            atomicAdd_block(data + 1, 1);
            __syncthreads();
            if (threadIdx.x == 0) {
                __threadfence();
                atomicExch(data, 0);
            }
        }));
}

TEST(a_block_fence_is_blamed_only_if_it_stands_before_a_global_flag)
{
    assert_error_is_at(outcome_of(one_launch(
                           2, 1,
                           ON_DEVICE {
                               data[1 + blockIdx.x] = 1;
                               MARK(1), __threadfence_block();
                               if (atomicAdd(data, 1) == 1)
                                   data[3] = data[1] + data[2];
                           })),
                       1);
    assert_error_is_at(outcome_of(one_launch(
                           2, 1,
                           ON_DEVICE {
                               __shared__ int flag;
                               data[1 + blockIdx.x] = 1;
                               __threadfence_block();
                               atomicExch(&flag, 1);
                               if (atomicAdd(&flag, 1) && blockIdx.x)
                                   MARK(2), data[3] = data[1];
                           })),
                       2);
}

// Block 3 waits for one block's flag, and reads another's value. Block 2 passes
// on the news from block 1.
template <class Flag> auto wait_and_read(unsigned awaited, unsigned read)
{
    return one_launch(4, 1, [=] __device__(int *data) {
        volatile Flag *flags = (Flag *)data;
        int *values = data + 8;
        unsigned block = blockIdx.x;
        while ((block == 2 && !flags[1]) || (block == 3 && !flags[awaited]))
            ;
        int value = block == 3 ? values[read] : 1;
        values[block] = value;
        __threadfence();
        flags[block] = 1;
    });
}

TEST(a_flag_hands_over_only_what_its_block_wrote_or_waited_for)
{
    assert_no_report(wait_and_read<int>(0, 0));
    assert_no_report(wait_and_read<int>(2, 1));
    for (unsigned awaited = 1; awaited <= 2; awaited++) {
        Outcome outcome = outcome_of(wait_and_read<int>(awaited, 0));
        ASSERT_REPORTS(outcome, 1, 0);
        ASSERT_SAYS(outcome, "not waited for a flag");
    }
}

TEST(a_word_may_hold_the_flags_of_four_blocks)
{
    assert_no_report(one_launch(
        5, 1, ON_DEVICE {
            volatile char *flags = (char *)data;
            if (blockIdx.x < 4) {
                data[1 + blockIdx.x] = 1;
                __threadfence();
                flags[blockIdx.x] = 1;
                return;
            }
            for (int block = 0; block < 4; block++)
                while (!flags[block])
                    ;
            assert(data[1] + data[2] + data[3] + data[4] == 4);
        }));
}

TEST(an_atomic_within_the_block_is_no_wait_for_another)
{
    assert_error("race in global", one_launch(
                                       2, 2, ON_DEVICE {
                                           atomicAdd(data + blockIdx.x, 1);
                                           if (blockIdx.x + threadIdx.x == 0)
                                               data[2] = 1;
                                           __threadfence();
                                           if (blockIdx.x + threadIdx.x == 2)
                                               data[3] = data[2];
                                       }));
}
