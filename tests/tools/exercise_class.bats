#!/usr/bin/env bats
# `make exercise FILE=`: other people's answers, one or a folderful.
# shellcheck disable=SC2016  # odd names are meant literally
load exercise

RIGHT=tangled/02-vector-addition/solutions/saxpy.cu
UNSOLVED=tangled/02-vector-addition/exercises/saxpy.cu

# Usage: hand_in PATH [SED_SCRIPT]
hand_in() {
    mkdir -p "hw/$(dirname "$1")"
    sed "${2-}" $RIGHT >"hw/$1"
}

state() {
    find hw work -printf '%p %y %s %T@\n' | sort
}

# Usage: has_row FILE EXERCISE RESULT [REASON_PATTERN]
has_row() {
    local file name result reason report
    while IFS='|' read -r file name result reason report; do
        # shellcheck disable=SC2053  # it is meant as a pattern
        [[ $file/$name/$result != "hw/$1/$2/$3" || $reason != *${4-}* || ! -f $report ]] || return 0
    done < <(tr '\t' '|' <marks.tsv)
    cat marks.tsv
    return 1
}

@test "a named file is what is graded, by FILE or by NAME, and work/ is left alone" {
    answer saxpy
    hand_in 'bob: 王/saxpy.cu' 's/i < n/i <= n/; s/x\[i\]/x[i + 999]/'
    hand_in ann.cu
    before=$(state)
    exercise 2 'grading hw/bob: 王/saxpy.cu*  hw/bob: 王/saxpy.cu:6: error: out-of-bounds' 'FILE=hw/bob: 王/saxpy.cu'
    fails 'hw/bob: 王/saxpy.cu' 'grading hw/bob: 王/saxpy.cu*Not solved'
    fails hw/nobody/saxpy.cu "no file or folder called 'hw/nobody/saxpy.cu'"
    fails hw/ann.cu 'name it with FILE='
    exercise 2 'say which with NAME' FILE=hw/ann.cu
    exercise 0 'grading hw/ann.cu*Solved.' FILE=hw/ann.cu NAME=2.3
    grep -P '^hw/ann.cu\tsaxpy\tsolved\t' build/exercise/results.tsv
    [[ $(state) == "$before" ]]
    cp $UNSOLVED saxpy.cu
    fails saxpy.cu 'grading saxpy.cu*Not solved'
    passes "$PWD/work/saxpy.cu"
}

@test "a class's folder gives a row for each answer, whatever its name and state" {
    hand_in 'ann/week 1/Ann-SAXPY (2).CU' $'1s/^/\xef\xbb\xbf/; s/$/\r/; 2i #include "my op.h"'
    echo '#include "../tangled/common/must.h"' >'hw/ann/week 1/my op.h'
    hand_in $'saxpy/o\'"$(touch x)\t.cu'
    iconv -t UTF-16 $RIGHT -o hw/2.3.cu.txt
    hand_in bob/saxpy.cu 's/a \* x/x/'
    hand_in cy/saxpy.cu 's/i < n/oops/'
    hand_in di/saxpy.cu 's/if (i < n)/for (volatile int k = 0; !k;);/'
    hand_in ed/saxpy.cu d
    hand_in flo/saxpy.cu "1!d; c #include \"../$RIGHT\""
    hand_in gus/notes.cu
    hand_in hal/saxpy.cpp
    hand_in __MACOSX/saxpy.cu
    mkfifo hw/gus/saxpy.cu
    ln -s .. hw/gus/loop
    rmdir work
    before=$(state)
    book exercise FILE=hw TIMEOUT=5 >marks.tsv 2>said && false
    cmp marks.tsv build/exercise/results.tsv
    has_row 'ann/week 1/Ann-SAXPY (2).CU' saxpy solved
    has_row $'saxpy/o\'"$(touch x) .cu' saxpy solved
    has_row 2.3.cu.txt saxpy solved
    has_row bob/saxpy.cu saxpy wrong 'with n = 1 *element 0 is'
    has_row cy/saxpy.cu saxpy 'does not compile' 'hw/cy/saxpy.cu:5:*oops'
    has_row di/saxpy.cu saxpy wrong
    has_row ed/saxpy.cu saxpy refused empty
    has_row flo/saxpy.cu saxpy refused "the book's solution"
    has_row gus/saxpy.cu saxpy refused 'not a file'
    has_row gus/notes.cu '' 'unknown exercise'
    grep '^3 of 10 solved' said
    grep 'hw/hal/saxpy.cpp was left out' said
    [[ $(state) == "$before" && ! -e x && ! -e work ]]
}

@test "NAME picks one exercise from a folder, and the status is 0 if all are solved" {
    hand_in ann.cu
    hand_in bob/reverse.cu
    exercise 0 '1 of 1 solved' FILE=hw/ NAME=saxpy
    exercise 2 'holds no .cu file' FILE=tools/exercise
    [[ ! -e build/exercise/results.tsv ]]
}

@test "a folder named for an exercise beats a word in a student's name" {
    hand_in saxpy/dot_smith.cu
    exercise 0 '1 of 1 solved' FILE=hw
    exercise 0 '1 of 1 solved' FILE=hw NAME=saxpy
}

@test "an answer cannot include a header from the teacher's own work/" {
    touch work/my.h
    hand_in saxpy.cu '1i #include "my.h"'
    exercise 2 'does not compile*my.h' FILE=hw/saxpy.cu
}
