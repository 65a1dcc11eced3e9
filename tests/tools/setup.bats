#!/usr/bin/env bats
# Finding compilers, and making them work with this system's headers.

setup() {
    cp -a "$BATS_TEST_DIRNAME/../../tools" "$BATS_TEST_TMPDIR"
    cd "$BATS_TEST_TMPDIR" || return
    mkdir bin
    unset SIMCC_CLANG
}

# Usage: pretend_clang NAME VERSION
pretend_clang() {
    printf '%s\n' '#!/bin/sh' "exec g++ -D__clang_major__=$2 \"\$@\"" >"bin/$1"
    chmod +x "bin/$1"
}

@test "an old clang++ is passed over for a new one with its version in its name" {
    pretend_clang clang++ 14
    pretend_clang clang++-18 18
    pretend_clang clang++-19 19
    [[ $(PATH=$PWD/bin:$PATH tools/setup clang) == "$PWD/bin/clang++-19" ]]
}

@test "SIMCC_CLANG is used, or refused, but never passed over" {
    pretend_clang clang++ 19
    pretend_clang mine 21
    pretend_clang old 18
    PATH=$PWD/bin:$PATH
    [[ $(SIMCC_CLANG=mine tools/setup clang) == "$PWD/bin/mine" ]]
    SIMCC_CLANG=old run tools/setup clang
    [[ $status != 0 && $output == *"SIMCC_CLANG is 'old'"*'19 or later' ]]
}

@test "CUDA's sinpi, cospi and rsqrt do not clash with a newer glibc's" {
    mkdir -p glibc/bits
    printf '%s\n' '__MATHCALL_VEC (sinpi,, (_Mdouble_ __x));' '__MATHCALL_VEC (rsqrt,, (_Mdouble_ __x));' \
        '__MATHCALL_VEC (cospi,, (_Mdouble_ __x));' '#include_next <bits/mathcalls.h>' >glibc/bits/mathcalls.h
    printf '%s\n' 'extern "C" double sinpi(double), cospi(double), rsqrt(double);' \
        'extern "C" float rsqrtf(float);' '#include <math.h>' '#include <mutex>' \
        'double f(void) { return sinpi(1) + rsqrtf(1) + exp10(1); }' >toolkit.cpp
    compile() { g++ -D__CUDACC__ "$@" -isystem glibc -fsyntax-only toolkit.cpp; }
    run compile
    [[ $status != 0 ]]
    compile -isystem tools/nvcc-include
}
