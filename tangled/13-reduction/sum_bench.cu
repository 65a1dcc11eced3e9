// Chapter 13: time each step of the sum, and CUB's.
#include <cub/device/device_reduce.cuh>

#include "../common/bench.h"
#include "steps.cuh"

// Whole numbers either side of zero, so that any order gives the same sum.
static __host__ __device__ int element(size_t i)
{
    return (int)(random_bits(i, 1) % 201) - 100;
}

static __global__ void fill_kernel(float *out, size_t n)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = element(i);
}

static float *expected_sum(size_t n)
{
    long long total = 0;
    for (size_t i = 0; i < n; i++)
        total += element(i);
    float h_sum = total, *d_sum = device_floats(1);
    CUDA_CHECK(cudaMemcpy(d_sum, &h_sum, sizeof h_sum, cudaMemcpyDefault));
    return d_sum;
}

static void time_sums(size_t n, bool misaligned)
{
    float *d_array = device_floats(n + 1), *d_in = d_array + misaligned;
    float *d_out = device_floats(1), *d_expected = expected_sum(n);
    float *d_scratch = device_floats(scratch_floats(n, THREADS));
    fill_kernel<<<n / 256 + 1, 256>>>(d_in, n);
    const SumPass nothing = {sum_nothing, THREADS, THREADS};
    float *d_zero = expected_sum(0);

    void *d_cub = NULL;
    size_t bytes = 0;
    CUDA_CHECK(cub::DeviceReduce::Sum(d_cub, bytes, d_in, d_out, (int)n));
    CUDA_CHECK(cudaMalloc(&d_cub, bytes));

    bench_begin(4.0 * n, n, "%zu%s", n, misaligned ? "-misaligned" : "");
    while (bench_next_round()) {
        bench_expect_floats(d_out, d_expected, 1, 0);
        for (SumStep step : SUM_STEPS)
            BENCH(step.name, "book",
                  CUDA_CHECK(run_step(step, d_in, n, d_out, d_scratch)));
        BENCH("cub", "peer",
              CUDA_CHECK(
                  cub::DeviceReduce::Sum(d_cub, bytes, d_in, d_out, (int)n)));
        bench_copy();
        bench_expect_floats(d_out, d_zero, 1, 0);
        BENCH("nothing", "limit",
              CUDA_CHECK(run_passes(nothing, d_in, n, d_out, d_scratch, 0)));
    }
    cudaFree(d_array), cudaFree(d_out), cudaFree(d_expected);
    cudaFree(d_scratch), cudaFree(d_cub), cudaFree(d_zero);
}

int main(void)
{
    size_t n = 1 << 28;
    while (!bench_fits(8.1 * n))
        n /= 2;
    time_sums(n, false);
    time_sums(10000, false);
    time_sums(1000000, false);
    time_sums(30000001, false);
    time_sums(30000001, true);
    const size_t jobs[][2] = {
        {256, false},      // the losses of a batch
        {50257, true},     // a language model's scores, for its second text
        {151936, false},   // another model's
        {307200, false},   // a small frame of video
        {2073600, false},  // a larger one
        {6001215, true},   // a column of a table
        {12192768, false}, // a photograph
        {13230000, true},  // part of a song
        {45088768, false}, // a layer of a language model
    };
    for (const size_t *job : jobs)
        time_sums(job[0], job[1]);
    return 0;
}
