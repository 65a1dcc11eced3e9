#!/usr/bin/env bats
# The answers kept in answers/: the wrong ones must fail, and the honest ones pass.

@test "every kept answer passes, or fails for the reason given" {
    env -u MAKEFLAGS -u ONLY DEVICE=sim "$BATS_TEST_DIRNAME/answers/check"
}
