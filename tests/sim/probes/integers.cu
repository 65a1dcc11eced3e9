// Integer arithmetic that C++ leaves undefined.
#include <limits.h>

#include "show.h"

__global__ void divide(const long long *v)
{
    // Volatile, so that no remainder is worked out from an earlier quotient.
    const volatile long long wide_zero = v[0], wide_least = v[4];
    const volatile int zero = v[0], seven = v[1], minus_one = v[2],
                       least = v[3];
    SHOW(seven / zero);
    SHOW(-seven / zero);
    SHOW(zero / zero);
    SHOW(seven % zero);
    SHOW(-seven % zero);
    SHOW((unsigned)seven / (unsigned)zero);
    SHOW((unsigned)seven % (unsigned)zero);
    SHOW(v[1] / wide_zero);
    SHOW(-v[1] / wide_zero);
    SHOW(v[1] % wide_zero);
    SHOW(-v[1] % wide_zero);
    SHOW(wide_least / wide_zero);
    SHOW(wide_least % wide_zero);
    SHOW((size_t)v[1] / (size_t)wide_zero);
    SHOW((size_t)v[1] % (size_t)wide_zero);
    SHOW((size_t)v[2] / (size_t)wide_zero);
    SHOW((size_t)v[2] % (size_t)wide_zero);
    SHOW(least / minus_one);
    SHOW(least % minus_one);
    SHOW(wide_least / v[2]);
    SHOW(wide_least % v[2]);
    SHOW(abs(least));
    SHOW(llabs(wide_least));
}

__global__ void shift(const long long *v)
{
    for (int i = 0; i < 6; i++) {
        const long long wide = v[i];
        const int narrow = v[i];
        SHOW(wide);
        SHOW(5U << narrow);
        SHOW(0x80000001U >> narrow);
        SHOW(-5 >> narrow);
        SHOW(5U << wide);
        SHOW(5ULL << narrow);
        SHOW(5ULL << wide);
        SHOW(-5LL >> wide);
        SHOW((unsigned short)((unsigned short)v[6] << narrow));
    }
}

int main(void)
{
    const long long operands[] = {0, 7, -1, INT_MIN, LLONG_MIN};
    run_on(divide, operands);
    const long long distances[] = {-1, 0, 32, 40, 64, (1LL << 32) + 1, 0x81};
    run_on(shift, distances);
}
