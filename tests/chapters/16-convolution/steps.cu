// Chapter 16: tests of every step of the convolution.
#include "../common/arrays.h"

#include "../../../tangled/16-convolution/steps.cu"

static bool is_right(const float *in, const float *out, int width, int height,
                     const Weights *weights, int x, int y)
{
    double sum = 0, sizes = 0;
    for (int v = max(y - 2, 0); v <= min(y + 2, height - 1); v++) {
        for (int u = max(x - 2, 0); u <= min(x + 2, width - 1); u++) {
            double weight = weights->at[v - y + 2][u - x + 2];
            sum += weight * in[v * width + u];
            sizes += fabs(weight * in[v * width + u]);
        }
    }
    return fabs(out[y * width + x] - sum) <= 26 * 0x1p-24 * sizes;
}

// The pictures start `in_at` and `out_at` floats past an aligned address.
static void check_steps(int width, int height, int in_at, int out_at)
{
    int n = width * height;
    Weights weights;
    float *in = random_floats(in_at + n, n), *numbers = random_floats(25, 7);
    float *poison = poisoned_floats(out_at + n + 1);
    float *d_in = upload(in, in_at + n);
    memcpy(weights.at, numbers, sizeof weights.at);
    ASSERT_CUDA(upload_weights(&weights));
    for (int step = 0; step < STEPS; step++) {
        float *d_out = upload(poison, out_at + n + 1);
        ASSERT_CUDA(convolve_by_step(step, d_in + in_at, d_out + out_at, width,
                                     height, weights));
        float *got = download(d_out + out_at, n + 1);
        for (int k = 0; k < n; k++)
            if (!is_right(in + in_at, got, width, height, &weights, k % width,
                          k / width))
                ck_abort_msg("step %d, %d x %d: pixel (%d, %d) is wrong", step,
                             width, height, k % width, k / width);
        ck_assert(isnan(got[n]));
        cudaFree(d_out), free(got);
    }
    cudaFree(d_in), free(in), free(numbers), free(poison);
}

SEEDED_TEST(every_step_matches_the_definition)
{
    const int widths[] = {0, 0, 5, 1, 2, 4, 1, 31, 32, 33, 8, 3, 12, 127, 129};
    const int heights[] = {0, 5, 0, 1, 3, 1, 67, 7, 8, 9, 63, 64, 65, 5, 3};
    for (size_t k = 0; k < sizeof widths / sizeof *widths; k++)
        check_steps(widths[k], heights[k], 0, 0);
    for (int over = -1; over <= 1; over++)
        check_steps(128 + 4 * over, 32 + over, 0, 0);
}

TEST(every_step_takes_thin_pictures)
{
    const int shapes[][2] = {{4, 1030}, {5, 515}, {64, 65}, {516, 8}, {259, 9}};
    for (const int *shape : shapes)
        check_steps(shape[0], shape[1], 0, 0);
}

SEEDED_TEST(every_step_takes_unaligned_pictures)
{
    check_steps(36, 10, 1, 0);
    check_steps(36, 10, 0, 2);
}

TEST(a_tall_picture_gets_a_legal_grid)
{
    const int heights[] = {65535 * 8, 65535 * 8 + 1, 1 << 30};
    for (int height : heights) {
        dim3 grid = grid_for(1, height, 32, 8);
        ck_assert_uint_le(max(grid.y, grid.z), 65535);
        ck_assert_uint_ge(grid.y * grid.z * 8, height);
        ck_assert_uint_lt((grid.y - 1) * grid.z * 8, height);
    }
}

TEST(convolve_refuses_bad_sizes_and_overlapping_pictures)
{
    float *in = random_floats(32, 1), *d = upload(in, 32);
    ck_assert(convolve(d, d + 16, -4, 4, in, 0) == cudaErrorInvalidValue);
    ck_assert(convolve(d, d + 16, 0, (1 << 30) + 1, in, 0) != cudaSuccess);
    ck_assert(convolve(d, d, 4, 4, in, 0) == cudaErrorInvalidValue);
    ck_assert(convolve(d + 15, d, 4, 4, in, 0) == cudaErrorInvalidValue);
    ASSERT_CUDA(convolve(d, d + 16, 4, 4, in, 0));
    cudaFree(d), free(in);
}

WRONG_TEST(convolve_refuses_null_and_leaves_an_earlier_error)
{
    float *in = random_floats(32, 1), *d = upload(in, 32);
    ck_assert(convolve(NULL, d, 4, 4, in, 0) == cudaErrorInvalidValue);
    ck_assert(convolve(d, NULL, 4, 4, in, 0) == cudaErrorInvalidValue);
    ck_assert(convolve(d, d + 16, 4, 4, NULL, 0) == cudaErrorInvalidValue);
    cudaError_t earlier = cudaSetDevice(-1);
    ck_assert_int_ne(earlier, cudaSuccess);
    ck_assert_int_eq(convolve(d, d + 16, 4, 4, in, 0), earlier);
    ck_assert_int_eq(cudaGetLastError(), earlier);
    cudaFree(d), free(in);
}
