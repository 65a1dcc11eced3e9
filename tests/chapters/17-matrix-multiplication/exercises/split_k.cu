// Chapter 17: the test for the split-K exercise.
#include "../product.h"
#include "../synonyms.h"

#include <split_k.cu>

static void check_split(size_t m, size_t n, size_t k, size_t parts, int runs,
                        Range range)
{
    TRYING("m = %zu, n = %zu, k = %zu, parts = %zu and numbers from %g to %g",
           m, n, k, parts, range.low, range.high);
    float *a = random_floats_between(m * k, 1, range.low, range.high);
    float *b = random_floats_between(k * n, 2, range.low, range.high);
    float *d_a = upload(a, m * k), *d_b = upload(b, k * n), *c[2] = {};
    for (int run = 0; run < runs; run++) {
        float *d_c = poisoned_on_device(m * n);
        float *d_scratch = poisoned_on_device(parts * m * n);
        multiply_split(d_a, d_b, d_c, m, n, k, parts, d_scratch);
        c[run] = download(d_c, m * n);
        cudaFree(d_c), cudaFree(d_scratch);
    }
    check_product("split", m, n, k, 1, a, b, 0, NULL, c[0]);
    ASSERT_MATRIX(c[runs - 1], c[0], m, n, 0);
    cudaFree(d_a), cudaFree(d_b);
    free(a), free(b), free(c[0]), free(c[1]);
}

TEST(the_product_matches_the_cpu)
{
    const size_t cases[][4] = {
        {1, 1, 1, 3}, {33, 5, 64, 1}, {34, 33, 70, 2}, {2, 3, 430, 13}};
    for (const size_t *sizes : cases)
        check_split(sizes[0], sizes[1], sizes[2], sizes[3], 1, RANGES[0]);
    for (Range range : RANGES)
        check_split(3, 4, 50, 2, 1, range);
}

SEEDED_TEST(the_same_inputs_give_the_same_bits)
{
    check_split(7, 35, 211, 4, 2, RANGES[0]);
}

// counted: m = n = 32, k = 512 and 8 parts
// budget: 400 accesses by one thread
// budget: 10,000 sectors
// budget: 100 atomics
// budget: 0 copies to the host and back
COUNTED_TEST(the_k_tiles_are_shared_among_the_parts)
{
    check_split(32, 32, 512, 8, 1, RANGES[0]);
}
