// What a program can ask about the device and its kernels.
#include "codes.h"

static cudaDeviceProp properties(void)
{
    cudaDeviceProp device;
    ASSERT_OK(cudaGetDeviceProperties(&device, 0));
    return device;
}

static int attribute(cudaDeviceAttr which)
{
    int value;
    ASSERT_OK(cudaDeviceGetAttribute(&value, which, 0));
    return value;
}

TEST(attributes_agree_with_properties)
{
    cudaDeviceProp device = properties();
    ck_assert_int_eq(attribute(cudaDevAttrMaxBlockDimZ), 64);
    ck_assert_int_eq(attribute(cudaDevAttrMaxGridDimY), device.maxGridSize[1]);
    ck_assert_int_eq(attribute(cudaDevAttrMaxBlocksPerMultiprocessor),
                     device.maxBlocksPerMultiProcessor);
    ck_assert_int_eq(attribute(cudaDevAttrManagedMemory), 1);
    ck_assert_int_eq(attribute(cudaDevAttrComputeMode), cudaComputeModeDefault);
}

TEST(preferences_are_remembered)
{
    size_t limit;
    cudaFuncCache cache;
    ASSERT_OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20));
    ASSERT_OK(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
    ASSERT_OK(cudaDeviceGetLimit(&limit, cudaLimitMallocHeapSize));
    ASSERT_OK(cudaDeviceGetCacheConfig(&cache));
    ck_assert_uint_eq(limit, 32 << 20);
    ck_assert_int_eq(cache, cudaFuncCachePreferL1);
}

template <int words> __global__ void __launch_bounds__(256) tiled(int *out)
{
    __shared__ int first[words], second[64];
    first[threadIdx.x] = second[threadIdx.x] = (int)threadIdx.x;
    __syncthreads();
    out[threadIdx.x] = first[*out] + second[*out];
}

__global__ void mixed(double *out, char a, double b, short c)
{
    out[blockIdx.x * blockDim.x + threadIdx.x] = a + b + c;
}

TEST(a_kernel_is_described_before_any_launch)
{
    cudaFuncAttributes small, large, plain;
    ASSERT_OK(cudaFuncGetAttributes(&small, tiled<64>));
    ASSERT_OK(cudaFuncGetAttributes(&large, tiled<4096>));
    ASSERT_OK(cudaFuncGetAttributes(&plain, (const void *)mixed));
    ck_assert_uint_eq(small.sharedSizeBytes, 512);
    ck_assert_uint_eq(large.sharedSizeBytes, 16640);
    ck_assert_int_eq(large.maxDynamicSharedSizeBytes, 48 * 1024 - 16640);
    ck_assert_int_eq(large.maxThreadsPerBlock, 256);
    ck_assert_uint_eq(plain.sharedSizeBytes, 0);
    ck_assert_int_eq(plain.maxThreadsPerBlock, 1024);
}

template <class Kernel>
static int resident(Kernel kernel, int threads, size_t shared_bytes)
{
    int blocks;
    ASSERT_OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
        &blocks, kernel, threads, shared_bytes));
    return blocks;
}

// compute-sanitizer's patches use registers, which changes the answers.
WRONG_TEST(blocks_warps_or_shared_memory_limit_occupancy)
{
    cudaDeviceProp device = properties();
    size_t each = 16640 + 4096 + device.reservedSharedMemPerBlock;
    ck_assert_int_eq(resident(mixed, 1, 0), device.maxBlocksPerMultiProcessor);
    ck_assert_int_eq(resident(mixed, 225, 0),
                     device.maxThreadsPerMultiProcessor / 256);
    ck_assert_int_eq(resident(tiled<4096>, 32, 4096),
                     device.sharedMemPerMultiprocessor / each);
}

TEST(the_suggested_block_size_fills_the_device)
{
    cudaDeviceProp device = properties();
    int grid = 0, block = 0;
    ASSERT_OK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, mixed));
    ck_assert_int_eq(grid * block, device.multiProcessorCount *
                                       device.maxThreadsPerMultiProcessor);
    ASSERT_OK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, tiled<64>));
    ck_assert_int_eq(block, 256);
}

TEST(a_kernel_can_be_launched_by_its_address)
{
    DeviceArray<double> out(6);
    char a = 1;
    double b = 0.5;
    short c = 300;
    void *arguments[] = {&out.data, &a, &b, &c};
    ASSERT_OK(cudaLaunchKernel((void *)mixed, 2, 3, arguments, 0, 0));
    a = 2;
#if CUDART_VERSION >= 12080
    ASSERT_OK(cudaLaunchKernel(mixed, 1, 1, arguments));
#else
    ASSERT_OK(cudaLaunchKernel((void *)mixed, 1, 1, arguments));
#endif
    ck_assert_double_eq(out[0], 302.5);
    ck_assert_double_eq(out[5], 301.5);
}

WRONG_TEST(a_launch_by_address_returns_its_own_error)
{
    DeviceArray<int> out(64);
    void *arguments[] = {&out.data};
    ASSERT_CODE(cudaLaunchKernel((void *)tiled<64>, 1, 512, arguments),
                cudaErrorInvalidValue);
    ASSERT_OK(cudaLaunchKernel((void *)tiled<64>, 1, 1, arguments));
    ASSERT_CODE(cudaGetLastError(), cudaErrorInvalidValue);
}
