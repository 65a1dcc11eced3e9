// Races that must be reported once, and near misses that must not be.
#include <assert.h>

#include "reports.h"

#define FULL 0xffffffffU

TEST(a_race_names_both_places_and_both_threads)
{
    Outcome outcome = outcome_of(one_launch(
        1, 64, ON_DEVICE {
            __shared__ int tile[64];
            unsigned t = threadIdx.x;
            MARK(0), tile[t] = (int)t;
            MARK(1), data[t] = tile[t ^ 32];
        }));
    ASSERT_REPORTS(outcome, 1, 0);
    ASSERT_NAMES_LINE(outcome, 0);
    ASSERT_NAMES_LINE(outcome, 1);
    ASSERT_SAYS(outcome, "race in shared memory");
    ASSERT_SAYS(outcome, "variable 'tile'");
    ASSERT_SAYS(outcome, "thread (32,0,0)");
    ASSERT_SAYS(outcome, "thread (0,0,0)");
    ASSERT_SAYS(outcome, "__syncthreads");
}

TEST(a_million_threads_in_three_launches_give_one_report)
{
    Outcome outcome = outcome_of([](int *data) {
        for (int i = 0; i < 3; i++)
            launch(1400, 256, [=] __device__() { data[threadIdx.x % 8]++; });
    });
    ASSERT_REPORTS(outcome, 1, 0);
    ASSERT_SAYS(outcome, "atomic");
}

TEST(a_missing_second_barrier_is_found)
{
    assert_error("race in shared",
                 one_launch(
                     2, 64, ON_DEVICE {
                         __shared__ int tile[64];
                         for (int i = 0; i < 3; i++) {
                             tile[threadIdx.x] = i;
                             __syncthreads();
                             data[blockIdx.x * 64 + threadIdx.x] +=
                                 tile[63 - threadIdx.x];
                         }
                     }));
}

TEST(a_barrier_does_not_order_blocks)
{
    assert_error("Blocks run in any order",
                 one_launch(
                     5, 32, ON_DEVICE {
                         unsigned i = blockIdx.x * 32 + threadIdx.x;
                         data[i] = 1;
                         __syncthreads();
                         data[1000 + i] = data[(i + 32) % 160];
                     }));
}

TEST(neighbouring_bytes_do_not_race_but_the_same_byte_does)
{
    assert_no_report(one_launch(
        3, 33, ON_DEVICE { ((char *)data)[blockIdx.x * 33 + threadIdx.x]++; }));
    assert_error("race in global",
                 one_launch(
                     1, 64, ON_DEVICE {
                         char *bytes = (char *)data;
                         bytes[threadIdx.x] =
                             (char)(bytes[threadIdx.x + 1] + 1);
                     }));
}

TEST(many_threads_may_store_one_value_but_not_two)
{
    assert_no_report(one_launch(
        4, 64, ON_DEVICE {
            __shared__ int size;
            size = 7;
            data[1 + blockIdx.x * 64 + threadIdx.x] = size;
            __shfl_sync(FULL, 0, 0);
            data[0] = size;
            ((int4 *)data)[1000] = make_int4(1, 2, 3, 4);
        }));
    assert_error(
        "race in global",
        one_launch(4, 1, ON_DEVICE { data[0] = (int)blockIdx.x + 1; }));
    assert_error("race in global", one_launch(
                                       4, 1, ON_DEVICE {
                                           ((int4 *)data)[0] = make_int4(
                                               1, 2, 3, (int)blockIdx.x);
                                       }));
}

TEST(volatile_does_not_make_a_warp_lockstep)
{
    assert_error("same warp", one_launch(
                                  1, 32, ON_DEVICE {
                                      __shared__ volatile int part[64];
                                      unsigned t = threadIdx.x;
                                      part[t] = part[t + 32] = 1;
                                      __syncwarp();
                                      part[t] += part[t + 2];
                                      part[t] += part[t + 1];
                                  }));
    assert_error("same warp", one_launch(
                                  1, 32, ON_DEVICE {
                                      volatile int *part = data;
                                      part[threadIdx.x] +=
                                          part[threadIdx.x + 1] + 1;
                                  }));
}

TEST(volatile_does_not_make_an_update_atomic)
{
    assert_error("race in global",
                 one_launch(4, 1, ON_DEVICE { *(volatile int *)data += 1; }));
}

TEST(a_volatile_flag_may_stop_a_search)
{
    assert_no_report(one_launch(
        2, 64, ON_DEVICE {
            __shared__ volatile bool found;
            if (threadIdx.x == 0)
                found = false;
            __syncthreads();
            for (unsigned i = threadIdx.x; i < 1000 && !found; i += 64)
                if (i % 100 == 0)
                    found = true;
        }));
}

TEST(syncwarp_orders_only_the_lanes_in_its_mask)
{
    auto exchange = [](unsigned partner) {
        return one_launch(1, 32, [=] __device__(int *data) {
            unsigned t = threadIdx.x;
            data[t] = 1;
            __syncwarp(t < 16 ? 0xffff : 0xffff0000);
            data[32 + t] = data[t ^ partner];
        });
    };
    assert_no_report(exchange(8));
    assert_error("same warp", exchange(16));
}

