// Chapter 17: compare a product with a reference in double precision.
#ifndef PRODUCT_H
#define PRODUCT_H

#include "../common/arrays.h"

// c should be alpha a b, plus beta times `before` unless that is NULL.
static inline void check_product(const char *name, size_t m, size_t n, size_t k,
                                 float alpha, const float *a, const float *b,
                                 float beta, const float *before,
                                 const float *c)
{
    for (size_t row = 0; row < m; row++)
        for (size_t col = 0; col < n; col++) {
            double exact = before ? (double)beta * before[row * n + col] : 0;
            double magnitude = fabs(exact);
            for (size_t p = 0; p < k; p++) {
                double term = (double)alpha * a[row * k + p] * b[p * n + col];
                exact += term, magnitude += fabs(term);
            }
            double got = c[row * n + col];
            if (!(fabs(got - exact) <= (k + 3) * 0x1p-24 * magnitude))
                ck_abort_msg("%s, %zux%zux%zu: C[%zu][%zu] is %g, not %g",
                             name, m, n, k, row, col, got, exact);
        }
}

typedef struct {
    float low, high;
} Range;

static const Range RANGES[] = {{-1, 1}, {-3e6f, -1e6f}, {1e-9f, 4e-9f}};

static inline float *poisoned_on_device(size_t n)
{
    float *poison = poisoned_floats(n), *d_array = upload(poison, n);
    free(poison);
    return d_array;
}

#endif
