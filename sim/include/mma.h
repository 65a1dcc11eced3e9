/* WMMA, for half, bfloat16 and tf32, with the lane layouts of an H100. */
#ifndef SIM_MMA_H
#define SIM_MMA_H

#include "cuda_bf16.h"
#include "cuda_runtime.h"
#include "sim_fragments.h"

namespace nvcuda
{
namespace wmma
{
struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision
{
struct tf32;
}

/* To nearest, with ties away from zero. */
SIM_BUILT_IN float __float_to_tf32(float value)
{
    const unsigned half_step = 0x1000, kept = 0xffffe000;
    return value == value
               ? __uint_as_float((__float_as_uint(value) + half_step) & kept)
               : value;
}
} // namespace wmma
} // namespace nvcuda

namespace __sim
{
template <class Stored, int Code> struct stored_as : identity<Stored> {
    static constexpr int code = Code;
};
template <class Element> struct matrix_element : stored_as<Element, -1> {
};
template <> struct matrix_element<__half> : stored_as<__half, SIM_HALF> {
};
template <>
struct matrix_element<__nv_bfloat16> : stored_as<__nv_bfloat16, SIM_BFLOAT16> {
};
template <>
struct matrix_element<nvcuda::wmma::precision::tf32>
    : stored_as<float, SIM_TF32> {
};
template <> struct matrix_element<float> : stored_as<float, SIM_FLOAT> {
};

constexpr sim_role role_of(nvcuda::wmma::matrix_a *)
{
    return SIM_OPERAND_A;
}

constexpr sim_role role_of(nvcuda::wmma::matrix_b *)
{
    return SIM_OPERAND_B;
}

constexpr sim_role role_of(nvcuda::wmma::accumulator *)
{
    return SIM_SUM;
}

constexpr bool is_row_major(nvcuda::wmma::row_major *)
{
    return true;
}

constexpr bool is_row_major(nvcuda::wmma::col_major *)
{
    return false;
}

/* A program may have turned off the implicit conversions of halves. */
SIM_BUILT_IN float as_float(float value)
{
    return value;
}

SIM_BUILT_IN float as_float(__half value)
{
    return __half2float(value);
}

SIM_BUILT_IN void set_sum(float &sum, float value)
{
    sum = value;
}

SIM_BUILT_IN void set_sum(__half &sum, float value)
{
    sum = __float2half(value);
}

constexpr bool is_wmma_shape(int role, int element, int m, int n, int k)
{
    return (role == SIM_SUM ? element == SIM_FLOAT || element == SIM_HALF
                            : element != SIM_FLOAT) &&
           (k == 8 ? m == 16 && n == 16 && element >= SIM_TF32
                   : k == 16 && m * n == 256 && m >= 8 && n >= 8 &&
                         element != SIM_TF32);
}
} // namespace __sim

namespace nvcuda
{
namespace wmma
{
template <class Use, int M, int N, int K, class Element, class Layout = void>
struct fragment {
    typedef Element element_type;
    typedef typename __sim::matrix_element<Element>::type storage_element_type;

    static constexpr int sim_role = __sim::role_of((Use *)nullptr);
    static constexpr int sim_code = __sim::matrix_element<Element>::code;
    static_assert(sim_code >= 0, "the simulator has no fragments of integers "
                                 "or doubles; use half, bfloat16 or tf32");
    static_assert(sim_code < 0 ||
                      __sim::is_wmma_shape(sim_role, sim_code, M, N, K),
                  "WMMA has no fragment of this shape and type");

    /* An operand of halves always has 16 elements, some of them repeats. */
    static constexpr int sim_distinct = (sim_role == SIM_OPERAND_B ? K : M) *
                                        (sim_role == SIM_OPERAND_A ? K : N) /
                                        32;
    enum {
        num_elements =
            sim_role != SIM_SUM && sim_code == SIM_HALF ? 16 : sim_distinct,
        num_storage_elements = num_elements
    };
    alignas(8) storage_element_type x[num_elements];

    static SIM_BUILT_IN const sim_fragment *sim_kind()
    {
        static const sim_fragment kind = {sim_role, (unsigned char)sim_code, M,
                                          N, K};
        sim_needs_architecture(sim_code == SIM_BFLOAT16 || K == 8 ? 800 : 700);
        return &kind;
    }
};

template <class Use, int M, int N, int K, class Element, class Layout>
SIM_BUILT_IN void
fill_fragment(fragment<Use, M, N, K, Element, Layout> &filled,
              const typename __sim::matrix_element<Element>::type &value)
{
    for (auto &element : filled.x)
        element = value;
}

template <class Use, int M, int N, int K, class Element, class Layout>
SIM_BUILT_IN void
load_matrix_sync(fragment<Use, M, N, K, Element, Layout> &operand,
                 const typename __sim::matrix_element<Element>::type *matrix,
                 unsigned stride)
{
    sim_load_fragment(operand.sim_kind(), operand.x, matrix, stride,
                      __sim::is_row_major((Layout *)nullptr));
}

template <int M, int N, int K, class Sum>
SIM_BUILT_IN void load_matrix_sync(fragment<accumulator, M, N, K, Sum> &sum,
                                   const Sum *matrix, unsigned stride,
                                   layout_t layout)
{
    sim_load_fragment(sum.sim_kind(), sum.x, matrix, stride,
                      layout == mem_row_major);
}

template <int M, int N, int K, class Sum>
SIM_BUILT_IN void
store_matrix_sync(Sum *matrix, const fragment<accumulator, M, N, K, Sum> &sum,
                  unsigned stride, layout_t layout)
{
    sim_store_fragment(sum.sim_kind(), sum.x, matrix, stride,
                       layout == mem_row_major);
}

template <int M, int N, int K, class Element, class LayoutA, class LayoutB,
          class Sum, class Addend>
SIM_BUILT_IN void
mma_sync(fragment<accumulator, M, N, K, Sum> &d,
         const fragment<matrix_a, M, N, K, Element, LayoutA> &a,
         const fragment<matrix_b, M, N, K, Element, LayoutB> &b,
         const fragment<accumulator, M, N, K, Addend> &c, bool saturate = false)
{
    static_assert(__sim::matrix_element<Element>::code == SIM_HALF ||
                      (sizeof(Sum) == 4 && sizeof(Addend) == 4),
                  "only products of halves can be summed as halves");
    if (saturate)
        sim_unsupported("saturating mma_sync");
    fragment<accumulator, M, N, K, float> sum;
    for (int i = 0; i < sum.num_elements; i++)
        sum.x[i] = __sim::as_float(c.x[i]);
    sim_multiply_fragments("mma_sync", sum.sim_kind(), (sim_element)a.sim_code,
                           sum.x, a.x, b.x);
    for (int i = 0; i < sum.num_elements; i++)
        __sim::set_sum(d.x[i], sum.x[i]);
}
} // namespace wmma
} // namespace nvcuda

#endif
