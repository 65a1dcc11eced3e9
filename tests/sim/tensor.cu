// WMMA, and the models of mma.sync and ldmatrix. On a GPU the same assertions
// meet the real instructions, and on Hopper they check WMMA's lane layouts too.
// arch: 80
#include <cuda_bf16.h>
#include <mma.h>

#include "../../tangled/common/ptx.h"
#include "expect.h"

using namespace nvcuda::wmma;

// Wider than any fragment, so that the stride matters.
const int STRIDE = 40, ROOM = 32 * STRIDE;
__shared__ __align__(32) float shared[ROOM];

template <class Layout> const bool by_rows = false;
template <> const bool by_rows<row_major> = true;

__device__ int place(bool rows, int row, int column)
{
    return rows ? row * STRIDE + column : column * STRIDE + row;
}

// Small whole numbers, whose sums of products are exact even as halves.
__device__ float entry(int matrix, int row, int column)
{
    return (row * 37 + column * 11 + row * column * (matrix + 3)) % 13 - 6;
}

template <class Stored>
__device__ void fill(Stored *memory, int matrix, bool rows)
{
    __syncwarp();
    for (int row = 0; row < 32; row++)
        memory[place(rows, row, threadIdx.x)] = entry(matrix, row, threadIdx.x);
    __syncwarp();
}

template <int M, int N, int K, class Element, class Sum, class LayoutA,
          class LayoutB>
__device__ __noinline__ void check_product(float *memory)
{
    fragment<matrix_a, M, N, K, Element, LayoutA> a;
    fragment<matrix_b, M, N, K, Element, LayoutB> b;
    fragment<accumulator, M, N, K, Sum> c, d;
    auto *operand = (typename decltype(a)::storage_element_type *)memory;
    Sum *sums = (Sum *)memory;
    const bool rows = by_rows<LayoutA>;
    const layout_t layout = rows ? mem_row_major : mem_col_major;

    fill(operand, 0, by_rows<LayoutA>);
    load_matrix_sync(a, operand, STRIDE);
    fill(operand, 1, by_rows<LayoutB>);
    load_matrix_sync(b, operand, STRIDE);
    fill(sums, 2, rows);
    load_matrix_sync(c, sums, STRIDE, layout);
    mma_sync(d, a, b, c);
    __syncwarp();
    store_matrix_sync(sums, d, STRIDE, layout);
    __syncwarp();
    for (int row = 0, column = threadIdx.x; row < 32; row++) {
        float expected = entry(2, row, column);
        for (int i = 0; i < K && row < M && column < N; i++)
            expected += entry(0, row, i) * entry(1, i, column);
        EXPECT((float)sums[place(rows, row, column)] == expected);
    }
}

template <int M, int N, int K, class Element, class Sum>
__global__ void product_kernel(float *global)
{
    for (int pass = 0; pass < 2; pass++) {
        float *memory = pass ? shared : global;
        check_product<M, N, K, Element, Sum, row_major, col_major>(memory);
        check_product<M, N, K, Element, Sum, col_major, row_major>(memory);
    }
}

TEST(wmma_multiplies_every_shape_type_and_layout)
{
    DeviceArray<float> memory(ROOM);
    product_kernel<16, 16, 16, half, float><<<1, 32>>>(memory.data);
    product_kernel<16, 16, 16, half, half><<<1, 32>>>(memory.data);
    product_kernel<8, 32, 16, half, half><<<1, 32>>>(memory.data);
    product_kernel<32, 8, 16, nv_bfloat16, float><<<1, 32>>>(memory.data);
    product_kernel<8, 32, 16, nv_bfloat16, float><<<1, 32>>>(memory.data);
    product_kernel<16, 16, 8, precision::tf32, float><<<1, 32>>>(memory.data);
    assert_expectations_met();
}

// Where a lane's element lies: what each bit of its index adds to lane 0's
// first place, and what a step of lane / 4 and of lane % 4 adds.
struct Steps {
    int index_bits[4], group, member;
};

