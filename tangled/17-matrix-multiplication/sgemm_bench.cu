// Chapter 17: time every step, and then shapes from real work. With "sizes",
// time squares of many sizes.
#include <cublas_v2.h>

#include "../common/bench.h"
#include "steps.cuh"

typedef struct {
    size_t m, n, k, skip; // each matrix starts `skip` floats into its memory
} Shape;

static const Shape REAL_WORK[] = {
    {1, 4096, 4096, 0},   // a language model writes one token,
    {1, 50257, 768, 0},   // and scores its vocabulary
    {8, 11008, 4096, 0},  // it writes 8 texts at once,
    {128, 4096, 4096, 0}, // or reads a short one
    {2048, 3072, 768, 0}, // BERT
    {197, 768, 768, 0},   // a vision transformer
    {12544, 64, 147, 0},  // ResNet's first convolution,
    {49, 512, 4608, 0},   // and one of its last
    {60000, 10, 784, 0},  // a classifier of handwritten digits
    {100000, 1, 128, 0},  // a search for similar vectors
    {1000000, 3, 3, 0},   // a cloud of points is rotated
    {64, 64, 65536, 0},   // a covariance
    {128, 128, 128, 0},   // small squares
    {512, 512, 512, 0},
    {1000, 1000, 1000, 0},
    {1024, 1024, 1024, 1}, // awkward addresses and sizes
    {333, 777, 555, 0},
    {4097, 4095, 1023, 0},
};

__global__ void reference_kernel(const float *a, const float *b, float *c,
                                 size_t m, size_t n, size_t k)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= m * n)
        return;
    double sum = 0;
    for (size_t p = 0, row = i / n, col = i % n; p < k; p++)
        sum += (double)a[row * k + p] * b[p * n + col];
    c[i] = (float)sum;
}

static void multiply_with_cublas(cublasHandle_t cublas, const float *d_a,
                                 const float *d_b, float *d_c, int m, int n,
                                 int k)
{
    const float one = 1, zero = 0;
    if (cublasSgemm(cublas, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, d_b, n,
                    d_a, k, &zero, d_c, n) != CUBLAS_STATUS_SUCCESS)
        bench_fail("cublasSgemm", "failed");
}

static void time_product(cublasHandle_t cublas, Shape shape, bool every_step)
{
    size_t m = shape.m, n = shape.n, k = shape.k, skip = shape.skip;
    float *d_a = random_device_floats(skip + m * k, 1) + skip;
    float *d_b = random_device_floats(skip + k * n, 2) + skip;
    float *d_c = device_floats(skip + m * n) + skip;
    float *d_expected = device_floats(m * n);
    float *d_scratch = device_floats(sgemm_scratch_bytes(m, n, k) / 4);
    reference_kernel<<<m * n / 256 + 1, 256>>>(d_a, d_b, d_expected, m, n, k);

    double bytes = 4.0 * (m * k + k * n + m * n), flops = 2.0 * m * n * k;
    if (m == n && n == k)
        bench_begin(bytes, flops, skip ? "%zu-unaligned" : "%zu", n);
    else
        bench_begin(bytes, flops, "%zux%zux%zu", m, n, k);
    bench_expect_floats(d_c, d_expected, m * n, 4 * k * 0x1p-24f);
    while (bench_next_round()) {
        for (Step step : STEPS)
            if (every_step || !(step.plain || step.packed))
                BENCH(step.name, "book",
                      run_step(step, d_a, d_b, d_c, m, n, k, d_scratch));
        BENCH("cublas", "peer",
              multiply_with_cublas(cublas, d_a, d_b, d_c, m, n, k));
    }
    cudaFree(d_a - skip), cudaFree(d_b - skip), cudaFree(d_c - skip);
    cudaFree(d_expected), cudaFree(d_scratch);
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "sizes") != 0)
        bench_fail(argv[1], "is not an experiment; try sizes, or nothing");
    cublasHandle_t cublas;
    if (cublasCreate(&cublas) != CUBLAS_STATUS_SUCCESS)
        bench_fail("cublasCreate", "failed");
    if (argc > 1) {
        for (size_t n = 3072; n > 0; n -= 128)
            time_product(cublas, {n, n, n, 0}, false);
    } else {
        time_product(cublas, {4096, 4096, 4096, 0}, true);
        for (Shape shape : REAL_WORK)
            time_product(cublas, shape, false);
    }
    cublasDestroy(cublas);
    return 0;
}
