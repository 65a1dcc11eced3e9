#!/usr/bin/env bats
# `make exercise`: the list, the reader's files, and what a failure says.
load exercise

STARTER=tangled/02-vector-addition/exercises/saxpy.cu

state_of() {
    book exercise | grep " $1 " | cut -c3-9 | xargs
}

on_gpu() {
    PATH=$BATS_TEST_DIRNAME/mock-gpu:$PATH MOCK_SIMCC=$PWD/build/bin/simcc MOCK_CARD=Mock \
        "$@" DEVICE="${FORCED-gpu}"
}

@test "the list has every starter, under its number in the book, and builds nothing" {
    rm -r build work
    run book exercise
    [[ $output == *'2. Vector addition'*'2.3  saxpy '*'y = a * x + y'* && ! -e work ]]
    [[ $(ls -A build) == .locks ]]
    starters=(tangled/*/exercises/*.cu)
    [[ ${lines[-1]} == "0 of ${#starters[@]} solved"* ]]
    exercise 0 '0 of 2 solved' CHAPTER=9
    NAME=my-wsl-laptop exercise 0 '2.3  saxpy'
}

@test "every chapter has three exercises or more, each with an answer" {
    for chapter in book/[0-9]*.nw; do
        [[ $chapter != book/00-* ]] || continue
        count=$(grep -c '^::: {\.exercise' "$chapter")
        ((count >= 3 && count == $(grep -c '^::: answer' "$chapter")))
    done
}

@test "an exercise is started, failed, solved, and unsolved again by an edit" {
    rmdir work
    exercise 0 'Created work/saxpy.cu' NAME=saxpy
    cmp work/saxpy.cu $STARTER
    fails saxpy 'with n = 1 *element 0 is *Not solved'
    [[ $(state_of saxpy) == started && $(<work/.format) == 1 ]]
    answer saxpy
    passes saxpy
    book clean
    [[ $(state_of saxpy) == solved ]]
    echo '// more' >>work/saxpy.cu
    [[ $(state_of saxpy) == started ]]
}

@test "a folder in format 1 is read, and a later format is refused" {
    mkdir work/.solved
    echo 1 >work/.format
    printf 'abc' >work/saxpy.cu
    echo ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad >work/.solved/saxpy
    [[ $(state_of saxpy) == solved ]]
    echo 2 >work/.format
    fails saxpy 'later edition'
}

@test "a name may be typed in many ways, and a wrong one gets advice" {
    for name in 2.3 Saxpy work/saxpy.cu 02-vector-addition/saxpy ' saxpy ' 'exercise 2.3'; do
        exercise 0 'Created work/saxpy.cu' "NAME=$name"
        rm work/saxpy.cu
    done
    exercise 0 'Created work/times_table.cu' NAME=times-table
    fails saxpi 'did you mean saxpy?'
    fails narrow 'did you mean narrow_swizzle?'
    fails 2.1 'chapter 2 has 2.3 (saxpy), 2.4 (reverse)'
    # shellcheck disable=SC2016
    fails '$(shell touch expanded)`touch expanded`*' 'no exercise'
    [[ ! -e expanded ]]
}

@test "includes resolve from work/, as started and as the solution writes them" {
    exercise 0 Created NAME=reverse
    echo 'int main(void) { must(cudaSuccess); puts("mine"); return 0; }' >>work/reverse.cu
    book run FILE=work/reverse.cu | grep -x mine
    fails reverse 'with n = 2 '
    exercise 0 Created NAME=warp_rod
    fails warp_rod 'rods = 1'
    answer reverse '1i #include "my.h"'
    touch work/my.h
    passes reverse
}

@test "a starter edited in place is still graded there, and is what gets copied" {
    cp tangled/02-vector-addition/solutions/saxpy.cu $STARTER
    book test TEST=exercises/saxpy | grep 'exercises/saxpy (suite)'
    [[ $(state_of saxpy) == started ]]
    exercise 0 "has those edits*rm $STARTER && make tangle" NAME=saxpy
    passes saxpy
}

@test "CRLF, a BOM, UTF-16 and a main make no difference" {
    answer saxpy $'1s/^/\xef\xbb\xbf/; s/$/\r/; $a int main() { return 1; }'
    passes saxpy
    answer saxpy 's/$/\r/; s/x\[i\] +/oops +/'
    iconv -t UTF-16 work/saxpy.cu -o wide.cu
    cp wide.cu work/saxpy.cu
    fails saxpy "not compile*work/saxpy.cu:$(grep -n '= a \* x\[' tangled/*/solutions/saxpy.cu | cut -d: -f1):*oops"
    cmp wide.cu work/saxpy.cu
}