const int ROW = 32;

template <class Fragment, class... Layout>
__device__ void check_layout(int count, Steps steps, Layout... layout)
{
    typedef typename Fragment::storage_element_type Stored;
    Stored *matrix = (Stored *)shared;
    Fragment rows, columns;
    for (int pass = 0; pass < 2; pass++) {
        for (int row = 0; row < 32; row++)
            matrix[place(true, row, threadIdx.x)] =
                (float)(pass ? threadIdx.x : row);
        __syncwarp();
        load_matrix_sync(pass ? columns : rows, matrix, STRIDE, layout...);
        __syncwarp();
    }
    EXPECT(rows.num_elements == count);
    for (int i = 0; i < rows.num_elements; i++) {
        int at = threadIdx.x / 4 * steps.group + threadIdx.x % 4 * steps.member;
        for (int bit = 0; bit < 4; bit++)
            at += (i >> bit & 1) * steps.index_bits[bit];
        EXPECT((float)rows.x[i] * ROW + (float)columns.x[i] == at);
    }
}

template <int M, int N, class Element, int K = 16>
using A = fragment<matrix_a, M, N, K, Element, row_major>;
template <int M, int N, class Element, int K = 16>
using B = fragment<matrix_b, M, N, K, Element, row_major>;
template <int M, int N, class Sum, int K = 16>
using C = fragment<accumulator, M, N, K, Sum>;

template <class Element> __device__ void check_operands(bool repeats)
{
    const int square = repeats ? 16 : 8, narrow = repeats ? 16 : 4;
    check_layout<A<16, 16, Element>>(square, {{1, 8 * ROW, 8}, ROW, 2});
    check_layout<B<16, 16, Element>>(square, {{ROW, 8 * ROW, 8}, 1, 2 * ROW});
    check_layout<A<32, 8, Element>>(16, {{1, 8 * ROW, 8, 16 * ROW}, ROW, 2});
    check_layout<B<32, 8, Element>>(narrow, {{ROW, 8 * ROW}, 1, 2 * ROW});
    check_layout<A<8, 32, Element>>(narrow, {{1, 8}, ROW, 2});
    check_layout<B<8, 32, Element>>(16, {{ROW, 8, 8 * ROW, 16}, 1, 2 * ROW});
}

template <class Sum> __device__ void check_sums()
{
    const layout_t rows = mem_row_major;
    check_layout<C<16, 16, Sum>>(8, {{1, 8 * ROW, 8}, ROW, 2}, rows);
    check_layout<C<32, 8, Sum>>(8, {{1, 8 * ROW, 16 * ROW}, ROW, 2}, rows);
    check_layout<C<8, 32, Sum>>(8, {{ROW, 8, 16}, 1, 2 * ROW}, rows);
}

__global__ void layout_kernel()
{
    check_operands<half>(true);
    check_operands<nv_bfloat16>(false);
    check_sums<float>();
    check_sums<half>();
    check_layout<A<16, 16, precision::tf32, 8>>(4, {{8 * ROW, 4}, ROW, 1});
    check_layout<B<16, 16, precision::tf32, 8>>(4, {{4 * ROW, 8}, 1, ROW});
    check_layout<C<16, 16, float, 8>>(8, {{1, 8 * ROW, 8}, ROW, 2},
                                      mem_row_major);
}

__global__ void doubling_kernel(float *matrix)
{
    C<16, 16, float> sums;
    fill(matrix, 0, true);
    load_matrix_sync(sums, matrix, STRIDE, mem_row_major);
    for (int i = 0; i < sums.num_elements; i++)
        sums.x[i] *= 2;
    __syncwarp();
    store_matrix_sync(matrix, sums, STRIDE, mem_row_major);
    __syncwarp();
    for (int row = 0, column = threadIdx.x % 16; row < 16; row++)
        EXPECT(matrix[place(true, row, column)] == 2 * entry(0, row, column));
}

