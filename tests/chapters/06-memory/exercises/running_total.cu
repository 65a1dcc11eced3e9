// Chapter 6: the test for the running total exercise.
#include "../../common/arrays.h"

#include <running_total.cu>

static void check_totals(unsigned n)
{
    TRYING("n = %u", n);
    float *a = random_floats(256, n);
    // Small multiples of one power of two add exactly, in any order.
    const float units[] = {0x1p-10f, 1, 0x1p-40f, 0x1p30f};
    for (unsigned i = 0; i < 256; i++)
        a[i] = roundf(10000 * a[i]) * units[(n + n / 4) % 4];
    float *d_a = upload(a, 256);
    running_total_kernel<<<1, 256>>>(d_a, n);
    float *got = download(d_a, 256);
    for (unsigned i = 1; i < n; i++)
        a[i] += a[i - 1];
    ASSERT_FLOATS(got, a, 256, 0);
    cudaFree(d_a), free(a), free(got);
}

TEST(running_totals_match_the_cpu)
{
    setenv("SIM_SEED", "1", 0); // an orderly simulator would hide some races
    for (unsigned n = 0; n <= 256; n++)
        check_totals(n);
}

// counted: 256 elements
// budget: 100 accesses by one thread
// most: 40 exchanges by one thread: it should take eight rounds
COUNTED_TEST(it_takes_few_rounds)
{
    check_totals(256);
}
