// How deep a thread may recurse, and how much local memory it may have.
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

template <int WORDS> __device__ __noinline__ int descend(int depth)
{
    volatile int kept[WORDS];
    kept[depth % WORDS] = depth;
    return depth ? descend<WORDS>(depth - 1) * 3 + kept[depth % WORDS] : 0;
}

__device__ int fibonacci_like(int n)
{
    return n < 2 ? n : fibonacci_like(n - 1) ^ (fibonacci_like(n / 1000) + n);
}

__device__ int sum_to(int n)
{
    return n ? n + sum_to(n - 1) : 0;
}

template <int WORDS> __global__ void with_array(int *out, int depth)
{
    *out = descend<WORDS>(depth);
}

__global__ void with_two_calls(int *out, int depth)
{
    *out = fibonacci_like(depth);
}

__global__ void as_a_loop(int *out, int depth)
{
    *out = sum_to(depth);
}

template <int WORDS> __global__ void large_array(int *out, int at)
{
    volatile int array[WORDS];
    array[at] = at;
    *out = array[at];
}

// A fault spoils the process, so each trial has its own.
static void trial(const char *name, void (*kernel)(int *, int), int depth,
                  size_t limit = 0)
{
    fflush(stdout);
    if (fork() == 0) {
        int *out;
        cudaMalloc(&out, sizeof *out);
        if (limit)
            cudaDeviceSetLimit(cudaLimitStackSize, limit);
        kernel<<<1, 1>>>(out, depth);
        const cudaError_t launch = cudaGetLastError();
        const cudaError_t end = cudaDeviceSynchronize();
        printf("%s %d: %s, %s\n", name, depth, cudaGetErrorName(launch),
               cudaGetErrorName(end));
        fflush(stdout);
        _exit(0);
    }
    wait(NULL);
}

int main(void)
{
    const int depths[] = {40, 80};
    for (int depth : depths)
        trial("1 word", with_array<1>, depth);
    trial("64 words", with_array<64>, 2);
    trial("64 words", with_array<64>, 4);
    trial("64 words", with_array<64>, 100, 32768);
    trial("two calls", with_two_calls, 30);
    trial("two calls", with_two_calls, 100);
    trial("a loop", as_a_loop, 5000);
    trial("40 KB", large_array<10000>, 1);
    trial("600 KB", large_array<150000>, 1);
}