// CUDA promises only that some lane has each element. Which lane has it varies
// with the architecture, and the simulator follows Hopper.
TEST(wmma_gives_each_lane_its_elements)
{
    DeviceArray<float> matrix(ROOM);
    doubling_kernel<<<1, 32>>>(matrix.data);
    int major;
    ASSERT_OK(
        cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0));
    if (major == 9)
        layout_kernel<<<1, 32>>>();
    assert_expectations_met();
}

__global__ void tf32_kernel()
{
    const float step = 1.0F / 1024;
    EXPECT(__float_to_tf32(1 + step * 0.49F) == 1);
    EXPECT(__float_to_tf32(-1 - step / 2) == -1 - step);
    A<16, 16, precision::tf32, 8> a;
    B<16, 16, precision::tf32, 8> b;
    C<16, 16, float, 8> sum;
    fill_fragment(a, 1 + step * 1.75F);
    fill_fragment(b, 1.0F);
    fill_fragment(sum, 2.0F);
    mma_sync(sum, a, b, sum);
    EXPECT(sum.x[7] == 2 + 8 * (1 + step));
}

TEST(tf32_is_rounded_on_request_and_otherwise_cut_short)
{
    tf32_kernel<<<1, 32>>>();
    assert_expectations_met();
}

__device__ unsigned pack(float low, float high)
{
    return __float_as_uint(low) >> 16 | __float_as_uint(high);
}

__global__ void mma_kernel()
{
    const int line = threadIdx.x % 32 / 4, pair = threadIdx.x % 4 * 2;
    const int left = threadIdx.x / 32, right = left + 1;
    unsigned a[4], b[2];
    float d[4] = {1, 2, 3, 4};
    for (int i = 0; i < 4; i++) {
        const int row = line + i % 2 * 8, k = pair + i / 2 * 8;
        a[i] = pack(entry(left, row, k), entry(left, row, k + 1));
        b[i / 2] = pack(entry(right, k, line), entry(right, k + 1, line));
    }
    mma_16x8x16(d, a, b);
    for (int i = 0; i < 4; i++) {
        float expected = i + 1;
        for (int k = 0; k < 16; k++)
            expected += entry(left, line + i / 2 * 8, k) *
                        entry(right, k, pair + i % 2);
        EXPECT(d[i] == expected);
    }
}

SEEDED_TEST(mma_sync_has_the_documented_layout)
{
    mma_kernel<<<2, 96>>>();
    assert_expectations_met();
}

__global__ void ldmatrix_kernel()
{
    __shared__ __align__(16) unsigned short rows[32][8];
    const unsigned lane = threadIdx.x, line = lane / 4, pair = lane % 4 * 2;
    // The rows lie in no order, since each lane gives an address of its own.
    unsigned short *row = rows[lane * 13 % 32];
    for (unsigned i = 0; i < 8; i++)
        row[i] = lane * 8 + i;
    __syncwarp();
    unsigned plain[4], turned[4];
    load_matrices(plain, row);
    load_matrices_transposed(turned, row);
    for (unsigned j = 0; j < 4; j++) {
        const unsigned across = j * 64 + line * 8 + pair;
        const unsigned down = j * 64 + pair * 8 + line;
        EXPECT(plain[j] == (across | (across + 1) << 16));
        EXPECT(turned[j] == (down | (down + 8) << 16));
    }
}

TEST(ldmatrix_deals_out_rows_or_columns)
{
    ldmatrix_kernel<<<1, 32>>>();
    assert_expectations_met();
}

__global__ void exp2_kernel(float least)
{
    EXPECT(fabsf(fast_exp2(0.5F) - 1.41421356F) < 1e-6F);
    EXPECT(fast_exp2(least + 0.5F) > 0 && fast_exp2(least - 0.5F) == 0);
    EXPECT(fast_exp2(-INFINITY) == 0);
}

TEST(fast_exp2_flushes_tiny_results_to_zero)
{
    exp2_kernel<<<1, 1>>>(-126);
    assert_expectations_met();
}
