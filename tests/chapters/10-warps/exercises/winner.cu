// Chapter 10: the test for the winner exercise.
#include "../../common/arrays.h"

#include <winner.cu>

__global__ void winner_kernel(float *a)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    a[i] = warp_winner(a[i]);
}

typedef struct {
    const char *name;
    float low, high;
    float step; // if not 0, the scores are its multiples, and so some are equal
} Scores;

static const Scores KINDS[] = {{"of either sign", -1, 1, 0},
                               {"that are all positive", 100, 200, 0},
                               {"below zero, with ties", -13, -5, 1},
                               {"above zero, with ties", 0, 2, 0.25f},
                               {"that are all zero", 0, 0, 0},
                               {"that are almost equal", 1, 1.00001f, 0},
                               {"that are tiny", -1e-30f, 1e-30f, 0},
                               {"far above zero", 1e37f, 1e38f, 0},
                               {"far below zero", -1e38f, -1e37f, 0}};

static void check_winners(unsigned blocks, unsigned threads, Scores kind)
{
    size_t n = blocks * threads;
    TRYING("%zu scores %s", n, kind.name);
    float *scores = random_floats_between(n, threads, kind.low, kind.high);
    float *expected = poisoned_floats(n);
    for (size_t i = 0; kind.step > 0 && i < n; i++)
        scores[i] = kind.step * floorf(scores[i] / kind.step);
    for (size_t warp = 1; warp <= 32 && 32 * warp < n; warp++)
        scores[32 * warp + warp % 32] = kind.high; // each lane gets to win
    for (int lane = 0; kind.high < -1e30f && lane < 32; lane++)
        scores[lane] = -INFINITY; // and there is a winner even so
    for (size_t i = 0; i < n; i++) {
        const float *warp = scores + i / 32 * 32;
        int winner = 0;
        for (int lane = 1; lane < 32; lane++)
            winner = warp[lane] > warp[winner] ? lane : winner;
        expected[i] = winner;
    }
    float *d_a = upload(scores, n);
    winner_kernel<<<blocks, threads>>>(d_a);
    float *got = download(d_a, n);
    size_t at = first_difference(got, expected, n, 0);
    ck_assert_msg(at == n, "lane %zu of warp %zu got %g, not %g", at % 32,
                  at / 32, got[at], expected[at]);
    cudaFree(d_a), free(scores), free(expected), free(got);
}

TEST(every_lane_learns_the_first_winner)
{
    for (Scores kind : KINDS) {
        check_winners(1, 32, kind);
        check_winners(5, 96, kind);
        check_winners(2, 1024, kind);
    }
}

// counted: one warp
// budget: 0 shared requests
// budget: 2 global requests
// budget: 0 atomics
COUNTED_TEST(it_uses_no_shared_memory)
{
    check_winners(1, 32, KINDS[0]);
}
