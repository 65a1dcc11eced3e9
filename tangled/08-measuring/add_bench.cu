// Chapter 8: time vector addition against CUB's, and against a copy.
#include "add.cu"
#include "add_four.cuh"
#include "add_scalar.cuh"
#include "vectors.cuh"

// Older toolkits have no DeviceTransform.
#if __has_include(<cub/device/device_transform.cuh>)
#include <cub/device/device_transform.cuh>

static void time_cub(float *a, float *b, float *sum, size_t n)
{
    BENCH("cub", "peer",
          CUDA_CHECK(cub::DeviceTransform::Transform(
              cuda::std::make_tuple(a, b), sum, n, cuda::std::plus<float>())));
}
#else
static void time_cub(float *, float *, float *, size_t) {}
#endif

// The arrays begin `skip` floats into their allocations.
static void time_add(size_t n, int skip)
{
    Vectors v = make_vectors(n + skip);
    float *a = v.d_a + skip, *b = v.d_b + skip, *sum = v.d_sum + skip;
    bench_begin(12.0 * n, n, "%zu%s", n, skip ? "-unaligned" : "");
    bench_expect_floats(sum, v.d_expected + skip, n, 0);
    while (bench_next_round()) {
        size_t blocks = n / 1024 + 1;
        BENCH("scalar", "book", add_scalar<<<4 * blocks, 256>>>(a, b, sum, n));
        BENCH("four", "book", add_four<<<blocks, 256>>>(a, b, sum, n));
        BENCH("restrict", "book", add_restrict<<<blocks, 256>>>(a, b, sum, n));
        BENCH("add", "book", CUDA_CHECK(add(a, b, sum, n, 0)));
        if (n <= INT32_MAX) {
            time_cub(a, b, sum, n);
            bench_copy();
        }
    }
    free_vectors(v);
}

int main(void)
{
    size_t n = 1 << 28, huge = 2200000003;
    while (!bench_fits(28.0 * n)) // four arrays, and the copy's
        n /= 2;
    time_add(n, 0);
    time_add(1 << 16, 0);
    time_add(10000019, 0);
    time_add(n, 1);
    if (bench_fits(16.0 * huge))
        time_add(huge, 0);
    const int jobs[][2] = {
        {768, 0},      // one token, in a small language model
        {50257, 1},    // that model's scores, for its second text
        {786432, 0},   // 1,024 of its tokens
        {150528, 0},   // a small picture
        {2073600, 0},  // a frame of video
        {12192768, 0}, // a photograph
        {6001215, 2},  // a column of a table
        {13230000, 3}, // part of a song
        {16777216, 0}, // a layer of a large model
    };
    for (const int *job : jobs)
        time_add(job[0], job[1]);
    return 0;
}
