#!/usr/bin/env bats
# The costs that show who did the work, and SIM_KERNELS.

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# Usage: count KERNEL_BODY [HOST_CODE]. Two warps run on a[i] = i, in managed memory.
count() {
    cat >p.cu <<END
#include <stdio.h>
__global__ void kernel(float *a) { int t = threadIdx.x; $1 }
int main() {
    float *a, h[256]; for (int i = 0; i < 256; i++) h[i] = i;
    cudaMallocManaged(&a, sizeof h); cudaMemcpy(a, h, sizeof h, cudaMemcpyDefault);
    kernel<<<1, 64>>>(a); cudaDeviceSynchronize(); ${2-} cudaFree(a);
}
END
    "$BATS_TEST_DIRNAME/../../build/bin/simcc" p.cu -o p
    SIM_COUNTS=p.tsv ./p
}

# Usage: has COUNT MEASURE
has() {
    cat p.tsv
    [[ $(awk -F '\t' -v "measure=$2" '$1 == measure { n += $4 } END { print n + 0 }' p.tsv) == "$1" ]]
}

@test "a lone lane's words are counted, however the others idle" {
    count 'volatile float idle; for (int i = 0; i < 100; i++) if (t == 32) a[64 + i] += 1; else idle = a[t];'
    has 263 'words touched'
    has 200 'words touched by lone lanes'
    count 'for (int i = t; i < 256; i += 64) a[i] += 1;'
    has 512 'words touched'
    has 0 'words touched by lone lanes'
    has 0 'steps by lone lanes'
}

@test "a word counts again once it has passed between threads" {
    count '__shared__ float s; for (int i = 0; i < 5; i++) {
        if (!t) s = 1, s = i; __syncthreads(); volatile float seen = s; __syncthreads(); }'
    has 10 'words touched'
}

@test "exchanges are barriers and warp functions" {
    count '__syncthreads(); if (t >= 32) t = __shfl_sync(~0u, t, 1), __syncwarp(); __syncthreads();'
    has 4 'exchanges by one thread'
}

@test "a store is new unless it copies a value to the same offset" {
    count 'float x = a[t]; __syncthreads(); a[t] = x;'
    has 0 'new words stored'
    count 'a[64 + t] = a[t]; if (!t) printf("\n");'
    has 65 'new words stored'
}

@test "bytes cross the bus in copies, and when the host uses managed memory" {
    count '' 'a[0] = a[1] + a[2];'
    has 1028 'bytes to the device'
    has 8 'bytes to the host'
    has 1 'copies to the host and back'
}

@test "the costs count a barrier's absentees, and kernels in the default stream" {
    count 'if (t >= 32) return; __syncthreads();' \
        'cudaStream_t s; cudaStreamCreate(&s); kernel<<<1, 32, 0, s>>>(a); cudaStreamDestroy(s);'
    has 32 'threads missing from barriers'
    has 1 'kernels in the default stream'
}

@test "the costs count prints, blocks of one thread, arrays and leaks" {
    count 'if (t == 5) printf("a"), printf("b"); a[t] = 0;' 'float *b; cudaMalloc(&b, 40); kernel<<<3, 1>>>(b);'
    has 2 'prints by one thread'
    has 3 'blocks of one thread'
    has 1064 'bytes in arrays used'
    has 40 'bytes never freed'
}

@test "SIM_KERNELS=off skips kernels, and nothing else" {
    count 'a[t] = 7;' 'printf("%g", a[3]);'
    [[ $(./p) == 7 && $(SIM_KERNELS=off ./p) == 3 ]]
    SIM_KERNELS=no run ./p
    [[ $status != 0 && $output == *"'on' or 'off'"* ]]
}
