/* Integer intrinsics, as CUDA's Math API manual defines them. */
#include <stdbool.h>
#include <stdlib.h>

#include "sim_integer.h"

int __popc(unsigned x)
{
    return __builtin_popcount(x);
}
int __popcll(unsigned long long x)
{
    return __builtin_popcountll(x);
}
int __clz(int x)
{
    return x ? __builtin_clz((unsigned)x) : 32;
}
int __clzll(long long x)
{
    return x ? __builtin_clzll((unsigned long long)x) : 64;
}
int __ffs(int x)
{
    return __builtin_ffs(x);
}
int __ffsll(long long x)
{
    return __builtin_ffsll(x);
}

unsigned __fns(unsigned mask, unsigned base, int offset)
{
    if (offset == 0)
        return base < 32 && (mask >> base & 1) ? base : ~0U;
    int step = offset > 0 ? 1 : -1;
    for (unsigned bit = base; bit < 32; bit += (unsigned)step) {
        offset -= step * (int)(mask >> bit & 1);
        if (offset == 0)
            return bit;
    }
    return ~0U;
}

unsigned long long __brevll(unsigned long long x)
{
    x = (x & 0x5555555555555555) << 1 | (x >> 1 & 0x5555555555555555);
    x = (x & 0x3333333333333333) << 2 | (x >> 2 & 0x3333333333333333);
    x = (x & 0x0f0f0f0f0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f0f0f0f0f);
    return __builtin_bswap64(x);
}

unsigned __brev(unsigned x)
{
    return (unsigned)(__brevll(x) >> 32);
}

static unsigned long long join(unsigned low, unsigned high)
{
    return (unsigned long long)high << 32 | low;
}

unsigned __byte_perm(unsigned low, unsigned high, unsigned selectors)
{
    unsigned result = 0;
    for (int i = 0; i < 4; i++) {
        unsigned chosen = selectors >> 4 * i & 7;
        result |= (unsigned)(join(low, high) >> 8 * chosen & 0xff) << 8 * i;
    }
    return result;
}

unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift)
{
    return (unsigned)(join(low, high) << (shift < 32 ? shift : 32) >> 32);
}

unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift)
{
    return (unsigned)(join(low, high) >> (shift < 32 ? shift : 32));
}

unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift)
{
    return __funnelshift_lc(low, high, shift % 32);
}

unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift)
{
    return __funnelshift_rc(low, high, shift % 32);
}

/* The number held in `bits` bits of a word, from bit `first` up. */
static int field(unsigned word, int first, int bits, bool is_signed)
{
    unsigned at_top = word << (32 - first - bits);
    return is_signed ? (int)at_top >> (32 - bits)
                     : (int)(at_top >> (32 - bits));
}

int __mul24(int a, int b)
{
    return (int)((long long)field((unsigned)a, 0, 24, true) *
                 field((unsigned)b, 0, 24, true));
}

unsigned __umul24(unsigned a, unsigned b)
{
    return (a & 0xffffff) * (b & 0xffffff);
}
int __mulhi(int a, int b)
{
    return (int)((long long)a * b >> 32);
}
unsigned __umulhi(unsigned a, unsigned b)
{
    return (unsigned)((unsigned long long)a * b >> 32);
}
long long __mul64hi(long long a, long long b)
{
    return (long long)((__int128_t)a * b >> 64);
}
unsigned long long __umul64hi(unsigned long long a, unsigned long long b)
{
    return (unsigned long long)((__uint128_t)a * b >> 64);
}
int __hadd(int a, int b)
{
    return (int)(((long long)a + b) >> 1);
}
int __rhadd(int a, int b)
{
    return (int)(((long long)a + b + 1) >> 1);
}
unsigned __uhadd(unsigned a, unsigned b)
{
    return (unsigned)(((long long)a + b) >> 1);
}
unsigned __urhadd(unsigned a, unsigned b)
{
    return (unsigned)(((long long)a + b + 1) >> 1);
}
unsigned __sad(int a, int b, unsigned sum)
{
    return sum + (unsigned)llabs((long long)a - b);
}
unsigned __usad(unsigned a, unsigned b, unsigned sum)
{
    return sum + (a > b ? a - b : b - a);
}

static int clamp(int x, int low, int high)
{
    return x < low ? low : x > high ? high : x;
}

#define PACKED(name, bits, is_signed, in_a_lane)                               \
    unsigned name(unsigned x, unsigned y)                                      \
    {                                                                          \
        const int high = (1 << ((bits) - (is_signed))) - 1;                    \
        __attribute__((unused)) const int low = (is_signed) ? ~high : 0;       \
        unsigned result = 0;                                                   \
        for (int first = 0; first < 32; first += (bits)) {                     \
            int a = field(x, first, bits, is_signed);                          \
            int b = field(y, first, bits, is_signed);                          \
            result |= ((unsigned)(in_a_lane) & ((1U << (bits)) - 1)) << first; \
        }                                                                      \
        return result;                                                         \
    }
#define BINARY(name, is_signed, in_a_lane)    \
    PACKED(name##2, 16, is_signed, in_a_lane) \
    PACKED(name##4, 8, is_signed, in_a_lane)
#define UNARY(name, binary)      \
    unsigned name##2(unsigned x) \
    {                            \
        return binary##2(0, x);  \
    }                            \
    unsigned name##4(unsigned x) \
    {                            \
        return binary##4(0, x);  \
    }
SIM_PACKED_BINARY(BINARY)
SIM_PACKED_UNARY(UNARY)

unsigned __vabsss2(unsigned x)
{
    return __vmaxs2(x, __vnegss2(x));
}
unsigned __vabsss4(unsigned x)
{
    return __vmaxs4(x, __vnegss4(x));
}

unsigned sim_dot_product(unsigned a, unsigned b, int bits, int is_signed)
{
    unsigned sum = 0;
    for (int i = 0; i < 32 / bits; i++)
        sum += (unsigned)(field(a, i * bits, bits, is_signed) *
                          field(b, i * 8, 8, is_signed));
    return sum;
}

static unsigned sum_of_lanes(unsigned word, int bits)
{
    return sim_dot_product(word, 0x01010101, bits, false);
}

unsigned __vsads2(unsigned x, unsigned y)
{
    return sum_of_lanes(__vabsdiffs2(x, y), 16);
}
unsigned __vsadu2(unsigned x, unsigned y)
{
    return sum_of_lanes(__vabsdiffu2(x, y), 16);
}
unsigned __vsads4(unsigned x, unsigned y)
{
    return sum_of_lanes(__vabsdiffs4(x, y), 8);
}
unsigned __vsadu4(unsigned x, unsigned y)
{
    return sum_of_lanes(__vabsdiffu4(x, y), 8);
}
