// Chapter 20: tests of the exercise add_norm.
#include "../../common/arrays.h"
#include "stream_trial.h"

#include <add_norm.cu>

// The rows' deltas are near `offset`, 0 and -offset in turn.
static void check_rows(size_t rows, size_t cols, float scale, float offset)
{
    TRYING("rows = %zu and cols = %zu, with x up to %g and deltas near %g",
           rows, cols, scale, offset);
    size_t n = rows * cols, bytes = n * sizeof(float);
    float *x = random_floats_between(n, n, -scale, scale);
    float *delta = random_floats_between(n, n + 1, -scale, scale);
    float *expected = poisoned_floats(n);
    for (size_t i = 0; i < n; i++)
        delta[i] += offset * (1 - (int)(i / cols % 3));
    float *d_x = upload(x, n), *d_delta = upload(delta, n);
    float *d_out = upload(expected, n);
    for (size_t first = 0; first < n; first += cols) {
        double mean = 0, variance = 0;
        for (size_t i = first; i < first + cols; i++) {
            x[i] += delta[i];
            mean += (double)x[i] / cols;
        }
        for (size_t i = first; i < first + cols; i++)
            variance += (x[i] - mean) * (x[i] - mean) / cols;
        for (size_t i = first; i < first + cols; i++)
            expected[i] = (x[i] - mean) / sqrt(variance + 1e-5);
    }
    TrialArray arrays[] = {{d_x, bytes}, {d_delta, bytes}, {d_out, bytes}};
    StreamTrial trial = begin_stream_trial(arrays, 3);
    ASSERT_CUDA(add_norm(d_x, d_delta, d_out, rows, cols, trial.stream));
    end_stream_trial(trial);
    float *sums = download(d_x, n), *got = download(d_out, n);
    size_t at = first_difference(sums, x, n, 0);
    ck_assert_msg(at == n, "row %zu, column %zu of x is %g, not %g", at / cols,
                  at % cols, sums[at], x[at]);
    ASSERT_MATRIX(got, expected, rows, cols, offset == 0 ? 1e-4f : 2e-3f);
    ASSERT_UNCHANGED(d_delta, delta, n, "delta");
    cudaFree(d_x), cudaFree(d_delta), cudaFree(d_out);
    free(x), free(delta), free(expected), free(sums), free(got);
}

TEST(rows_are_added_and_normalised)
{
    const size_t widths[] = {1, 31, 32, 33, 1031, 2047, 2048};
    for (size_t cols : widths) {
        check_rows(1, cols, 1, 0);
        check_rows(11, cols, 1, 1000);
    }
    check_rows(3, 768, 0.003f, 0); // where the 1e-5 matters
    check_rows(4, 130, 1e9f, 0);
    check_rows(1100, 5, 1, 0);
}

LAUNCH_TEST(there_may_be_more_rows_than_a_grid_is_high)
{
    const size_t rows = 70000;
    TRYING("rows = %zu and cols = 1", rows);
    float *numbers = random_floats(3 * rows, 1), *d = upload(numbers, 3 * rows);
    ASSERT_CUDA(add_norm(d, d + rows, d + 2 * rows, rows, 1, 0));
    ASSERT_CUDA(cudaGetLastError());
    ASSERT_CUDA(cudaDeviceSynchronize());
    cudaFree(d), free(numbers);
}

// counted: 64 rows of 1,024
// budget: 36,800 sectors
// budget: 1,000 accesses by one thread
// budget: 0 kernels in the default stream
COUNTED_TEST(each_array_is_touched_once_each_way)
{
    check_rows(64, 1024, 1, 0);
}
