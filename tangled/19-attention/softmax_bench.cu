// Chapter 19: time softmax.
#include "../common/bench.h"
#include "softmax_steps.cuh"

// A thread for each row. The scores are small, so the formula will do.
__global__ void reference_kernel(const float *in, float *out, size_t rows,
                                 size_t cols)
{
    size_t row = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows)
        return;
    double sum = 0;
    for (size_t i = row * cols; i < (row + 1) * cols; i++)
        sum += exp((double)in[i]);
    for (size_t i = row * cols; i < (row + 1) * cols; i++)
        out[i] = exp((double)in[i]) / sum;
}

static void time_softmax(size_t rows, size_t cols, bool with_steps = false)
{
    while (!bench_fits(20.0 * rows * cols))
        rows /= 2;
    size_t n = rows * cols;
    float *d_in = random_device_floats(n, 1);
    float *d_out = device_floats(n), *d_expected = device_floats(n);
    reference_kernel<<<rows / 32 + 1, 32>>>(d_in, d_expected, rows, cols);

    bench_begin(8.0 * n, 0, "%zux%zu", rows, cols);
    bench_expect_floats(d_out, d_expected, n, 2e-5f / cols);
    while (bench_next_round()) {
        if (with_steps) {
            BENCH("three-pass", "book",
                  three_pass_kernel<<<rows, 256>>>(d_in, d_out, cols));
            BENCH("two-pass", "book",
                  two_pass_kernel<<<rows, 256>>>(d_in, d_out, cols));
        }
        BENCH("registers", "book",
              CUDA_CHECK(softmax_by_blocks(d_in, d_out, rows, cols, 0)));
        BENCH("softmax", "book",
              CUDA_CHECK(softmax(d_in, d_out, rows, cols, 0)));
        bench_copy();
    }
    cudaFree(d_in), cudaFree(d_out), cudaFree(d_expected);
}

int main(void)
{
    time_softmax(32768, 4096, true);
    time_softmax(262144, 8); // choosing among experts
    time_softmax(16384, 64);
    time_softmax(301056, 49); // the scores of attention
    time_softmax(262144, 128);
    time_softmax(151296, 197);
    time_softmax(512, 512);
    time_softmax(32768, 1024);
    time_softmax(30000, 1500);
    time_softmax(10007, 3001);
    time_softmax(1, 1000); // classifying pictures
    time_softmax(256, 1000);
    time_softmax(256, 32000); // vocabularies
    time_softmax(1024, 50257, true);
    time_softmax(16, 128256);
    time_softmax(1, 151936);
    return 0;
}
