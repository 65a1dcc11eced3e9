// The places where CUDA's memory and function qualifiers can stand.
#include "codes.h"

extern __shared__ int outer_dynamic[];
__shared__ int outer_static[4];

__device__ int opposite(const int *values)
{
    return values[3 - threadIdx.x];
}

__device__ int opposite_in_outer(void)
{
    return opposite(outer_dynamic) + opposite(outer_static);
}

__device__ int hides_outer(int outer_static)
{
    int outer_dynamic = outer_static;
    return outer_dynamic;
}

__global__ void use_outer(int *out)
{
    outer_dynamic[threadIdx.x] = (int)threadIdx.x;
    outer_static[threadIdx.x] = 10 * (int)blockIdx.x;
    __syncthreads();
    out[4 * blockIdx.x + threadIdx.x] = hides_outer(opposite_in_outer());
}

TEST(shared_memory_may_be_declared_outside_any_function)
{
    DeviceArray<int> out(8);
    use_outer<<<2, 4, 4 * sizeof(int)>>>(out.data);
    const int expected[] = {3, 2, 1, 0, 13, 12, 11, 10};
    for (int i = 0; i < 8; i++)
        ck_assert_int_eq(out[i], expected[i]);
}

template <class T> struct Dynamic {
    __device__ operator T *() const
    {
        extern __shared__ __align__(16) unsigned char bytes[];
        return (T *)bytes;
    }
};

template <class T> __device__ T from_thread_0(T value)
{
    static volatile __shared__ T first, unused[2][2];
    if (threadIdx.x == 0)
        first = unused[1][1] = value;
    __syncthreads();
    return first;
}

template <class T> __global__ void rotate(T *out)
{
    T *values = Dynamic<T>();
    values[threadIdx.x] = (T)threadIdx.x + 1;
    T first = from_thread_0(values[threadIdx.x]);
    out[threadIdx.x] = values[(threadIdx.x + 1) % blockDim.x] + 10 * first;
}

TEST(templates_and_device_functions_may_declare_shared_memory)
{
    DeviceArray<int> ints(2);
    DeviceArray<double> doubles(2);
    rotate<<<1, 2, 2 * sizeof(int)>>>(ints.data);
    rotate<<<1, 2, 2 * sizeof(double)>>>(doubles.data);
    ck_assert_int_eq(ints[0], 12);
    ck_assert_double_eq(doubles[1], 11);
}

__global__ void shared_in_lambdas(int *out)
{
    alignas(8) __shared__ int values[2];
    int i = (int)threadIdx.x;
    auto put = [](int at) { values[at] = at + 5; };
    auto get = [=] { return values[1 - i]; };
    put(i);
    __syncthreads();
    out[i] = get();
}

TEST(a_lambda_sees_shared_memory_and_not_a_copy)
{
    DeviceArray<int> out(2);
    shared_in_lambdas<<<1, 2>>>(out.data);
    ck_assert_int_eq(out[0], 6);
    ck_assert_int_eq(out[1], 5);
}

__device__ __noinline__ int twice(int x)
{
    return 2 * x;
}

__device__ int initialised = 1, second[] = {0, 20};
constexpr int two = 2;
__device__ bool below = two < 1, above = two > 1;
static __device__ __constant__ int fixed = 300;
__device__ int (*operation)(int) = twice;
template <class T> __device__ T typed[2] = {4000, 0};
namespace inner
{
__device__ struct {
    int value;
} unnamed = {50000};
} // namespace inner

__device__ int next_ticket(void)
{
    static int tickets;
    return ++tickets;
}

__global__ void read_variables(int *out)
{
    typed<float>[1] = typed<float>[0];
    out[0] = initialised + second[1] + fixed + (int)typed<float>[1] +
             inner::unnamed.value;
    out[1] = operation(typed<int>[1] + 21);
    out[2] = next_ticket() * above + below;
}

TEST(device_variables_of_every_form_are_on_the_device)
{
    DeviceArray<int> out(3);
    read_variables<<<1, 1>>>(out.data);
    read_variables<<<1, 1>>>(out.data);
    ck_assert_int_eq(out[0], 54321);
    ck_assert_int_eq(out[1], 42);
    ck_assert_int_eq(out[2], 2);
}

struct Side {
    int number;

    __host__ __device__ Side() : number{0}
    {
#ifdef __CUDA_ARCH__
        number = 1;
#endif
    }
};

#if __CUDA_ARCH__ >= 300
__device__ int generation(void)
{
    return __CUDA_ARCH__;
}
#else
__device__ int generation(void)
{
    return -1;
}
#endif

__global__ void which_side(int *out)
{
    out[0] = Side().number;
#if defined(__CUDA_ARCH__)
    out[1] = generation();
#endif
}

TEST(each_side_has_its_own_cuda_arch)
{
    DeviceArray<int> out(2);
    which_side<<<1, 1>>>(out.data);
    ck_assert_int_eq(Side().number, 0);
    ck_assert_int_eq(out[0], 1);
    ck_assert_int_ge(out[1], 750);
#ifdef __CUDA_ARCH__
    ck_abort_msg("host code saw __CUDA_ARCH__");
#endif
    ck_assert_int_ge(__CUDACC_VER_MAJOR__, 12);
}

__device__ int count_down(int2 state);
__device__ int count_one(int2 state)
{
    return count_down(make_int2(state.x - 1, state.y + 1));
}
__device__ int count_down(int2 state)
{
    return state.x ? count_one(state) : state.y;
}
__device__ int power_of_two(int2 state)
{
    return state.x ? power_of_two(make_int2(state.x - 1, 2 * state.y))
                   : state.y;
}

__global__ void recurse(int *out, int depth)
{
    *out = count_down(make_int2(depth, 0)) + power_of_two(make_int2(depth, 1));
}

TEST(device_functions_may_recurse)
{
    DeviceArray<int> out(1);
    recurse<<<1, 1>>>(out.data, 3);
    ck_assert_int_eq(out[0], 11);
}
