// Chapter 14: the test for the exercise with 65,536 bins.
#include "../../common/arrays.h"

#include <many_bins.cu>

const unsigned MANY = 65536, LONGEST = 3001;

// The samples are `values` different numbers, `gap` apart.
static void check_samples(size_t n, unsigned threads, unsigned least,
                          unsigned values, unsigned gap)
{
    TRYING("n = %zu, in blocks of %u, and samples from %u to %u", n, threads,
           least, least + (values - 1) * gap);
    static unsigned short in[LONGEST], in_after[LONGEST];
    static unsigned got[MANY], expected[MANY];
    memset(expected, 0, sizeof expected);
    srand48(n);
    for (size_t i = 0; i < n; i++) {
        in[i] = least + lrand48() % values * gap;
        expected[in[i]]++;
    }
    unsigned short *d_in;
    unsigned *d_counts;
    ASSERT_CUDA(cudaMalloc(&d_in, n * sizeof *in));
    ASSERT_CUDA(cudaMalloc(&d_counts, sizeof got));
    ASSERT_CUDA(cudaMemcpy(d_in, in, n * sizeof *in, cudaMemcpyDefault));
    ASSERT_CUDA(cudaMemset(d_counts, 0, sizeof got));
    count_samples<<<n / threads + 1, threads>>>(d_in, n, d_counts);
    ASSERT_CUDA(cudaMemcpy(got, d_counts, sizeof got, cudaMemcpyDefault));
    unsigned bin = 0;
    while (bin < MANY - 1 && got[bin] == expected[bin])
        bin++;
    ck_assert_msg(got[bin] == expected[bin], "bin %u is %u, not %u", bin,
                  got[bin], expected[bin]);
    ASSERT_CUDA(cudaMemcpy(in_after, d_in, n * sizeof *in, cudaMemcpyDefault));
    ck_assert_msg(memcmp(in_after, in, n * sizeof *in) == 0, "in was changed");
    cudaFree(d_in), cudaFree(d_counts);
}

TEST(flat_and_varied_samples_are_counted)
{
    const size_t sizes[] = {0, 1, 31, 33, LONGEST};
    for (size_t n : sizes) {
        check_samples(n, 128, MANY - 1, 1, 0);
        check_samples(n, 32, 0, 1, 0);
        check_samples(n, 96, 0, 5, 1);
        check_samples(n, 1024, 255, 16, 4096);
        check_samples(n, 256, 0, MANY, 1);
    }
}

// counted: 2,048 samples of 5 different values
// budget: 320 atomics
COUNTED_TEST(a_warp_makes_one_atomic_for_each_value)
{
    check_samples(2048, 128, 7, 5, 16001);
}