TEST(a_shuffle_orders_earlier_reads_but_not_earlier_writes)
{
    assert_no_report(one_launch(
        1, 32, ON_DEVICE {
            int value = __shfl_xor_sync(FULL, data[threadIdx.x ^ 1], 2);
            data[threadIdx.x] = value + 1;
        }));
    assert_error("same warp", one_launch(
                                  1, 32, ON_DEVICE {
                                      data[threadIdx.x] = 1;
                                      __shfl_xor_sync(FULL, 0, 2);
                                      data[32 + threadIdx.x] =
                                          data[threadIdx.x ^ 1];
                                  }));
}

TEST(an_atomic_total_cannot_be_read_or_cleared_without_a_barrier)
{
    assert_error("atomic update", one_launch(
                                      3, 64, ON_DEVICE {
                                          atomicAdd(data, 1);
                                          if (threadIdx.x == 0)
                                              data[1 + blockIdx.x] = data[0];
                                      }));
    assert_error("atomic update", one_launch(
                                      1, 64, ON_DEVICE {
                                          if (threadIdx.x == 0)
                                              data[0] = 5;
                                          atomicAdd(data, 1);
                                      }));
}

TEST(a_plain_look_before_an_atomic_is_allowed)
{
    assert_no_report(one_launch(
        3, 64, ON_DEVICE {
            int seen = data[0], expected;
            do {
                expected = seen;
                seen = atomicCAS(data, expected, expected + 2);
            } while (seen != expected);
            int mine = (int)threadIdx.x % 17;
            if (mine > data[1])
                atomicMax(data + 1, mine);
        }));
}

// The last block to finish adds up what every block wrote.
static auto last_block(bool fence)
{
    return one_launch(9, 64, [=] __device__(int *data) {
        __shared__ bool is_last;
        data[64 + blockIdx.x * 64 + threadIdx.x] = 1;
        __syncthreads();
        if (threadIdx.x == 0) {
            if (fence)
                __threadfence();
            is_last = atomicAdd(data, 1) == 8;
        }
        __syncthreads();
        int total = 0;
        for (int block = 0; is_last && block < 9; block++)
            total += data[64 + block * 64 + threadIdx.x];
        assert(!is_last || total == 9);
        if (is_last && threadIdx.x == 0)
            data[0] = 0;
    });
}

TEST(a_flag_hands_over_data_only_after_a_fence)
{
    assert_no_report(last_block(true));
    assert_error("__threadfence", last_block(false));
}

static auto locked_count(bool fence)
{
    return one_launch(5, 40, [=] __device__(int *data) {
        while (atomicCAS(data, 0, 1))
            ;
        data[1]++;
        if (fence)
            __threadfence();
        atomicExch(data, 0);
    });
}

TEST(a_lock_protects_only_with_a_fence)
{
    assert_no_report(locked_count(true));
    assert_error("race in global", locked_count(false));
}

TEST(a_block_fence_does_not_reach_other_blocks)
{
    auto hand_over = [](unsigned blocks) {
        return one_launch(blocks, 128 / blocks, [] __device__(int *data) {
            unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
            volatile int *flag = data;
            if (i == 127) {
                data[1] = 42;
                __threadfence_block();
                *flag = 1;
            } else if (i == 0) {
                while (!*flag)
                    ;
                assert(data[1] == 42);
            }
        });
    };
    assert_no_report(hand_over(1));
    assert_error("fence's scope is one block", hand_over(2));
}

TEST(a_spin_on_a_plain_variable_is_a_race_and_not_a_hang)
{
    assert_error("race in global", one_launch(
                                       2, 1, ON_DEVICE {
                                           if (blockIdx.x == 1)
                                               data[0] = 1;
                                           while (!data[0])
                                               ;
                                       }));
}

TEST(a_flag_that_many_have_set_still_hands_data_over)
{
    assert_no_report(one_launch(
        16, 32, ON_DEVICE {
            data[1 + blockIdx.x * 32 + threadIdx.x] = 1;
            __threadfence();
            __syncthreads();
            if (threadIdx.x == 0) {
                atomicAdd(data, 1);
                while (*(volatile int *)data < 16)
                    ;
            }
            __syncthreads();
            data[1000 + blockIdx.x * 32 + threadIdx.x] =
                data[1 + threadIdx.x * 16];
        }));
}

TEST(a_search_that_tests_and_marks_is_only_doubtful)
{
    auto mark_with = [](unsigned step) {
        return one_launch(2, 64, [=] __device__(int *data) {
            int mark = (int)(1 + step * threadIdx.x);
            if (data[threadIdx.x / 4] == 0)
                data[threadIdx.x / 4] = mark;
        });
    };
    assert_warning("test and then set", mark_with(0));
    assert_error("race in global memory", mark_with(1));
    assert_warning("test and then set", one_launch(
                                            2, 64, ON_DEVICE {
                                                if (*data < 100)
                                                    atomicAdd(data, 1);
                                            }));
    assert_error("race in global memory", one_launch(
                                              1, 64, ON_DEVICE {
                                                  data[threadIdx.x] +=
                                                      data[threadIdx.x + 1] + 1;
                                              }));
}

TEST(syncwarp_is_not_the_cure_when_other_warps_race_too)
{
    assert_error("Put __syncthreads",
                 one_launch(
                     1, 64, ON_DEVICE {
                         __shared__ unsigned near[64], far[64];
                         near[threadIdx.x] = threadIdx.x;
                         far[threadIdx.x] = threadIdx.x;
                         unsigned first = near[threadIdx.x & 32];
                         data[threadIdx.x] =
                             (int)(first + far[threadIdx.x & 31]);
                     }));
}
