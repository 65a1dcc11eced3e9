#!/usr/bin/env bats
# A run whose NVIDIA tool cannot work is a skip: never a pass, nor a recording.
load sandbox
load bench

RECORDING=figures/data/h100/squares.txt

# Usage: pretend TOOL STATUS LINE. The tool runs its program, and then says LINE.
pretend() {
    mkdir -p bin
    # shellcheck disable=SC2016  # the tool expands it
    printf '%s\n' '#!/bin/bash' '"${!#}"' "[[ \$1 != build/probe || -z \${WORKS-} ]] || exit 0" \
        "echo ${3@Q}" "exit $2" >"bin/$1"
    chmod +x "bin/$1"
    PATH=$PWD/bin:$PATH
}

use_tool() {
    sed -i "/^tool: /d; /^show: /d; /^status: /d; s/^program: squares.cu/&\ntool: $1\nshow: gpu\nstatus: ${2:-any}/" "$CHAPTER"
    book tangle
}

@test "a refusal is a skip, and the earlier recording is kept" {
    use_tool ncu
    pretend ncu 0 'DRAM Throughput 90'
    on_gpu record
    cp $RECORDING before
    grep Throughput before
    while read -r tool code line; do
        use_tool "$tool"
        pretend "$tool" "$code" "$line"
        run on_gpu record
        echo "$output"
        [[ $status == 0 && $output == *"$tool could not be used"*'0 passed, 0 failed, 1 skipped' ]]
        cmp before $RECORDING
    done <<'END'
ncu 1 ==ERROR== ERR_NVGPUCTRPERM - The user does not have permission
ncu 0 ==WARNING== No kernels were profiled.
ncu 3 words that we have never seen
compute-sanitizer 0 ========= Error: Device not supported. Please refer to the manual
compute-sanitizer 13 words that we have never seen
cuda-gdb 0 fatal:  The CUDA driver initialization failed. (error code = 20)
cuda-gdb 127 error while loading shared libraries: libncurses.so.5
cuobjdump 1 cuobjdump fatal   : Could not find executable file 'nvdisasm'
END
}

@test "what a working tool holds against the program is still a failure" {
    export WORKS=yes
    use_tool ncu 0
    pretend ncu 1 '==ERROR== The application returned an error code (1).'
    run on_gpu test
    [[ $status != 0 && $output == *'1 passed, 1 failed, 0 skipped'* ]]
    use_tool compute-sanitizer 0
    pretend compute-sanitizer 86 '========= Error: Race reported between Write access'
    run on_gpu test
    [[ $status != 0 && $output == *'1 passed, 1 failed, 0 skipped'* ]]
}

@test "make sanitize skips what the sanitizer cannot check" {
    pretend compute-sanitizer 0 '========= Error: Device not supported.'
    run on_gpu sanitize
    [[ $status == 0 && $output == *'0 passed, 0 failed, 2 skipped' ]]
}

@test "no recording in the book is a refusal" {
    recordings=("$BATS_TEST_DIRNAME"/../../figures/data/*/*.txt)
    awk -f tools/test/refusal.awk "${recordings[@]}" >refused
    diff /dev/null refused
}

@test "a name that nvcc would hand to a shell is refused" {
    # shellcheck disable=SC2016
    name='$(touch ran).cu'
    cp "$PROGRAM" "$name"
    run on_gpu run "FILE=$name"
    [[ $status != 0 && $output == *'must be renamed'* ]]
}
