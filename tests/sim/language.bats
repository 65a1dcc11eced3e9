#!/usr/bin/env bats
# What a GPU makes of C++, where a CPU would do something else.

setup() {
    simcc=$BATS_TEST_DIRNAME/../../build/bin/simcc
    cd "$BATS_TEST_TMPDIR" || return
}

# Usage: try DECLARATIONS KERNEL HOST [FLAG...], which are lines 2, 4 and 8.
try() {
    cat >p.cu <<END
#include <stdio.h>
$1
__global__ void kernel(int *a, int n) {
    $2
}
int main() {
    int *d; cudaMalloc(&d, 4096); cudaMemset(d, 0, 4096);
    $3;
    puts(cudaGetErrorName(cudaGetLastError())); puts(cudaGetErrorName(cudaFree(d)));
}
END
    "$simcc" "${@:4}" p.cu -o p
    run ./p
    echo "$output"
}

warns_once() {
    [[ $status == 0 && $output == *"p.cu:$1: warning: "*"$2"* && $(grep -c warning: <<<"$output") == 1 ]]
}

fails() {
    [[ $status != 0 && $output == *"p.cu:$1: error: "*"$2"* ]]
}

@test "a shift past the width, or a cast out of range, warns once" {
    try '' 'printf("[%x]", (1U << (threadIdx.x + n)) - 1 | 1U << 40 * n);' 'kernel<<<1, 2>>>(d, 31)'
    warns_once 4 shift
    [[ $output == *'[7fffffff][ffffffff]'* ]]
    try '' 'printf("[%u]", (unsigned)(-5.0F * n));' 'kernel<<<1, 2>>>(d, 1)'
    warns_once 4 '-5 does not fit in an unsigned integer'
    [[ $output == *'[0][0]'* ]]
}

@test "what is defined, or the same on a CPU, draws no warning" {
    try '' 'a[0] = (1U << n) + (1ULL << 2 * n) + (unsigned)(-0.03F * n) + (int)(-1e9F * n) + 5 / (n - 32);' 'kernel<<<1, 1>>>(d, 31)'
    [[ $status == 0 && $output != *warning* ]]
}

@test "a division by zero is an error, and the thread goes on" {
    try '' 'printf("[%d]", 7 / n);' 'kernel<<<1, 1>>>(d, 0)'
    fails 4 'division by zero'
    [[ $output == *'[-1]'* ]]
}

@test "a variable that is never given a value does not pass for zero" {
    try '' 'float sum; for (int i = 0; i < n; i++) sum += 1; printf("[%f]", sum);' 'kernel<<<1, 1>>>(d, 2)' -w
    [[ $output == *'[nan]'* ]]
}

@test "the host's address of a function is no use to a kernel" {
    both='__host__ __device__ int one() { return 1; } __device__ int (*chosen)() = one;'
    try "$both" '*a = chosen();' 'kernel<<<1, 1>>>(d, 0)'
    ((status == 0))
    try "$both" '*a = chosen();' 'auto f = one; cudaMemcpyToSymbol(chosen, &f, 8); kernel<<<1, 1>>>(d, 0)'
    fails 4 'not to a function on the device'
}

@test "nor is its address of a __device__ variable, unless the device gave it out" {
    try '__device__ int table[2];' '*a = 1;' 'kernel<<<1, 1>>>(table, 0)'
    fails 4 'not on the device'
    [[ $output == *"given the address of 'table'"* ]]
    try '__device__ int table[2], *start = table;' '*a = 1;' \
        'int *p; cudaMemcpyFromSymbol(&p, start, 8); kernel<<<1, 1>>>(p, 0)'
    ((status == 0))
}

@test "a virtual call on an object from the host is named" {
    try 'struct S { __host__ __device__ virtual int f() { return 1; } };' 'a[9] = ((S *)a)->f();' \
        'S s; cudaMemcpy(d, &s, 8, cudaMemcpyDefault); kernel<<<1, 1>>>(d, 0)'
    fails 4 'constructed on the host'
}

@test "a lambda that captures this says so, and one that captures *this works" {
    each='template <class F> __global__ void each(F f) { f(); }'
    try "$each struct T { int *p; void go() { each<<<1, 1>>>([=] __device__() { *p = 1; }); } };" '' \
        'T{d}.go()' --extended-lambda
    fails 2 "captures \`this\`"
    try "$each struct T { int *p; void go() { each<<<1, 1>>>([*this] __device__() { *p = 1; }); } };" '' \
        'T{d}.go()' --extended-lambda
    ((status == 0))
}

