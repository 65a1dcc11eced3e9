// The codes that the runtime returns when it is misused.
#include <assert.h>

#include "codes.h"

__global__ void nop(void) {}
__global__ void __launch_bounds__(128) bounded(void) {}
__global__ void fill(float *a)
{
    a[blockIdx.x * blockDim.x + threadIdx.x] = 1;
}
__global__ void fill4(float4 *a)
{
    *a = make_float4(1, 2, 3, 4);
}
__global__ void insist(int x)
{
    assert(x == 1);
}
__global__ void trap(void)
{
    __trap();
}

// CUDA 13 gives the first code; earlier toolkits give one of the others.
static bool launch_was_refused(void)
{
    cudaError_t code = cudaGetLastError();
    return code == cudaErrorInvalidValue ||
           code == cudaErrorInvalidConfiguration ||
           code == cudaErrorLaunchOutOfResources;
}

WRONG_TEST(impossible_launches_are_refused)
{
    const dim3 shapes[][2] = {
        {1, 1025}, {1, dim3(64, 64)},  {1, dim3(1, 1, 65)}, {0, 256},
        {1, 0},    {dim3(1, 65536), 1}};
    for (const dim3 *shape : shapes) {
        nop<<<shape[0], shape[1]>>>();
        ck_assert(launch_was_refused());
    }
    bounded<<<1, 256>>>();
    ck_assert(launch_was_refused());
    nop<<<1, 32, 49153>>>();
    ck_assert(launch_was_refused());
    nop<<<1, 32, 49152>>>();
    bounded<<<1, 128>>>();
    ASSERT_OK(cudaGetLastError());
}

WRONG_TEST(only_the_last_error_tells_of_a_refused_launch)
{
    DeviceArray<float> array(1);
    float value;
    nop<<<1, 2048>>>();
    ASSERT_OK(cudaMemcpy(&value, array.data, 4, cudaMemcpyDeviceToHost));
    ASSERT_OK(cudaDeviceSynchronize());
    ck_assert_int_ne(cudaPeekAtLastError(), cudaSuccess);
    ck_assert(launch_was_refused());
    ASSERT_OK(cudaGetLastError());
}

WRONG_TEST(bad_allocations_and_frees_are_refused)
{
    float host[1], *pointer = host;
    ASSERT_CODE(cudaMalloc(&pointer, (size_t)1 << 40),
                cudaErrorMemoryAllocation);
    ASSERT_CODE(cudaGetLastError(), cudaErrorMemoryAllocation);
    ASSERT_OK(cudaMalloc(&pointer, 0));
    ck_assert_ptr_null(pointer);
    ASSERT_OK(cudaFree(NULL));
    ASSERT_CODE(cudaFree(host), cudaErrorInvalidValue);
    ASSERT_OK(cudaMalloc(&pointer, 4000));
    ASSERT_CODE(cudaFree(pointer + 1), cudaErrorInvalidValue);
    ASSERT_OK(cudaFree(pointer));
    ASSERT_CODE(cudaFree(pointer), cudaErrorInvalidValue);
    ASSERT_CODE(cudaSetDevice(99), cudaErrorInvalidDevice);
}

WRONG_TEST(bad_copies_are_refused)
{
    static float h[1001];
    DeviceArray<float> array(1000);
    float *a = array.data;
    ASSERT_CODE(cudaMemcpy(a, h, 4004, cudaMemcpyHostToDevice),
                cudaErrorInvalidValue);
    ASSERT_CODE(cudaMemcpy(h, a, 4004, cudaMemcpyDeviceToHost),
                cudaErrorInvalidValue);
    ASSERT_CODE(cudaMemset(a, 0, 4004), cudaErrorInvalidValue);
    ASSERT_CODE(cudaMemcpy(a, h, 4000, cudaMemcpyDeviceToHost),
                cudaErrorInvalidValue);
    ASSERT_CODE(cudaMemcpy(h, a, 4000, cudaMemcpyHostToDevice),
                cudaErrorInvalidValue);
    ASSERT_OK(cudaMemcpy(a, h, 4000, cudaMemcpyDefault));
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
    ASSERT_CODE(cudaMemcpy(a, h, 4000, (cudaMemcpyKind)7),
                cudaErrorInvalidMemcpyDirection);
    ASSERT_CODE(cudaMemcpy(NULL, h, 4, cudaMemcpyHostToDevice),
                cudaErrorInvalidValue);
    ASSERT_OK(cudaMemcpy(NULL, NULL, 0, cudaMemcpyHostToDevice));
}

WRONG_TEST(unrecorded_events_have_no_time)
{
    cudaEvent_t event;
    float ms;
    ASSERT_OK(cudaEventCreate(&event));
    ASSERT_CODE(cudaEventElapsedTime(&ms, event, event),
                cudaErrorInvalidResourceHandle);
    ASSERT_OK(cudaEventRecord(event));
    ASSERT_OK(cudaEventSynchronize(event));
    ASSERT_OK(cudaEventElapsedTime(&ms, event, event));
    ASSERT_OK(cudaEventDestroy(event));
}

WRONG_TEST(an_overrun_corrupts_a_neighbour_and_then_faults)
{
    DeviceArray<float> first(1000), second(1000);
    ck_assert_int_eq((char *)second.data - (char *)first.data, 4096);
    fill<<<100, 256>>>(first.data);
    ck_assert_float_eq(second[999], 1);
    fill<<<100000, 256>>>(first.data);
    ASSERT_CODE(cudaDeviceSynchronize(), cudaErrorIllegalAddress);
}

WRONG_TEST(a_fault_is_late_and_sticky)
{
    DeviceArray<float> array(1);
    float *pointer;
    fill<<<1, 1>>>(NULL);
    ASSERT_OK(cudaGetLastError());
    ASSERT_CODE(cudaDeviceSynchronize(), cudaErrorIllegalAddress);
    ASSERT_CODE(cudaGetLastError(), cudaErrorIllegalAddress);
    ASSERT_CODE(cudaMalloc(&pointer, 4), cudaErrorIllegalAddress);
    ASSERT_CODE(cudaFree(array.data), cudaErrorIllegalAddress);
    nop<<<1, 1>>>();
    ASSERT_CODE(cudaGetLastError(), cudaErrorIllegalAddress);
}

WRONG_TEST(a_misaligned_store_faults)
{
    DeviceArray<float> array(8);
    fill4<<<1, 1>>>((float4 *)(array.data + 1));
    ASSERT_CODE(cudaDeviceSynchronize(), cudaErrorMisalignedAddress);
}

WRONG_TEST(a_failed_assertion_has_its_own_code)
{
    insist<<<1, 1>>>(1);
    ASSERT_OK(cudaDeviceSynchronize());
    insist<<<1, 1>>>(0);
    ASSERT_CODE(cudaDeviceSynchronize(), cudaErrorAssert);
}

WRONG_TEST(a_trap_is_a_launch_failure)
{
    trap<<<1, 1>>>();
    ASSERT_CODE(cudaDeviceSynchronize(), cudaErrorLaunchFailure);
}
