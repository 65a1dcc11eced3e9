// Intrinsics, mathematical functions and 16-bit floats, at their edges.
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <limits.h>
#include <math_constants.h>

#include "expect.h"

static_assert(alignof(char2) == 2 && alignof(uchar4) == 4, "");
static_assert(alignof(short4) == 8 && alignof(float3) == 4, "");
static_assert(alignof(float4) == 16 && alignof(longlong2) == 16, "");
static_assert(sizeof(half) == 2 && alignof(half2) == 4, "");

__global__ void integer_kernel()
{
    EXPECT(__popc(0xf0f) == 8 && __popcll(~0ULL) == 64);
    EXPECT(__clz(0) == 32 && __clz(-1) == 0 && __clzll(1) == 63);
    EXPECT(__ffs(0) == 0 && __ffs(8) == 4 && __ffsll(LLONG_MIN) == 64);
    EXPECT(__brev(6) == 0x60000000 && __brevll(1) == 1ULL << 63);
    EXPECT(__fns(0xaa, 2, 2) == 5 && __fns(0xaa, 6, -3) == 1);
    EXPECT(__fns(0xaa, 2, 0) == ~0U && __fns(0xaa, 2, 4) == ~0U);
    EXPECT(__byte_perm(0x33221100, 0x77665544, 0x0741) == 0x00774411);
    EXPECT(__funnelshift_l(1U << 31, 1, 33) == 3);
    EXPECT(__funnelshift_lc(5, 9, 33) == 5 && __funnelshift_rc(5, 9, 33) == 9);
    EXPECT(__mul24(0x1ffffff, 3) == -3 && __umul24(0x1000002, 3) == 6);
    EXPECT(__mulhi(-1, 1) == -1 && __umul64hi(~0ULL, 4) == 3);
    EXPECT(__rhadd(INT_MAX, INT_MAX - 1) == INT_MAX &&
           __uhadd(~0U, 1) == 1U << 31);
    EXPECT(__sad(-3, 4, 10) == 17 && __usad(3, 9, 1) == 7);
    EXPECT(__vadd4(0x01ff, 0x0102) == 0x0201 && __vaddus4(0xff, 2) == 0xff);
    EXPECT(__vsubss2(0x8000, 1) == 0x8000 && __vabsss4(0x80fe) == 0x7f02);
    EXPECT(__vcmpgts4(0x0180, 0x0001) == 0xff00 && __vsetgtu4(0x80, 1) == 1);
    EXPECT(__vavgs4(0xff01, 0) == 0xff01 && __vsadu4(0x0a01, 0x0105) == 13);
    EXPECT(__dp4a(make_char4(1, -2, 3, 4), make_char4(5, 6, 7, -8), 100) == 82);
    EXPECT(__dp2a_hi(0x00020003U, 0x0a010000U, 1U) == 24);
    EXPECT(min(-1, 2U) == 2 && max(-1L, 2L) == 2 && ullmax(1, 2) == 2);
}

__device__ bool is_near(double x, double expected, double tolerance)
{
    return fabs(x - expected) <= tolerance * fabs(expected);
}

__global__ void real_kernel(float one, float nan)
{
    const float tiny = 0x1p-30F, above = 1 + 0x1p-23F, below = 1 - 0x1p-24F;
    EXPECT(__fadd_rn(one, tiny) == 1 && __fadd_ru(one, tiny) == above);
    EXPECT(__fsub_rz(one, tiny) == below && __fsub_rd(-one, tiny) == -above);
    EXPECT(__fmaf_rn(above, above, -one) == 0x1p-22F);
    EXPECT(__fmaf_ru(above, above, -one) > 0x1p-22F);
    EXPECT(__ddiv_rd(one, 3) < __ddiv_ru(one, 3) && __fsqrt_rd(above) == 1);
    EXPECT(__float2int_rn(2.5F) == 2 && __float2int_rd(-0.1F) == -1);
    EXPECT(__float2int_rz(one * 3e9F) == INT_MAX && __float2uint_ru(-one) == 0);
    EXPECT(__float2int_rn(nan) == 0 && __float2ll_rn(nan) == LLONG_MIN);
    EXPECT(__double2int_rn(nan) == INT_MIN && __double2ull_rz(1e30) == ~0ULL);
    EXPECT(__int2float_rz(INT_MAX) < 0x1p31F &&
           __uint2float_ru(~0U) == 0x1p32F);
    EXPECT(__float_as_uint(-one) == 0xbf800000 &&
           __int_as_float(0x40000000) == 2);
    EXPECT(__double2hiint(one) == 0x3ff00000 && __hiloint2double(0, 1) > 0);
    EXPECT(__saturatef(nan) == 0 && __saturatef(2 * one) == 1);
    EXPECT(min(nan, one) == 1 && max(2.0, nan) == 2);
    EXPECT(__fdividef(1e38F * one, 1e38F + one) == 0);
    EXPECT(isnan(__powf(-2 * one, 2.5F)) &&
           is_near(__powf(2 * one, 3), 8, 1e-6));
    EXPECT(is_near(__expf(one), M_E, 1e-6) &&
           is_near(__sinf(one), sin(1.0), 1e-5));

    EXPECT(rsqrtf(4 * one) == 0.5F && is_near(rcbrt(8.0 * one), 0.5, 1e-15));
    EXPECT(sinpif(1e6F * one) == 0 && cospi(one + 0.5) == 0);
    EXPECT(is_near(sinpi(one + 1.0 / 6), -0.5, 1e-14));
    EXPECT(is_near(erf(erfinv(-0.9 * one)), -0.9, 1e-14) &&
           isinf(erfinvf(one)));
    EXPECT(is_near(erfc(erfcinv(1e-200 * one)), 1e-200, 1e-11));
    EXPECT(is_near(normcdfinv(0.975 * one), 1.959963984540054, 1e-14));
    EXPECT(is_near(normcdff(one), 0.8413447, 1e-6));
    EXPECT(is_near(erfcx(100.0 * one), 0.005641613782989433, 1e-14));
    EXPECT(is_near(cyl_bessel_i1(2.0 * one), 1.590636854637329, 1e-14));
    const float sides[] = {2, 3, 6 * one};
    EXPECT(is_near(normf(3, sides), 7, 1e-6) &&
           is_near(rnorm3df(2, 3, 6), 1 / 7.0, 1e-6));
    EXPECT(CUDART_PI_F == (float)M_PI && CUDART_LN2 == M_LN2);
    EXPECT(__float_as_uint(CUDART_NAN_F) == 0x7fffffff && isinf(CUDART_INF));

    const cuComplex z = cuCmulf(make_cuComplex(1, 2), make_cuComplex(3, -4));
    EXPECT(cuCrealf(z) == 11 && cuCimagf(cuConjf(z)) == -2);
    EXPECT(is_near(cuCdivf(z, make_cuComplex(3, -4)).y, 2, 1e-6));
    EXPECT(is_near(cuCabs(make_cuDoubleComplex(3e200, 4e200)), 5e200, 1e-15));
}

