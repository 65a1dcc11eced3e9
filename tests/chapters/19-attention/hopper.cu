// Chapter 19: tests of attention on Hopper.
// arch: 90a
#include "check_attention.h"

#include "../../../tangled/19-attention/by_wgmma.cuh"

template <int D, int GROUPS, bool OVERLAP, int SMS>
static cudaError_t by_wgmma(Problem p, cudaStream_t stream)
{
    return launch_wgmma<D, GROUPS, OVERLAP>(p, SMS, true, stream);
}

static void check_lengths(Attention run, int head_dim)
{
    const int lengths[] = {1, 127, 128, 129, 521};
    for (int seq_len : lengths) {
        check_attention(run, 3, seq_len, head_dim, false);
        check_attention(run, 3, seq_len, head_dim, true);
    }
}

TEST(steps_taken_in_order_match_the_cpu)
{
    ck_assert(has_wgmma());
    check_lengths(by_wgmma<128, 2, false, 99>, 128);
}

// With 4 SMs the causal tiles are sorted, and with 2 the longest are not.
TEST(blocks_that_take_many_rounds_match_the_cpu)
{
    check_lengths(by_wgmma<64, 1, true, 2>, 40);
    check_lengths(by_wgmma<128, 2, true, 4>, 128);
    check_lengths(by_wgmma<256, 2, true, 2>, 200);
}

TEST(a_long_causal_text_matches_the_cpu)
{
    check_attention(by_wgmma<64, 1, true, 2>, 2, 2053, 64, true);
}
