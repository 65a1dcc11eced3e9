// Chapter 5: the test for the fall-back exercise.
#include "../../common/arrays.h"

#include <scratch.cu>

__global__ void store_kernel(int *target, int value)
{
    *target = value;
}

static const size_t PETABYTE = (size_t)1 << 50;

static void assert_gets(size_t wanted, size_t least, size_t expected)
{
    TRYING("*bytes = %zu and least = %zu", wanted, least);
    void *d_scratch;
    ASSERT_CUDA(allocate_scratch(&d_scratch, &wanted, least));
    ck_assert_msg(wanted == expected, "*bytes is %zu, not %zu", wanted,
                  expected);
    ASSERT_CUDA(cudaMemset(d_scratch, 0, expected));
    store_kernel<<<1, 1>>>((int *)d_scratch, 42);
    ASSERT_CUDA(cudaGetLastError());
    ASSERT_CUDA(cudaFree(d_scratch));
}

static void assert_status(cudaError_t got, cudaError_t expected)
{
    ck_assert_msg(got == expected, "it returned %s, not %s",
                  cudaGetErrorName(got), cudaGetErrorName(expected));
}

TEST(it_takes_what_it_wants_if_it_can)
{
    assert_gets(8192, 4096, 8192);
    assert_gets(3000001, 5, 3000001);
}

WRONG_TEST(it_falls_back_and_leaves_no_stale_error)
{
    float mine = 42, *d_mine = upload(&mine, 1);
    assert_gets(PETABYTE, 4096, 4096);
    assert_gets(PETABYTE + 1, 1000003, 1000003);
    size_t unused, total;
    ASSERT_CUDA(cudaMemGetInfo(&unused, &total));
    assert_gets(total + 1, 4096, 4096);
    TRYING("an array that was allocated before the call");
    ASSERT_UNCHANGED(d_mine, &mine, 1, "it");
    cudaFree(d_mine);
}

WRONG_TEST(it_returns_what_it_cannot_mend)
{
    void *d_scratch;
    size_t bytes = 2 * PETABYTE;
    TRYING("no room even for the least");
    assert_status(allocate_scratch(&d_scratch, &bytes, PETABYTE),
                  cudaErrorMemoryAllocation);

    store_kernel<<<1, 1>>>(NULL, 42);
    cudaDeviceSynchronize();
    bytes = 8192;
    TRYING("a sticky error");
    assert_status(allocate_scratch(&d_scratch, &bytes, 4096),
                  cudaErrorIllegalAddress);
    ck_assert_msg(bytes == 8192, "*bytes is %zu, not 8192", bytes);
}

__global__ void number_kernel(float *out)
{
    out[threadIdx.x] = threadIdx.x;
}

// counted: 1,024 bytes
// most: 0 bytes never freed: allocate only what the caller gets
COUNTED_TEST(nothing_else_is_allocated)
{
    void *d_scratch;
    size_t bytes = 256 * sizeof(float);
    ASSERT_CUDA(allocate_scratch(&d_scratch, &bytes, 4));
    number_kernel<<<1, 256>>>((float *)d_scratch);
    float *got = download((float *)d_scratch, 256);
    ck_assert_float_eq(got[255], 255);
    cudaFree(d_scratch), free(got);
}
