// Chapter 9: time the transposes, beside cuBLAS and a copy.
#include <cublas_v2.h>

#include "../common/bench.h"
#include "steps.cuh"

__global__ void reference(const float *in, float *out, size_t rows, size_t cols)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < rows * cols)
        out[i] = in[i % rows * cols + i / rows];
}

// cuBLAS stores a matrix by columns, so to it our output is rows by cols.
static void transpose_with_cublas(cublasHandle_t cublas, const float *d_in,
                                  float *d_out, int rows, int cols)
{
    const float one = 1, zero = 0;
    if (cublasSgeam(cublas, CUBLAS_OP_T, CUBLAS_OP_N, rows, cols, &one, d_in,
                    cols, &zero, d_out, rows, d_out,
                    rows) != CUBLAS_STATUS_SUCCESS)
        bench_fail("cublasSgeam", "failed");
}

// The arrays begin `skip` floats into their allocations.
static void time_transposes(cublasHandle_t cublas, size_t rows, size_t cols,
                            int first_step, int skip = 0)
{
    while (!bench_fits(20.0 * rows * cols))
        rows /= 2, cols /= 2;
    size_t n = rows * cols;
    float *d_in = random_device_floats(skip + n, 1) + skip;
    float *d_out = device_floats(skip + n) + skip;
    float *d_expected = device_floats(n);
    reference<<<n / 256 + 1, 256>>>(d_in, d_expected, rows, cols);

    bench_begin(8.0 * n, 0, "%zux%zu%s", rows, cols, skip ? "-unaligned" : "");
    bench_expect_floats(d_out, d_expected, n, 0);
    while (bench_next_round()) {
        for (int step = first_step; step < STEP_COUNT; step++)
            BENCH(STEP_NAMES[step], "book",
                  run_step(step, d_in, d_out, rows, cols));
        BENCH("cublas", "peer",
              transpose_with_cublas(cublas, d_in, d_out, rows, cols));
        bench_copy();
    }
    cudaFree(d_in - skip), cudaFree(d_out - skip), cudaFree(d_expected);
}

int main(void)
{
    cublasHandle_t cublas;
    if (cublasCreate(&cublas) != CUBLAS_STATUS_SUCCESS)
        bench_fail("cublasCreate", "failed");
    time_transposes(cublas, 16384, 16384, ROWWISE);
    time_transposes(cublas, 10007, 12289, ROWWISE);
    time_transposes(cublas, 512, 512, ROWWISE);
    const size_t shapes[][2] = {
        {4096, 11008}, // a layer of a language model
        {50257, 768},  // its table of words
        {8, 151936},   // its scores for eight texts
        {32768, 128},  // its keys
        {197, 64},     // one head's keys, for a small picture
        {1080, 1920},  // a frame of video
        {12192768, 3}, // a photograph, from pixels to planes
        {3, 12192768}, // and back
        {13230000, 2}, // a song in stereo
        {6, 2880000},  // a minute of sound in six channels
        {1000000, 17}, // a table, stored by rows
        {24, 1000000}, // one stored by columns
        {9, 1000003},  // nine sensors' readings
        {581012, 54},  // a data set of measurements
        {70000, 784},  // one of small pictures
    };
    for (const size_t *shape : shapes)
        time_transposes(cublas, shape[0], shape[1], DOWN);
    time_transposes(cublas, 3024, 4032, DOWN, 1); // a photograph
    cublasDestroy(cublas);
    return 0;
}
