// Chapter 10: the test for the exercise of keeping the positive elements.
#include "../../common/arrays.h"

#include <keep.cu>

static void check_kept(size_t n, float low, float high)
{
    TRYING("n = %zu, and elements from %g to %g", n, low, high);
    size_t kept, *d_kept, count = 0;
    float *in = random_floats_between(n, n, low, high);
    float *expected = poisoned_floats(n);
    for (size_t i = 0; low < 0 && i < n; i++)
        if (i % 11 == 5 || i / 100 % 10 == 3)
            in[i] = i % 3 ? 0 : NAN; // which is not positive either
    float *d_in = upload(in, n), *d_out = upload(expected, n);
    for (size_t i = 0; i < n; i++)
        if (in[i] > 0)
            expected[count++] = in[i];
    ASSERT_CUDA(cudaMalloc(&d_kept, sizeof kept));
    ASSERT_CUDA(cudaMemset(d_kept, 0xff, sizeof kept));
    keep_kernel<<<1, 32>>>(d_in, d_out, n, d_kept);
    float *got = download(d_out, n);
    ASSERT_CUDA(cudaMemcpy(&kept, d_kept, sizeof kept, cudaMemcpyDefault));
    ASSERT_FLOATS(got, expected, count, 0);
    ck_assert_msg(kept != ~(size_t)0, "*kept was never set");
    ck_assert_msg(kept == count, "*kept is %zu, not %zu", kept, count);
    for (size_t i = count; i < n; i++)
        ck_assert_msg(isnan(got[i]), "element %zu is set, with only %zu kept",
                      i, count);
    ASSERT_UNCHANGED(d_in, in, n, "in");
    cudaFree(d_in), cudaFree(d_out), cudaFree(d_kept);
    free(in), free(expected), free(got);
}

TEST(the_positive_elements_are_kept_in_order)
{
    for (size_t n : AWKWARD_SIZES)
        check_kept(n, -1, 1);
    check_kept(1000, -2, -1);
    check_kept(1000, -1e-30f, 1e-30f);
    check_kept(3000, -1e30f, 1e28f);
    check_kept(70001, 1, 1000);
}

// counted: 4,096 elements
// budget: 1,000 global requests
// budget: 256 atomics
COUNTED_TEST(every_lane_reads_its_share)
{
    check_kept(4096, -1, 1);
}
