#!/usr/bin/env bats
# The memory and time that a simulated program takes.

setup() {
    simcc=$BATS_TEST_DIRNAME/../../build/bin/simcc
    cd "$BATS_TEST_TMPDIR" || return
}

build() {
    cat >p.cu
    "$simcc" p.cu -o p
}

within_megabytes() {
    ulimit -v $(($1 * 1024))
    "${@:2}"
}

@test "memory stays flat over many rounds of cudaMalloc and cudaFree" {
    build <<'END'
#include <stdio.h>
#include <sys/resource.h>
long peak_after(int rounds) {
    for (int i = 0; i < rounds; i++) {
        void *p;
        if (cudaMalloc(&p, 4 << 20) || cudaFree(p)) exit(1);
    }
    rusage usage; getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}
int main() { long early = peak_after(20000); printf("%ld", peak_after(100000) - early); }
END
    for check in on off; do
        SIM_CHECK=$check run within_megabytes 100 ./p
        echo "$output"
        [[ $status == 0 && $output -lt 1024 ]]
    done
}

@test "full blocks with barriers run in 200 MB of addresses" {
    build <<'END'
#include <stdio.h>
__global__ void reverse(int *a) {
    __shared__ int s[1024];
    int t = threadIdx.x;
    s[t] = t; __syncthreads(); a[blockIdx.x * 1024 + t] = s[1023 - t];
}
int main() {
    int *a, first; cudaMalloc(&a, 4 << 20);
    reverse<<<8, 1024>>>(a);
    cudaMemcpy(&first, a, 4, cudaMemcpyDeviceToHost); cudaFree(a);
    printf("%d", first);
}
END
    run within_megabytes 200 ./p
    echo "$output"
    [[ $status == 0 && $output == 1023 ]]
}

@test "too low a limit on addresses is named" {
    build <<<'int main() { void *p; cudaMalloc(&p, 1 << 30); }'
    run within_megabytes 200 ./p
    [[ $status == 1 && $output == *"ulimit -v"* ]]
}
