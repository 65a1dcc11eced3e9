#!/usr/bin/env bats
# `make test`, `make run` and `make coverage` must fail when they should.
load sandbox

add_test() {
    sed -i '$d' "$CHAPTER"
    printf '%s\n' "$@" @ >>"$CHAPTER"
}

add_to_program() {
    append %continued '<<Define the kernel>>=' "$@" @
}

@test "it names the device, and ends with the totals" {
    run book test
    [[ $status == 0 && ${lines[0]} == *simulator* ]]
    [[ ${lines[-1]} == '2 passed, 0 failed, 0 skipped' ]]
}

@test "a kernel broken in tangled/ fails, every time" {
    sed -i 's/\* threadIdx/+ threadIdx/' "$PROGRAM"
    fails_with '0 passed, 2 failed' test
    fails_with '0 passed, 2 failed' test
}

@test "a compile error names the chapter's line, or the edited file's" {
    sed -i 's/return 0;/return oops;/' "$CHAPTER"
    fails_with "$CHAPTER:$(line_of oops):*error" tangle test
    echo 'also bad' >>"$PROGRAM"
    fails_with "$PROGRAM:$(wc -l <"$PROGRAM"):*error" test
}

@test "a report and a quoted line are in the chapter's numbers, through any include" {
    sed -i 's/<<<1, 4>>>/<<<1, 5>>>/' "$CHAPTER"
    fails_with "| $CHAPTER:$(line_of '] = threadIdx'): error" tangle test
    sed -i 's/return 0;/return oops;/' "$CHAPTER"
    fails_with " $(line_of oops) | *return oops" tangle test
    [[ $output != *squares.cu:[0-9]*error* ]]
}

@test "a macro may continue into another chunk" {
    add_to_program "#define TWO \\" '    <<Say two>>' 'static_assert(TWO == 3, "");'
    append '<<Say two>>=' 2 @
    fails_with "$CHAPTER:$(line_of 'TWO == 3'):*static assertion" tangle test
}

@test "the first parallel build sees a new chapter's failing test" {
    printf '%s\n' '# New' '<<tests/chapters/31-new/t.cu>>=' '#include "suite.h"' \
        'TEST(doomed) { ck_assert(1 == 2); }' @ >book/31-new.nw
    fails_with '31-new/t: doomed*book/31-new.nw:4:*2 passed, 1 failed' -j2 tangle test
}

@test "crashes and hangs are named failures" {
    add_test 'TEST(crashes) { abort(); }' 'TEST(hangs) { for (volatile int i = 0; !i;); }'
    sed -i 's/return 0;/for (volatile int i = 0; !i;);/' "$CHAPTER"
    fails_with 'squares: crashes*Abort*squares: hangs*timeout*it hung*1 passed, 3 failed' \
        tangle test TIMEOUT=1
}

@test "filters select, and must match something" {
    book test CHAPTER=30 TEST=are_right | grep '^1 passed'
    book test CHAPTER=squares | grep '^2 passed'
    fails_with 'no test matches' test CHAPTER=80
    fails_with 'no test matches' test TEST=nothing
    fails_with 'no test matches' test CK_RUN_CASE=nothing
}

@test "a forced GPU never falls back" {
    CUDA_VISIBLE_DEVICES='' fails_with 'needs a GPU' test DEVICE=gpu
    fails_with 'must be gpu or sim' test DEVICE=tpu
}

@test "a run that needs a GPU is skipped with its reason" {
    sed -i 's/^expect:/needs-gpu: it reads a clock\nshow: none\n&/' "$CHAPTER"
    run book tangle test
    [[ $status == 0 && $output == *'it reads a clock'*'1 passed, 0 failed, 1 skipped' ]]
}

@test "editing one chapter leaves another's binaries alone" {
    sed 's/30-squares/31-more/; s/#ch:squares/#ch:more/; s/#squares/#more/' "$CHAPTER" >book/31-more.nw
    book tangle test
    touch before
    sed -i 's/Chapter 30/Chapter 31/' book/31-more.nw
    book tangle test
    [[ -z $(find build/sim/30-squares tangled/30-squares -type f -newer before) ]]
    [[ -n $(find build/sim/31-more -name '*.built' -newer before) ]]
}