TEST(intrinsics_agree_with_their_definitions)
{
    integer_kernel<<<1, 1>>>();
    real_kernel<<<1, 1>>>(1, NAN);
    assert_expectations_met();
}

// Each number, and the point midway to the next, must round as IEEE 754 says.
#define EXPECT_ROUNDING(format, bits, infinity)                           \
    if ((bits) < (infinity) - 1) {                                        \
        const auto low = __ushort_as_##format(bits);                      \
        const auto high = __ushort_as_##format((bits) + 1);               \
        const float middle = (float)low + ((float)high - (float)low) / 2; \
        EXPECT(low < high && __float2##format##_ru(low) == low);          \
        EXPECT(__float2##format(middle) == ((bits) % 2 ? high : low));    \
        EXPECT(__double2##format(middle * (1 + 0x1p-40)) == high);        \
        EXPECT(__float2##format##_rz(-middle) == -low);                   \
        EXPECT(__float2##format##_rd(-middle) == -high);                  \
    }

// Before CUDA 12.2, much of the 16-bit arithmetic needed sm_80.
#if CUDART_VERSION >= 12020 || !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
#define HAS_ALL_NARROW_FUNCTIONS
#endif

__global__ void rounding_kernel()
{
    const unsigned short bits = blockIdx.x * blockDim.x + threadIdx.x;
    EXPECT_ROUNDING(half, bits, 0x7c00)
#ifdef HAS_ALL_NARROW_FUNCTIONS
    EXPECT_ROUNDING(bfloat16, bits, 0x7f80)
#endif
}

__global__ void narrow_kernel(half one, half nan)
{
    __shared__ volatile half kept;
    EXPECT(__half_as_ushort(one) == 0x3c00 && __half_as_ushort(nan) == 0x7fff);
    EXPECT(__float_as_uint(nan) == 0x7fffffff);
    EXPECT(__hisinf(half(-65520.0F)) == -1 &&
           (int)__float2half_rz(1e9F) == 65504);
    EXPECT(half(2048) + one == half(2048) && half(2050) + one == half(2052));
    EXPECT(__half2short_rn(half(4e4F)) == SHRT_MAX && __half2int_rn(nan) == 0);
    EXPECT(__hadd_sat(one, one) == one && __hmul_sat(nan, one) == half(0));
    EXPECT(__hmax(nan, one) == one);
    EXPECT(nan != nan && !__hne(nan, one) && __hltu(nan, one));
    EXPECT(hsqrt(half(9)) == half(3) && hrint(half(2.5F)) == half(2));
    const nv_bfloat16 odd = 1 + 0x1p-7F;
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
    // A tie, but for an addend that even a double would lose.
    const nv_bfloat16 speck = -0x1p-100F;
    EXPECT((float)__hfma(odd, nv_bfloat16(1.5F), speck) == 1.5F + 0x1p-7F);
#endif
#ifdef HAS_ALL_NARROW_FUNCTIONS
    EXPECT(__hisnan(__hmax_nan(nan, one)));
    EXPECT((float)__ll2bfloat16_rn((0x101LL << 54) + 1) == 0x102p54F);
#endif
#if CUDART_VERSION >= 12020
    EXPECT((float)CUDART_MIN_DENORM_FP16 == 0x1p-24F);
    EXPECT(half(odd) == half(1 + 0x1p-7F));
#endif

    half2 pair = __floats2half2_rn(1, -2);
    pair *= __half2half2(half(3));
    EXPECT(__low2float(++pair) == 4);
    EXPECT(__half22float2(pair).y == -5);
    EXPECT(__hgt2_mask(pair, -pair) == 0xffff && !(pair > -pair));
    EXPECT(__lowhigh2highlow(pair) == make_half2(-5, 4));
    EXPECT(__hcmadd(pair, pair, pair) == make_half2(-5, -45));
    kept = __half_raw(one);
    EXPECT(half(__half_raw(kept)) == one);
}

TEST(sixteen_bit_floats_round_to_the_bit)
{
    rounding_kernel<<<128, 256>>>();
    narrow_kernel<<<1, 1>>>(half(1.0F), __float2half(NAN));
    assert_expectations_met();
}
