/* Integer intrinsics, including those that treat a word as 2 or 4 numbers. */
#ifndef SIM_INTEGER_H
#define SIM_INTEGER_H

#include "sim_sides.h"

#ifdef __cplusplus
extern "C" {
#endif
SIM_BEGIN_DEVICE_FUNCTIONS

int __popc(unsigned x);
int __popcll(unsigned long long x);
int __clz(int x);
int __clzll(long long x);
int __ffs(int x);
int __ffsll(long long x);
unsigned __fns(unsigned mask, unsigned base, int offset);
unsigned __brev(unsigned x);
unsigned long long __brevll(unsigned long long x);
unsigned __byte_perm(unsigned low, unsigned high, unsigned selectors);
unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift);
unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift);
unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift);
unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift);

int __mul24(int a, int b);
unsigned __umul24(unsigned a, unsigned b);
int __mulhi(int a, int b);
unsigned __umulhi(unsigned a, unsigned b);
long long __mul64hi(long long a, long long b);
unsigned long long __umul64hi(unsigned long long a, unsigned long long b);
int __hadd(int a, int b);
int __rhadd(int a, int b);
unsigned __uhadd(unsigned a, unsigned b);
unsigned __urhadd(unsigned a, unsigned b);
unsigned __sad(int a, int b, unsigned sum);
unsigned __usad(unsigned a, unsigned b, unsigned sum);

/* X(name, signed lanes?, the result in a lane from its a and b). Each row makes
 * name##2 and name##4; `low` and `high` are a lane's limits. */
#define SIM_PACKED_BINARY(X)                   \
    X(__vadd, 0, a + b)                        \
    X(__vsub, 0, a - b)                        \
    X(__vaddss, 1, clamp(a + b, low, high))    \
    X(__vaddus, 0, clamp(a + b, low, high))    \
    X(__vsubss, 1, clamp(a - b, low, high))    \
    X(__vsubus, 0, clamp(a - b, low, high))    \
    X(__vabsdiffs, 1, abs(a - b))              \
    X(__vabsdiffu, 0, abs(a - b))              \
    X(__vavgs, 1, (a + b + (a + b >= 0)) >> 1) \
    X(__vavgu, 0, (a + b + 1) >> 1)            \
    X(__vhaddu, 0, (a + b) >> 1)               \
    X(__vmaxs, 1, a > b ? a : b)               \
    X(__vmaxu, 0, a > b ? a : b)               \
    X(__vmins, 1, a < b ? a : b)               \
    X(__vminu, 0, a < b ? a : b)               \
    SIM_PACKED_COMPARISONS(X, __vcmp, -1)      \
    SIM_PACKED_COMPARISONS(X, __vset, 1)
#define SIM_PACKED_COMPARISONS(X, prefix, yes) \
    X(prefix##eq, 0, a == b ? (yes) : 0)       \
    X(prefix##ne, 0, a != b ? (yes) : 0)       \
    X(prefix##ges, 1, a >= b ? (yes) : 0)      \
    X(prefix##geu, 0, a >= b ? (yes) : 0)      \
    X(prefix##gts, 1, a > b ? (yes) : 0)       \
    X(prefix##gtu, 0, a > b ? (yes) : 0)       \
    X(prefix##les, 1, a <= b ? (yes) : 0)      \
    X(prefix##leu, 0, a <= b ? (yes) : 0)      \
    X(prefix##lts, 1, a < b ? (yes) : 0)       \
    X(prefix##ltu, 0, a < b ? (yes) : 0)
/* X(name, the binary function that gives it when its first operand is 0). */
#define SIM_PACKED_UNARY(X) \
    X(__vneg, __vsub)       \
    X(__vnegss, __vsubss)   \
    X(__vabs, __vabsdiffs)

#define SIM_DECLARE(name, ...)                \
    unsigned name##2(unsigned x, unsigned y); \
    unsigned name##4(unsigned x, unsigned y);
SIM_PACKED_BINARY(SIM_DECLARE)
SIM_DECLARE(__vsads, )
SIM_DECLARE(__vsadu, )
#undef SIM_DECLARE
#define SIM_DECLARE(name, ...)    \
    unsigned name##2(unsigned x); \
    unsigned name##4(unsigned x);
SIM_PACKED_UNARY(SIM_DECLARE)
SIM_DECLARE(__vabsss, )
#undef SIM_DECLARE

/* The sum of a's lanes, `bits` wide, each times the matching byte of b. */
unsigned sim_dot_product(unsigned a, unsigned b, int bits, int is_signed);

SIM_END_DEVICE_FUNCTIONS
#ifdef __cplusplus
}

#include "sim_bits.h"

#define SIM_DOT_PRODUCT(name, bits, shift, type, is_signed, A, B)             \
    SIM_BUILT_IN type name(A a, B b, type sum)                                \
    {                                                                         \
        return (type)(sum +                                                   \
                      sim_dot_product((unsigned)__sim::to_bits(a),            \
                                      (unsigned)__sim::to_bits(b) >> (shift), \
                                      bits, is_signed));                      \
    }
#define SIM_DOT_PRODUCTS(name, bits, shift, vector)                     \
    SIM_DOT_PRODUCT(name, bits, shift, int, 1, int, int)                \
    SIM_DOT_PRODUCT(name, bits, shift, int, 1, vector, char4)           \
    SIM_DOT_PRODUCT(name, bits, shift, unsigned, 0, unsigned, unsigned) \
    SIM_DOT_PRODUCT(name, bits, shift, unsigned, 0, u##vector, uchar4)
SIM_DOT_PRODUCTS(__dp4a, 8, 0, char4)
SIM_DOT_PRODUCTS(__dp2a_lo, 16, 0, short2)
SIM_DOT_PRODUCTS(__dp2a_hi, 16, 16, short2)
#undef SIM_DOT_PRODUCT
#undef SIM_DOT_PRODUCTS
#endif

#endif
