// Chapter 19: tests of softmax.
#include "../common/arrays.h"

#include "../../../tangled/19-attention/softmax_steps.cuh"

typedef void (*Softmax)(float *d_in, float *d_out, size_t rows, size_t cols);

static void check_row(const float *x, const float *got, size_t cols)
{
    double max = -INFINITY, sum = 0;
    for (size_t i = 0; i < cols; i++)
        max = fmax(max, x[i]);
    for (size_t i = 0; i < cols; i++)
        sum += exp(x[i] - max);
    for (size_t i = 0; i < cols; i++) {
        double expected = exp(x[i] - max) / sum;
        if (!(fabs(got[i] - expected) <= 3e-5 * expected + FLT_MIN))
            ck_abort_msg("%zu of %zu is %g, not %g", i, cols, got[i], expected);
    }
}

static void check_softmax(Softmax run, size_t cols)
{
    float *x = random_floats(5 * cols, cols);
    for (size_t i = 0; i < cols; i++) {
        x[cols + i] *= 200;
        x[2 * cols + i] += 1000;
        x[3 * cols + i] -= 1000;
        if (i < cols * 9 / 10)
            x[4 * cols + i] = -INFINITY;
    }
    float *poison = poisoned_floats(5 * cols);
    float *d_in = upload(x, 5 * cols), *d_out = upload(poison, 5 * cols);
    run(d_in, d_out, 5, cols);
    float *got = download(d_out, 5 * cols);
    for (size_t row = 0; row < 5; row++)
        check_row(x + row * cols, got + row * cols, cols);
    cudaFree(d_in), cudaFree(d_out), free(x), free(poison), free(got);
}

static void three_passes(float *d_in, float *d_out, size_t rows, size_t cols)
{
    three_pass_kernel<<<rows, 256>>>(d_in, d_out, cols);
}

static void two_passes(float *d_in, float *d_out, size_t rows, size_t cols)
{
    two_pass_kernel<<<rows, 256>>>(d_in, d_out, cols);
}

static void routine(float *d_in, float *d_out, size_t rows, size_t cols)
{
    ASSERT_CUDA(softmax(d_in, d_out, rows, cols, 0));
}

static void in_place(float *d_in, float *d_out, size_t rows, size_t cols)
{
    size_t bytes = rows * cols * sizeof(float);
    ASSERT_CUDA(cudaMemcpy(d_out, d_in, bytes, cudaMemcpyDeviceToDevice));
    ASSERT_CUDA(softmax(d_out, d_out, rows, cols, 0));
}

SEEDED_TEST(the_first_steps_match_the_cpu)
{
    const size_t lengths[] = {1, 255, 256, 257, 1009};
    for (size_t cols : lengths) {
        check_softmax(three_passes, cols);
        check_softmax(two_passes, cols);
    }
}

static void by_blocks(float *d_in, float *d_out, size_t rows, size_t cols)
{
    ASSERT_CUDA(softmax_by_blocks(d_in, d_out, rows, cols, 0));
}

TEST(short_rows_match_the_cpu)
{
    for (size_t room = 2; room <= SHORT_ROW; room *= 2)
        for (size_t cols = room - 1; cols <= room + 1; cols++)
            check_softmax(routine, cols);
}

TEST(many_short_rows_match_the_cpu)
{
    const size_t rows = 263, lengths[] = {1, 7, 49, 197};
    for (size_t cols : lengths) {
        size_t n = rows * cols;
        float *x = random_floats_between(n + 64, cols, -9, 9);
        float *d_x = upload(x, n + 64);
        ASSERT_CUDA(softmax(d_x, d_x, rows, cols, 0));
        float *got = download(d_x, n);
        for (size_t row = 0; row < rows; row++)
            check_row(x + row * cols, got + row * cols, cols);
        ASSERT_UNCHANGED(d_x + n, x + n, 64, "what follows the last row");
        cudaFree(d_x), free(x), free(got);
    }
}

TEST(long_rows_match_the_cpu)
{
    const size_t lengths[] = {4096, 4099, 16383, 16384, 16385, 32769};
    for (size_t cols : lengths)
        check_softmax(routine, cols);
    check_softmax(by_blocks, 50257);
}

static void in_two_slices(float *d_in, float *d_out, size_t rows, size_t cols)
{
    size_t bytes = rows * cols * sizeof(float);
    ASSERT_CUDA(cudaMemcpy(d_out, d_in, bytes, cudaMemcpyDeviceToDevice));
    void *arguments[] = {&d_out, &d_out, &cols};
    ASSERT_CUDA(cudaLaunchCooperativeKernel(
        (void *)long_rows_kernel, dim3(rows, 2), dim3(64), arguments, 0, 0));
}

SEEDED_TEST(softmax_works_in_place)
{
    check_softmax(in_place, 1000);
    check_softmax(in_place, 20000);
    check_softmax(in_two_slices, 4099); // each slice has three pieces
}

TEST(a_row_with_no_answer_gives_nans)
{
    const float x[] = {-INFINITY, -INFINITY, 1, NAN, INFINITY, 1, 5, 5};
    float *d_x = upload(x, 8);
    ASSERT_CUDA(softmax(d_x, d_x, 4, 2, 0));
    float *got = download(d_x, 8);
    for (int i = 0; i < 6; i++)
        ck_assert_float_nan(got[i]);
    check_row(x + 6, got + 6, 2);
    cudaFree(d_x), free(got);
}

TEST(softmax_refuses_what_it_cannot_do)
{
    const float x[] = {1};
    float *d_x = upload(x, 1);
    const cudaError_t REFUSED = cudaErrorInvalidValue;
    ASSERT_CUDA(softmax(NULL, NULL, 0, 7, 0));
    ASSERT_CUDA(softmax(NULL, NULL, 7, 0, 0));
    ck_assert_int_eq(softmax(NULL, d_x, 1, 1, 0), REFUSED);
    ck_assert_int_eq(softmax(d_x, NULL, 1, 1, 0), REFUSED);
    ck_assert_int_eq(softmax(d_x, d_x, 1ULL << 31, 1, 0), REFUSED);
    ck_assert_int_eq(softmax(d_x, d_x, 1, (1 << 30) + 1, 0), REFUSED);
    cudaFree(d_x);
}

WRONG_TEST(softmax_leaves_an_earlier_error_for_its_owner)
{
    const float x[] = {1};
    float *d_x = upload(x, 1);
    two_pass_kernel<<<1, 2048>>>(d_x, d_x, 1);
    ck_assert_int_ne(softmax(d_x, d_x, 1, 1, 0), cudaSuccess);
    ck_assert_int_ne(cudaGetLastError(), cudaSuccess);
    cudaFree(d_x);
}
