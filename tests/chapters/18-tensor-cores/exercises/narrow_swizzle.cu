// Chapter 18: the test for the exercise with a narrow swizzle.
#include "../../common/arrays.h"

#include <narrow_swizzle.cu>

TEST(each_row_keeps_its_vectors_whole)
{
    for (unsigned row = 0; row < 256; row++) {
        unsigned taken = 0;
        for (unsigned col = 0; col < 32; col++) {
            TRYING("row = %u and col = %u", row, col);
            unsigned at = narrow_place(row, col);
            ck_assert_msg(at / 32 == row, "place %u is in another row", at);
            ck_assert_msg(at == narrow_place(row, col - col % 8) + col % 8,
                          "place %u breaks up a vector", at);
            ck_assert_msg(!(taken >> at % 32 & 1), "place %u is taken", at);
            taken |= 1u << at % 32;
        }
    }
}

// A float4 stands for eight numbers.
__global__ void submatrices_kernel(float4 *vectors)
{
    __shared__ float4 tile[1024];
    unsigned i = threadIdx.x, row = i % 256, col = i / 256 * 8;
    tile[i] = vectors[i];
    __syncthreads();
    vectors[i] = tile[narrow_place(row, col) / 8]; // 8 lanes load a submatrix
}

// counted: every submatrix of a tile loaded
// budget: 0 bank conflicts
COUNTED_TEST(every_submatrix_covers_every_bank)
{
    TRYING("a tile of 256 rows");
    float *a = random_floats(4096, 1), *d_a = upload(a, 4096), expected[4096];
    for (unsigned i = 0; i < 4096; i++)
        expected[i] = a[narrow_place(i / 4 % 256, i / 1024 * 8) / 2 + i % 4];
    submatrices_kernel<<<1, 1024>>>((float4 *)d_a);
    float *got = download(d_a, 4096);
    ASSERT_FLOATS(got, expected, 4096, 0);
    cudaFree(d_a), free(a), free(got);
}
