#!/usr/bin/env bats
# simcc refuses what nvcc refuses, at the line, and builds what it builds.

setup() {
    cd "$BATS_TEST_DIRNAME/../.." || return
    root=$PWD
}

# Usage: for_each_program FUNCTION, which gets the expected words and the flags.
for_each_program() {
    local flags words program failures=0
    cd "$BATS_TEST_TMPDIR" || return
    while IFS='|' read -r flags words program; do
        printf '#include <%s>\n' algorithm array cmath limits >p.cu
        echo "$program" >>p.cu
        read -r words <<<"$words"
        read -ra flags <<<"$flags"
        "$1" "$words" "${flags[@]}" -c p.cu || {
            printf '%s\n' "$program" "$output"
            failures=$((failures + 1))
        }
    done < <(grep -v '^#\|^$' "$root/tests/sim/rejections.txt")
    ((failures == 0))
}

simcc_agrees() {
    run "$root/build/bin/simcc" "${@:2}"
    if [[ $1 == builds ]]; then
        ((status == 0))
    else
        [[ $status != 0 && ${lines[0]} == p.cu:5:*error:*"$1"* ]]
    fi
}

nvcc_agrees() {
    run "$nvcc" "${@:2}"
    if [[ $1 == builds ]]; then ((status == 0)); else ((status != 0)); fi
}

@test "each program is refused with its cause, or builds" {
    for_each_program simcc_agrees
}

@test "nvcc refuses the same ones" {
    nvcc=$(realpath -s "$(tools/setup nvcc)")
    "$nvcc" --version | grep -q 'release 13' || skip "the list is of what CUDA 13 does"
    for_each_program nvcc_agrees
}
