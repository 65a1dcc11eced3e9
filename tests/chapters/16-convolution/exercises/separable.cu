// Chapter 16: the test for the separable filter exercise.
#include "../../common/arrays.h"

#include <separable.cu>

static float filtered(const float *in, int width, int height, int x, int y,
                      const Taps *taps)
{
    double sum = 0;
    for (int v = max(y - RADIUS, 0); v <= min(y + RADIUS, height - 1); v++)
        for (int u = max(x - RADIUS, 0); u <= min(x + RADIUS, width - 1); u++)
            sum += (double)taps->down[v - y + RADIUS] *
                   taps->along[u - x + RADIUS] * in[v * width + u];
    return sum;
}

static void check_filter(int width, int height, float low, float high)
{
    TRYING("width = %d and height = %d, with pixels from %g to %g", width,
           height, low, high);
    int n = width * height;
    float *numbers = random_floats(2 * SIDE, n), along = 0, down = 0;
    Taps taps;
    for (int k = 0; k < SIDE; k++) {
        along += fabsf(taps.along[k] = numbers[k]);
        down += fabsf(taps.down[k] = 3 * numbers[SIDE + k]);
    }
    float *in = random_floats_between(n, n + 1, low, high);
    float *expected = poisoned_floats(n);
    float *d_in = upload(in, n), *d_out = upload(expected, n);
    for (int k = 0; k < n; k++)
        expected[k] = filtered(in, width, height, k % width, k / width, &taps);
    dim3 grid((width + 31) / 32, (height + 31) / 32), block(32, 8);
    separable_kernel<<<grid, block>>>(d_in, d_out, width, height, taps);
    float *got = download(d_out, n);
    float largest = along * down * fmaxf(-low, high);
    ASSERT_MATRIX(got, expected, height, width, 40 * 0x1p-24f * largest);
    ASSERT_UNCHANGED(d_in, in, n, "in");
    cudaFree(d_in), cudaFree(d_out);
    free(numbers), free(in), free(expected), free(got);
}

SEEDED_TEST(separable_filter_matches_the_cpu)
{
    check_filter(1, 1, 1, 2);
    check_filter(31, 33, -1, 1);
    check_filter(32, 32, 0, 255);
    check_filter(5, 70, -1e20f, 0);
    check_filter(100, 3, 0, 1e-20f);
    check_filter(75, 73, -1, 1);
}

// counted: a picture of 64 by 64
// budget: 600 accesses by one thread
// budget: 20,000 sectors
// budget: 200 bank conflicts
COUNTED_TEST(it_filters_along_and_then_down)
{
    check_filter(64, 64, -1, 1);
}
