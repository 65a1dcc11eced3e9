#!/usr/bin/env bats
# The notes that keep a slow kernel from seeming hung. The programs run side by side.

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    cat >p.cu <<'END'
#include <stdio.h>
__global__ void stuck(int step) {
    for (int i = 0; blockIdx.x == 2 && threadIdx.x == 5 && i < 10; i += step) {}
}
__global__ void brief(int trips) { for (volatile int i = 0; i < trips; i++) {} }
int main(int, char **argv) {
    if (*argv[1] == 's') stuck<<<4, 32>>>(0);
    if (*argv[1] == 'l') brief<<<1 << 30, 256>>>(100);
    if (*argv[1] == 'q') brief<<<100, 256>>>(100);
    while (*argv[1] == 'm') brief<<<2, 32>>>(10);
    cudaDeviceSynchronize();
}
END
    "$BATS_TEST_DIRNAME/../../build/bin/simcc" p.cu -o p
    unset SIM_PROGRESS
    SIM_PROGRESS=off timeout 60 ./p stuck >silenced 2>&1 3>&- &
    local silenced=$! noted=()
    for kind in stuck long many; do
        first_note $kind 3>&- &
        noted+=($!)
    done
    wait "${noted[@]}"
    kill $silenced
}

# Runs the program until it has given its advice.
first_note() {
    timeout 60 ./p "$1" >"$1.out" 2>"$1.err" &
    local program=$!
    while kill -0 $program && ! grep -qs 'less to do' "$1.err"; do sleep 0.2; done
    kill $program || true
}

setup() {
    cd "$BATS_FILE_TMPDIR" || return
}

says() {
    cat "$1.err"
    [[ $(grep -c ': note: ' "$1.err") == 1 && ! -s $1.out ]] && grep -qE "$2" "$1.err"
}

@test "a long launch says how far it has got, and how long is left" {
    says long 'p.cu:8: note: still running: brief has taken . s, and done [1-9][0-9,]* of its 1,073,741,824 blocks'
    says long 'about [0-9,]+ (hours|days) left'
}

@test "a thread that loops with no access is named, with its line" {
    says stuck 'done 2 of its 4 blocks'
    says stuck 'block \(2,0,0\), thread \(5,0,0\) is at p.cu:3'
}

@test "short launches add up" {
    says many 'p.cu:10: note: still running: [0-9,]+ launches have taken 1. s'
}

@test "a quick program says nothing, and nor does one with SIM_PROGRESS=off" {
    run ./p quick
    [[ $status == 0 && $output == "" && -f silenced && ! -s silenced ]]
}