@test "recursion stops at the stack's limit, unless nvcc would make a loop of it" {
    tree='__device__ int tree(int n) { return n < 2 ? n : tree(n - 1) ^ (tree(n / 1000) + n); }'
    for nvcc in nvcc none; do
        export SIMCC_NVCC=$nvcc
        try "$tree" '*a = tree(n);' 'kernel<<<1, 1>>>(d, 500)'
        fails 2 'stack overflow'
        try "$tree" '*a = tree(n);' 'cudaDeviceSetLimit(cudaLimitStackSize, 32768); kernel<<<1, 1>>>(d, 500)'
        ((status == 0))
    done
    sum='__device__ int sum(int n) { return n ? n + sum(n - 1) : 0; }'
    try "$sum" '*a = sum(n);' 'kernel<<<1, 1>>>(d, 5000)'
    ((status == 0))
    try "$sum" '*a = sum(n);' 'kernel<<<1, 1>>>(d, -1)'
    fails 2 'stack overflow'
}

@test "too many registers refuse a launch, or draw a warning if there is no nvcc" {
    hungry='int w[96]; _Pragma("unroll") for (int i = 0; i < 96; i++) w[i] = a[i];
        while (n--) { _Pragma("unroll") for (int i = 0; i < 96; i++) w[i] *= w[(i + 1) % 96] + n; }
        _Pragma("unroll") for (int i = 1; i < 96; i++) w[0] ^= w[i]; if (w[0] == 1) __trap();'
    hungry=${hungry//$'\n'/}
    SIMCC_NVCC=none try '' "$hungry" 'kernel<<<1, 1024>>>(d, 1)'
    warns_once 8 'seems to need over 96 registers'
    SIMCC_NVCC=$(cd "$BATS_TEST_DIRNAME/../.." && realpath -s "$(tools/setup nvcc)")
    export SIMCC_NVCC
    try '' "$hungry" 'kernel<<<1, 1024>>>(d, 1)'
    warns_once 8 'registers a thread'
    [[ $output == *$'\ncudaErrorLaunchOutOfResources'* ]]
    try '' "$hungry" 'kernel<<<1, 256>>>(d, 1)'
    [[ $status == 0 && $output != *warning* ]]
}

@test "a copy that overruns a global or a local array of the host's is named" {
    try 'int all[100];' '' 'cudaMemcpy(all + 1, d, sizeof all, cudaMemcpyDefault)'
    fails 8 "at byte 4 of 'all'"
    try '' '' 'int few[8], more[100]; cudaMemcpy(more, d, 400, cudaMemcpyDefault); cudaMemcpy(few, d, 40, cudaMemcpyDefault)'
    fails 8 'a local variable'
}

@test "a local array has bounds wherever it lies, and however it is reached" {
    put='__device__ void put(int &x) { x = 1; } struct S { int m[5000]; };'
    try "$put" 'int own[4]; put(own[n]);' 'kernel<<<1, 1>>>(d, 4)'
    fails 2 "local array 'own'"
    try "$put" 'S s; int *p = s.m; p[n] = 1;' 'kernel<<<1, 1>>>(d, 5000)'
    fails 4 "local array 's'"
}

@test "a result that a mathematical function stores counts as written" {
    try '' 'float *f = (float *)a; sincosf(1, f, f + 1); a[2] = f[0] < f[1];' \
        'cudaFree(d); cudaMalloc(&d, 12); kernel<<<1, 1>>>(d, 0)'
    ((status == 0))
}

@test "a report from another file names the calls that led there" {
    printf '__device__ void clear(int *p)\n{ *p = 0; }\n' >clear.h
    try '#include "clear.h"' 'clear(a + n);' 'kernel<<<1, 1>>>(d, 1024)'
    [[ $output == *'clear.h:2: error: out-of-bounds'*'called from p.cu:4'* ]]
}

@test "printf keeps only what its buffer holds" {
    try '' 'for (int i = 0; i < n; i++) printf("%d\n", i);' 'kernel<<<1, 1>>>(d, 1000000)'
    warns_once 4 'the first 966,208 calls was lost'
    [[ $output == *$'\n999999\n'* && ${#lines[@]} -lt 34000 ]]
}

@test "OpenMP in host code runs, on one thread" {
    try '#include <omp.h>' '' '_Pragma("omp parallel") printf("[%d]", omp_get_num_threads())' -Xcompiler -fopenmp
    [[ $status == 0 && $output == '[1]cuda'* ]]
}
