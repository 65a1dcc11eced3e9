#!/usr/bin/env bats
# The answers kept in answers/: the wrong ones must fail, and the honest ones pass.

@test "every published solution has a wrong answer and an honest one kept beside it" {
    cd "$BATS_TEST_DIRNAME"
    for solution in ../../tangled/*/solutions/*.cu; do
        list=answers/$(basename "$solution" .cu).txt
        grep -q '^wrong: ' "$list"
        grep -q '^honest: ' "$list"
    done
}

@test "every kept answer passes, or fails for the reason given" {
    env -u MAKEFLAGS -u ONLY DEVICE=sim "$BATS_TEST_DIRNAME/answers/check"
}
