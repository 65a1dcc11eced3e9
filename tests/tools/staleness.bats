#!/usr/bin/env bats
# A pass is remembered only while all that it read has the same contents.
load sandbox

# Usage: rewrite FILE TEXT. The date gives nothing away.
rewrite() {
    echo "$2" >"$1"
    touch -d 2001-01-01 "$1"
}

passes_afresh() {
    run book test "$@"
    echo "$output"
    [[ $status == 0 && $output != *unchanged* ]]
}

passes_unchanged() {
    run book test "$@"
    echo "$output"
    [[ $status == 0 && $output == *'2 programs and suites are unchanged'* ]]
}

@test "a reader's header is found and watched, whatever its name or place" {
    mkdir work
    # shellcheck disable=SC2016  # the dollar is part of the name
    headers=(op.h 运算.h 'my op.h' op.inl 'a#$b.h' "Bob's" ../../work/op.h ../../../outside.h "$PWD/work/far.h")
    cp "$PROGRAM" plain.cu
    {
        printf '\xef\xbb\xbf'
        printf '#include "%s"\n' "${headers[@]}"
        printf '#define NAME "by-macro.h"\n#include NAME\n'
        cat plain.cu
    } >"$PROGRAM"
    headers+=(by-macro.h)
    put() { (cd "${PROGRAM%/*}" && rewrite "$@"); }
    for header in "${headers[@]}"; do put "$header" "// $header"; done
    passes_afresh
    passes_unchanged
    for header in "${headers[@]}"; do
        put "$header" '#error broken'
        fails_with 'broken*0 passed, 2 failed' test
        put "$header" "// $header"
        passes_afresh
    done
}

@test "a header that appears or vanishes is noticed" {
    printf '%s\n' '#if __has_include("op.h")' '#include "op.h"' '#else' '#define ABSENT' '#endif' >>"$PROGRAM"
    passes_afresh
    rewrite tangled/30-squares/op.h '#error new'
    fails_with '#error new' test
    rewrite tangled/30-squares/op.h ''
    passes_afresh
    rm tangled/30-squares/op.h
    passes_afresh
}

@test "every source of a program is watched" {
    append '<<tangled/30-squares/other.c>>=' '// Chapter 30: more.' 'int other;' @
    sed -i 's/^program: squares.cu/program: other.c squares.cu/' "$CHAPTER"
    book tangle
    echo '#include "my op.h"' >>tangled/30-squares/other.c
    rewrite 'tangled/30-squares/my op.h' ''
    book test
    passes_unchanged
    rewrite 'tangled/30-squares/my op.h' '#error broken'
    fails_with 'broken*1 passed, 1 failed' test
}

@test "a program that must not compile is watched" {
    append '<<tangled/30-squares/bad.cu>>=' '// Chapter 30: a mistake.' 'int main(void) { return oops; }' @ '' \
        '``` {.run #bad}' 'program: bad.cu' 'wrong: yes' 'compile-error: oops' '```'
    book tangle test
    book test | grep '^3 programs and suites are unchanged'
    rewrite tangled/30-squares/bad.cu 'int main(void) { return 0; }'
    fails_with 'it compiles, but should not' test
}

@test "an input replaced by an older file is read again" {
    rewrite figures/lib/input.txt good
    rewrite named.txt good
    sed -i 's/return 0;/return system("grep good input.txt \&\& grep good ..\/..\/..\/..\/named.txt") != 0;/
        s|^program: squares.cu|&\nreads: figures/lib/input.txt\nargs: ../../../../named.txt|' "$CHAPTER"
    book tangle test
    for input in figures/lib/input.txt named.txt; do
        passes_unchanged
        rewrite $input bad
        fails_with '1 passed, 1 failed' test
        rewrite $input good
        book test
    done
}

@test "a changed simulator, compiler or setting repeats everything" {
    passes_afresh SIM_SEED=3
    passes_unchanged SIM_SEED=3
    passes_afresh
    cp -p build/bin/simcc dated
    echo '# changed' >>build/bin/simcc
    touch -r dated build/bin/simcc
    passes_afresh
    echo more >build/lib/simcc/part
    passes_afresh
    mkdir bin
    printf '%s\n' '#!/bin/sh' "exec $(command -v g++) \"\$@\"" >bin/g++
    chmod +x bin/g++
    PATH=$PWD/bin:$PATH
    passes_afresh
    passes_unchanged
    echo '# a new release' >>bin/g++
    passes_afresh
    passes_afresh RERUN=1
}

@test "new dates and new prose repeat nothing" {
    book test
    sed -i '1s/$/\n\nA new paragraph./' "$CHAPTER"
    book tangle
    touch "$PROGRAM" tangled/common/*
    passes_unchanged
}
