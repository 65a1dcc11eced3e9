#!/usr/bin/env bats
# The runtime's calls, against what they did on an H100.

setup() {
    simcc=$BATS_TEST_DIRNAME/../../build/bin/simcc
}

@test "each probe prints what it printed on an H100" {
    "$BATS_TEST_DIRNAME/probes/check" "$simcc"
}

@test "the check of the probes notices one wrong line" {
    cp -r "$BATS_TEST_DIRNAME/probes" "$BATS_TEST_TMPDIR"
    cd "$BATS_TEST_TMPDIR/probes"
    sed -i 's/out of memory/no room/' h100/error_names.txt
    run ./check "$simcc" error_names
    [[ $status != 0 && $output == *'+2 cudaErrorMemoryAllocation: out of memory'* ]]
}
