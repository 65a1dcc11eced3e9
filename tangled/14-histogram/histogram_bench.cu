// Chapter 14: time each step of the histogram, and CUB's.
#include <cub/device/device_histogram.cuh>

#include "../common/bench.h"
#include "bytes.cuh"
#include "steps.cuh"

typedef struct {
    Count ours[BINS];
    unsigned cubs[BINS];
} Tables;

// Makes the input, and counts it in the plainest way that is quick enough.
static __global__ void fill_kernel(unsigned char *out, size_t n, Kind kind,
                                   Tables *expected)
{
    unsigned tally[BINS] = {0};
    size_t thread = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t threads = (size_t)gridDim.x * blockDim.x;
    for (size_t i = thread; i < n; i += threads) {
        out[i] = make_byte(kind, random_bits(i, 1));
        tally[out[i]]++;
    }
    for (unsigned bin = 0; bin < BINS; bin++) {
        atomicAdd(&expected->ours[bin], tally[bin]);
        atomicAdd(&expected->cubs[bin], tally[bin]);
    }
}

static void count_with_cub(void *d_scratch, size_t *bytes,
                           const unsigned char *d_in, int n, unsigned *d_counts)
{
    CUDA_CHECK(cub::DeviceHistogram::HistogramEven(d_scratch, *bytes, d_in,
                                                   d_counts, 257, 0, 256, n));
}

static void time_counts(size_t n, Kind kind, size_t offset, const char *suffix)
{
    unsigned char *d_array;
    Tables *d_got, *d_expected;
    CUDA_CHECK(cudaMalloc(&d_array, offset + n));
    CUDA_CHECK(cudaMalloc(&d_got, sizeof(Tables)));
    CUDA_CHECK(cudaMalloc(&d_expected, sizeof(Tables)));
    CUDA_CHECK(cudaMemset(d_expected, 0, sizeof(Tables)));
    unsigned char *d_in = d_array + offset;
    fill_kernel<<<128, 256>>>(d_in, n, kind, d_expected);

    void *d_scratch;
    size_t bytes = 0;
    count_with_cub(NULL, &bytes, d_in, n, d_got->cubs);
    CUDA_CHECK(cudaMalloc(&d_scratch, bytes));

    bench_begin(n, 0, "%zu%s", n, suffix);
    bool too_slow = kind != UNIFORM && n > 1000000;
    while (bench_next_round()) {
        bench_expect_bytes(d_got->ours, d_expected->ours, sizeof d_got->ours);
        for (CountStep step : COUNT_STEPS) {
            if (too_slow && step.kernel == count_global)
                continue;
            BENCH(step.name, "book",
                  CUDA_CHECK(run_count(step.kernel, d_in, n, d_got->ours, 0)));
        }
        bench_expect_bytes(d_got->cubs, d_expected->cubs, sizeof d_got->cubs);
        BENCH("cub", "peer",
              count_with_cub(d_scratch, &bytes, d_in, n, d_got->cubs));
        bench_copy();
    }
    cudaFree(d_array), cudaFree(d_got), cudaFree(d_expected);
    cudaFree(d_scratch);
}

int main(void)
{
    size_t n = 1 << 30;
    while (!bench_fits(2.1 * n))
        n /= 2;
    time_counts(n, UNIFORM, 0, "");
    time_counts(n, SKEWED, 0, "-skewed");
    time_counts(n, CONSTANT, 0, "-constant");
    time_counts(10000, UNIFORM, 0, "");
    time_counts(1000000, UNIFORM, 0, "");
    time_counts(1000000, CONSTANT, 0, "-constant");
    time_counts(30000001, UNIFORM, 1, "-misaligned");
    time_counts(1500, UNIFORM, 14, "-misaligned");     // a network packet
    time_counts(150528, SKEWED, 0, "-skewed");         // a small picture
    time_counts(2073600, SKEWED, 0, "-skewed");        // a frame of video
    time_counts(6220800, UNIFORM, 54, "-misaligned");  // one after a header
    time_counts(36578304, SKEWED, 0, "-skewed");       // a photograph
    time_counts(8294400, CONSTANT, 0, "-constant");    // a blank screen
    time_counts(100000000, UNIFORM, 3, "-misaligned"); // part of an archive
    return 0;
}