@test "what is not an answer gets a message, and is left alone" {
    : >work/saxpy.cu
    fails saxpy 'this file is empty'
    [[ ! -s work/saxpy.cu ]]
    answer saxpy s/saxpy_kernel/mine/
    fails saxpy "Keep the starter's names"
    head -c 2000000 /dev/zero >work/saxpy.cu
    fails saxpy 'at most 1000000 bytes'
    ln -s nowhere work/dot.cu
    fails dot 'not a file'
    [[ -L work/dot.cu && ! -e work/nowhere ]]
}

@test "a fault or a race names the smallest size and the reader's line" {
    answer reverse 's|i < n / 2|i < n|; s|n - 1 - i|n - i|'
    fails reverse 'with n = 2 *work/reverse.cu:9: error: out-of-bounds'
    answer many_bins 's/atomicAdd(&\(counts.value.\),/(\1 +=/'
    SIM_CHECK=off fails many_bins 'with n = 33,*work/many_bins.cu:9: error: race'
}

@test "a report from inside the book's code names the reader's line that led there" {
    answer exclusive 's/d_out + 1/d_out + 9999/'
    fails exclusive 'tangled/15-scan/*: error: *called from work/exclusive.cu:*:  return scan(d_in'
    answer dot 's/x = block_sum(x)/if (threadIdx.x % 2) &/'
    fails dot 'tangled/13-reduction/*: error: *called from work/dot.cu:*:  if (threadIdx.x % 2)'
}

@test "a hang, a crash, an early exit and a flood each name the size" {
    for mistake in 'for (volatile int i = 0; !i;);|stopped after 2 s' 'abort();|crashed' \
        'exit(0);|ended early' 'for (;;) puts("again");|endless loop*again'; do
        answer reverse "s|if (n < 2)|if (n == 33) { ${mistake%|*} }\n&|"
        fails reverse "with n = 33 *${mistake#*|}" TIMEOUT=2
        ((${#lines[@]} < 20))
    done
}

@test "runs at once create one whole file, and never replace it" {
    for _ in 1 2 3 4; do book exercise NAME=saxpy >>said 2>&1 & done
    wait
    [[ $(grep -c Created said) == 1 && $(grep -c 'Not solved' said) == 3 ]]
    cmp work/saxpy.cu $STARTER
}

@test "Ctrl-C leaves the answer as it was, and holds up nothing" {
    answer reverse 's|if (n < 2)|for (volatile int i = 0; !i;);\n&|'
    cp work/reverse.cu before.cu
    run timeout -s INT 3 env -u MAKEFLAGS make exercise NAME=reverse DEVICE=sim
    cmp before.cu work/reverse.cu
    [[ $(state_of reverse) == started ]]
    answer reverse
    passes reverse
}

@test "with a GPU, results come from it and counts from the simulator" {
    answer in_place
    on_gpu exercise 0 'Device: Mock*right on the GPU*within budget*Solved' NAME=in_place
    answer in_place 's/\[33\]/[32]/g'
    on_gpu fails in_place 'right on the GPU*bank conflicts'
    answer in_place 's/top > left/0/'
    on_gpu fails in_place 'with n = 33 *On the simulator:*race'
}

@test "a card that is too old gives way to the simulator, unless it was forced" {
    answer untransposed
    MOCK_ARCH=75 on_gpu fails untransposed 'needs sm_80'
    MOCK_ARCH=75 FORCED='' on_gpu exercise 0 'graded on the simulator*Solved' NAME=untransposed
}
