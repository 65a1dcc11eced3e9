// Chapter 11: check a kernel that spreads heat along rods of 128 cells.
#ifndef CHECK_RODS_H
#define CHECK_RODS_H

#include "../common/arrays.h"

typedef void RodLaunch(const float *d_in, float *d_out, size_t rods, int steps);

static inline void spread_on_host(const float *in, float *out, int steps)
{
    double now[130] = {0}, before[130];
    for (int k = 0; k < 128; k++)
        now[k + 1] = in[k];
    for (int step = 0; step < steps; step++) {
        memcpy(before, now, sizeof now);
        for (int k = 1; k <= 128; k++)
            now[k] = (before[k - 1] + 2 * before[k] + before[k + 1]) / 4;
    }
    for (int k = 0; k < 128; k++)
        out[k] = (float)now[k + 1];
}

static inline void check_some_rods(RodLaunch *launch, size_t rods, int steps,
                                   float low, float high)
{
    TRYING("rods = %zu and steps = %d, with heat from %g to %g", rods, steps,
           low, high);
    size_t n = rods * 128;
    float *in = random_floats_between(n, steps, low, high);
    float *expected = poisoned_floats(n);
    float *d_in = upload(in, n), *d_out = upload(expected, n);
    for (size_t first = 0; first < n; first += 128)
        spread_on_host(in + first, expected + first, steps);
    launch(d_in, d_out, rods, steps);
    float *got = download(d_out, n);
    // A step adds less than 2^-24 of the most to the error, and never
    // magnifies it.
    float most = fmaxf(-low, high);
    ASSERT_MATRIX(got, expected, rods, 128, (steps + 1) * 6e-8f * most);
    ASSERT_UNCHANGED(d_in, in, n, "in");
    cudaFree(d_in), cudaFree(d_out);
    free(in), free(expected), free(got);
}

static inline void check_rods(RodLaunch *launch)
{
    const int cases[][2] = {{1, 0}, {3, 99}, {127, 1}, {128, 2}, {129, 3}};
    for (const int *sizes : cases)
        check_some_rods(launch, sizes[0], sizes[1], -1, 1);
    check_some_rods(launch, 2, 300, 0, 1024);
    check_some_rods(launch, 6, 7, -0x1p-40f, 0);
}

#endif
