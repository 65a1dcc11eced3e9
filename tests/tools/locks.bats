#!/usr/bin/env bats
# Two makes in one checkout must wait for each other.
load sandbox

# Gives the simulator a step that takes a while, and fails if it is begun twice.
slow_simulator() {
    printf '%s\n' 'build/bin/simcc: | build/slow' 'build/slow:' \
        $'\tmkdir build/busy && sleep 2 && echo built >>$@ && rmdir build/busy' >>sim/sim.mk
    touch -d 2000-01-01 sim/sim.mk
}

# Starts a test whose program runs until the file `go` exists.
start_slow_test() {
    sed -i 's|return 0;|return system("cd ../../../.. \&\& touch running \&\& until [ -e go ]; do sleep 0.1; done");|' "$CHAPTER"
    book tangle
    book test TIMEOUT=100 >first.log 2>&1 3>&- &
    first=$!
    until [[ -e running ]]; do kill -0 $first && sleep 0.1 || return; done
}

# Usage: waits_for_the_test MAKE_ARGUMENTS...
waits_for_the_test() {
    book "$@" >second.log 2>&1 3>&- &
    local second=$!
    until grep -q 'Waiting for another make' second.log; do
        kill -0 $second || break
        sleep 0.1
    done
    touch go
    wait $first
    wait $second
    grep '^2 passed' first.log
    grep 'Waiting for another make' second.log
}

@test "every goal that needs the simulator shares one build of it" {
    slow_simulator
    makes=()
    for goal in sim sim test output run; do
        book $goal "FILE=$PROGRAM" 3>&- &
        makes+=($!)
    done
    for make in "${makes[@]}"; do wait "$make"; done
    [[ $(<build/slow) == built ]]
}

@test "a second test waits for the first" {
    start_slow_test
    waits_for_the_test test
}

@test "clean waits for a test" {
    start_slow_test
    waits_for_the_test clean
    [[ ! -e build/sim ]]
}

@test "the simulator can be used during a test, but not replaced" {
    start_slow_test
    echo 'int main(void) { return 0; }' >mine.cu
    book run FILE=mine.cu
    slow_simulator
    waits_for_the_test sim
}

@test "a tangle waits for a test only if it has files to change" {
    start_slow_test
    book tangle
    sed -i 's/print a square/print one square/' "$CHAPTER"
    waits_for_the_test tangle
    grep 'print one square' "$PROGRAM"
}
