// Chapter 15: the test for the exclusive scan exercise.
#include "../../common/arrays.h"
#include "stream_trial.h"

#include <exclusive.cu>

// The elements are a few times `unit`, a power of two, and so add exactly.
static void check_scan(size_t n, int low, int high, float unit)
{
    TRYING("n = %zu, and elements from %g to %g", n, low * unit, high * unit);
    size_t bytes = n * sizeof(float), room = scan_scratch_bytes(n) / 4;
    float *in = random_floats_between(n, n, low, high), total = 0;
    float *expected = poisoned_floats(n + room), *d_out = upload(expected, n);
    float *d_scratch = upload(expected, room);
    for (size_t i = 0; i < n; i++) {
        // The last element has no part in any result, however large it is.
        in[i] = i + 1 < n ? unit * roundf(in[i]) : 1e30f;
        expected[i] = total;
        total += in[i];
    }
    float *d_in = upload(in, n);
    TrialArray arrays[] = {{d_in, bytes}, {d_out, bytes}};
    StreamTrial trial = begin_stream_trial(arrays, 2);
    ASSERT_CUDA(exclusive_scan(d_in, n, d_out, d_scratch, trial.stream));
    end_stream_trial(trial);
    float *got = download(d_out, n);
    ASSERT_FLOATS(got, expected, n, 0);
    ASSERT_UNCHANGED(d_in, in, n, "the input");
    cudaFree(d_in), cudaFree(d_out), cudaFree(d_scratch);
    free(in), free(expected), free(got);
}

TEST(exclusive_scan_matches_the_cpu)
{
    const size_t sizes[] = {0, 1, 2, 33, 1000, TILE, TILE + 1, TILE + 2};
    for (size_t n : sizes)
        check_scan(n, -9, 9, 0.125f);
    check_scan(257, -9999, -1, 0x1p-60f);
    check_scan(100000, 0, 99, 0x1p40f);
}

// counted: 10,007 elements
// budget: 1 kernel in a row
// budget: 0 kernels in the default stream
COUNTED_TEST(one_scan_does_all_the_work)
{
    check_scan(10007, -9, 9, 0.125f);
}
