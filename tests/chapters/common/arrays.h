// Chapter 2: test data, and ways to move and compare it.
#ifndef ARRAYS_H
#define ARRAYS_H

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "suite.h"

static const size_t AWKWARD_SIZES[] = {0, 1, 31, 32, 33, 255, 256, 257,
                                       1000, 1023, 1024, 1025, 10007, 100000};

static inline size_t first_difference(const float *got, const float *expected,
                                      size_t n, float tolerance)
{
    size_t i = 0;
    while (i < n && fabsf(got[i] - expected[i]) <= tolerance)
        i++;
    return i;
}

static inline int digits_to_tell(float a, float b)
{
    return fabsf(a - b) < 2e-5f * fabsf(b) ? 9 : 6;
}

#define IS_AND_ISNT(a, b) digits_to_tell(a, b), a, digits_to_tell(a, b), b

#define ASSERT_FLOATS(got, expected, n, tolerance)                            \
    do {                                                                      \
        size_t at_ = first_difference(got, expected, n, tolerance);           \
        ck_assert_msg(at_ == (size_t)(n),                                     \
                      "element %zu of %zu is %.*g, not %.*g", at_,            \
                      (size_t)(n), IS_AND_ISNT((got)[at_], (expected)[at_])); \
    } while (0)

#define ASSERT_MATRIX(got, expected, rows, cols, tolerance)               \
    do {                                                                  \
        size_t cols_ = (cols), n_ = cols_ * (rows);                       \
        size_t at_ = first_difference(got, expected, n_, tolerance);      \
        ck_assert_msg(at_ == n_, "row %zu, column %zu is %.*g, not %.*g", \
                      at_ / cols_, at_ % cols_,                           \
                      IS_AND_ISNT((got)[at_], (expected)[at_]));          \
    } while (0)

#define ASSERT_CUDA(call)                                    \
    do {                                                     \
        cudaError_t status_ = (call);                        \
        ck_assert_msg(status_ == cudaSuccess, "%s, from %s", \
                      cudaGetErrorName(status_), #call);     \
    } while (0)

static inline float *poisoned_floats(size_t n)
{
    float *h_array = (float *)malloc((n + 1) * sizeof(float));
    ck_assert_ptr_nonnull(h_array);
    memset(h_array, 0xff, (n + 1) * sizeof(float));
    return h_array;
}

// The numbers lie between -1 and 1.
static inline float *random_floats(size_t n, long seed)
{
    float *h_array = poisoned_floats(n);
    srand48(seed);
    for (size_t i = 0; i < n; i++)
        h_array[i] = (float)(2 * drand48() - 1);
    return h_array;
}

static inline float *random_floats_between(size_t n, long seed, float low,
                                           float high)
{
    float *h_array = random_floats(n, seed);
    for (size_t i = 0; i < n; i++)
        h_array[i] = low + (h_array[i] + 1) / 2 * (high - low);
    return h_array;
}

static inline float *upload(const float *h_array, size_t n)
{
    float *d_array;
    size_t bytes = n * sizeof(float);
    ASSERT_CUDA(cudaMalloc(&d_array, bytes));
    ASSERT_CUDA(cudaMemcpy(d_array, h_array, bytes, cudaMemcpyHostToDevice));
    return d_array;
}

static inline float *download(const float *d_array, size_t n)
{
    float *h_array = poisoned_floats(n);
    size_t bytes = n * sizeof(float);
    ASSERT_CUDA(cudaGetLastError());
    if (n == 0) // an empty copy need not wait
        ASSERT_CUDA(cudaDeviceSynchronize());
    ASSERT_CUDA(cudaMemcpy(h_array, d_array, bytes, cudaMemcpyDeviceToHost));
    return h_array;
}

// It compares bits, so that poison equals itself.
static inline size_t first_change(const float *d_array, const float *h_array,
                                  size_t n)
{
    float *now = download(d_array, n);
    const char *is = (const char *)now, *was = (const char *)h_array;
    size_t byte = 0;
    while (byte < n * sizeof(float) && is[byte] == was[byte])
        byte++;
    free(now);
    return byte / sizeof(float);
}

#define ASSERT_UNCHANGED(d_array, h_array, n, what)                        \
    do {                                                                   \
        size_t at_ = first_change(d_array, h_array, n);                    \
        ck_assert_msg(at_ == (size_t)(n), "element %zu of %s was changed", \
                      at_, what);                                          \
    } while (0)

#endif