@test "make run takes any file name as text" {
    # shellcheck disable=SC2016
    name='my $(shell touch expanded) "file"; 书.cu'
    echo '#include <stdio.h>
int main(int, char **argv) { puts(argv[1]); }' >"$name"
    touch sim/simcc
    book run "FILE=$name" "ARGS='a \$b'" | grep -Fx "a \$b"
    [[ ! -e expanded ]]
    fails_with 'no file' run FILE=absent.cu
}

@test "ARGS are split as people mean them, or refused" {
    echo '#include <stdio.h>
int main(int, char **argv) { while (*++argv) printf("[%s]", *argv); }' >echo.cu
    book run FILE=echo.cu "ARGS=$(cat <<'END'
 Bob's.png Ann's.png 'Bob's cat' "it's" '' --x='a b' my\ cat\(1\) James\' 'a'\''b'
 "\"" C:\pics 小明'的 $(shell touch ran) `touch ran`; *
END
    )" >got
    diff - <(cat got && echo) <<'END'
[Bob's.png][Ann's.png][Bob's cat][it's][][--x=a b][my cat(1)][James'][a'b]["][C:\pics][小明'的][$(shell][touch][ran)][`touch][ran`;][*]
END
    [[ ! -e ran && -z $(book run FILE=echo.cu 'ARGS=  ') ]]
    for stray in "'a b" 'a "b' "James'.png Chris'.png" "a\\"; do
        fails_with 'a quote is not closed' run FILE=echo.cu "ARGS=$stray"
    done
}

@test "coverage passes, then names a kernel's dead branch" {
    book coverage
    sed -i 's/^    out\[.*/&\n    if (threadIdx.x > 9)\n        out[0] = -1;/' "$CHAPTER"
    fails_with "$CHAPTER:$(line_of '= -1'): error: *<<Define the kernel>> never ran" coverage
}

@test "coverage forgets what only a deleted run reached" {
    sed -i 's/^int main(void)/int main(int count, char **)/; s/^    out\[.*/&\n    if (blockDim.x == 3)\n        out[0] = 0;/
        0,/<<<1, 4>>>/s//<<<1, 5 - count>>>/' "$CHAPTER"
    cp "$CHAPTER" one-run.nw
    append '``` {.run #more}' 'program: squares.cu' 'args: 1' 'env: SIM_CHECK=off' 'expect: squared' '```'
    book coverage
    cp one-run.nw "$CHAPTER"
    fails_with "$CHAPTER:$(line_of 'out[0] = 0'): error: *never ran" coverage
}

@test "coverage judges a test of a constant by its branches" {
    sed -i 's/^    out\[.*/    if (sizeof(float) == 4)\n    &/' "$CHAPTER"
    book coverage
    sed -i 's/^        out\[.*/&\n    else\n        out[0] = -1;/' "$CHAPTER"
    fails_with "$CHAPTER:$(line_of '= -1'): error: *<<Define the kernel>> never ran" coverage
}

@test "coverage does not count what has no code of its own" {
    add_to_program '<<A macro>>' '<<A template>>' '<<An inline>>'
    append '<<A macro>>=' '#define TWICE(x) (2 * (x))' @
    append '<<A template>>=' 'template <class T> __global__ void unused(T *a)' '{' '    *a = 0;' '}' @
    append '<<An inline>>=' 'static inline int one(void)' '{' '    return 1;' '}' @
    fails_with '<<A macro>> never*<<A template>> never*<<An inline>> never' coverage
    sed -i 's/^%continued/&\n%needs-gpu it is a probe/' "$CHAPTER"
    book coverage | grep 'marked as needing a GPU: it is a probe'
}

@test "CUDA outside a chunk is a lint error" {
    append '```c' 'cudaFree(p);' '```' '' '    __syncthreads();'
    book tangle
    run tools/lint/chapters
    [[ $status != 0 && $output == *"$CHAPTER:$(line_of '```c'): error: code outside"* ]]
    [[ $output == *"$CHAPTER:$(line_of __syncthreads): error: code outside"* ]]
}
