// Chapter 18: a random product, and its answer in double precision.
#ifndef TRIAL_H
#define TRIAL_H

#include "../common/arrays.h"

#include "../../../tangled/18-tensor-cores/mma_gemm.cuh"

typedef struct {
    Product job;
    bf16 *allocations[3];
    double *exact, *bound;
} Trial;

// Rounds the floats where they lie, and puts them `skip` numbers into an array.
static inline bf16 *upload_rounded(float *numbers, size_t n, size_t skip)
{
    size_t bytes = (skip + n + 1) * sizeof(bf16);
    bf16 *rounded = (bf16 *)poisoned_floats(skip + n), *d_array;
    for (size_t i = 0; i < n; i++) {
        rounded[skip + i] = __float2bfloat16(numbers[i]);
        numbers[i] = __bfloat162float(rounded[skip + i]);
    }
    ASSERT_CUDA(cudaMalloc(&d_array, bytes));
    ASSERT_CUDA(cudaMemcpy(d_array, rounded, bytes, cudaMemcpyHostToDevice));
    free(rounded);
    return d_array;
}

// C is followed by one more number, which nobody should write.
static inline void poison_product(Product job)
{
    size_t bytes = ((size_t)job.m * job.n + 1) * sizeof(bf16);
    ASSERT_CUDA(cudaMemset(job.c, 0xff, bytes));
    ASSERT_CUDA(cudaDeviceSynchronize());
}

// Matrix number `shifted` (0, 1 or 2) starts one number into its allocation.
static inline Trial begin_trial(const int shape[3], int shifted = -1,
                                float low = -1, float high = 1)
{
    size_t m = shape[0], n = shape[1], k = shape[2];
    float *a = random_floats_between(m * k, 1, low, high);
    float *b = random_floats_between(n * k, 2, low, high);
    bf16 *d_a = upload_rounded(a, m * k, shifted == 0);
    bf16 *d_b = upload_rounded(b, n * k, shifted == 1), *d_c;
    ASSERT_CUDA(cudaMalloc(&d_c, (m * n + 2) * sizeof(bf16)));
    Product job = {d_a + (shifted == 0), d_b + (shifted == 1),
                   d_c + (shifted == 2), shape[0], shape[1], shape[2]};
    double *exact = (double *)malloc((2 * m * n + 1) * sizeof(double));
    ck_assert_ptr_nonnull(exact);
    Trial trial = {job, {d_a, d_b, d_c}, exact, exact + m * n};
    for (size_t i = 0; i < m * n; i++) {
        double exact = 0, magnitude = 0;
        for (size_t p = 0; p < k; p++) {
            double term = (double)a[i / n * k + p] * b[i % n * k + p];
            exact += term, magnitude += fabs(term);
        }
        double adding = (k + 1) * 0x1p-23 * magnitude;
        trial.exact[i] = exact;
        trial.bound[i] = adding + 0x1p-8 * (fabs(exact) + adding);
    }
    free(a), free(b);
    poison_product(job);
    return trial;
}

// Leaves C poisoned again, ready for another kernel.
static inline void check_trial(Trial trial, const char *name)
{
    Product job = trial.job;
    size_t count = (size_t)job.m * job.n;
    bf16 *c = (bf16 *)poisoned_floats(count);
    ASSERT_CUDA(cudaMemcpy(c, job.c, (count + 1) * sizeof(bf16),
                           cudaMemcpyDeviceToHost));
    for (size_t i = 0; i < count; i++) {
        double got = __bfloat162float(c[i]);
        if (!(fabs(got - trial.exact[i]) <= trial.bound[i]))
            ck_abort_msg("%s, %dx%dx%d: C[%zu][%zu] is %g, not %g",
                         name, job.m, job.n, job.k, i / job.n, i % job.n, got,
                         trial.exact[i]);
    }
    ck_assert_msg(isnan(__bfloat162float(c[count])), "%s overran C", name);
    free(c);
    poison_product(job);
}

static inline void end_trial(Trial trial)
{
    for (bf16 *d_array : trial.allocations)
        cudaFree(d_array);
    free(trial.exact);
}

#endif
