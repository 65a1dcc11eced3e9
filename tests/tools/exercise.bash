# Gives each test the real book's exercises, in a folder with an awkward name.
# shellcheck disable=SC2034,SC2154  # bats shares variables with the tests

setup() {
    local root=$BATS_TEST_DIRNAME/../..
    mkdir -p "$BATS_TEST_TMPDIR/my 书 (copy)"/{build,tests,work} "$root/build/tools"
    cd "$BATS_TEST_TMPDIR/my 书 (copy)" || return
    cp -a "$root"/{Makefile,book,sim,tangled,tools} .
    cp -a "$root/tests/chapters" tests
    cp -a "$root"/build/{bin,lib,objects} build
    ln -s "$root/build/tools" build/tools
}

# A copy that is removed at once never reaches the disk, which saves minutes.
teardown() {
    rm -rf "$BATS_TEST_TMPDIR/my 书 (copy)"
}

# Runs make as a reader would, with nothing inherited from the make above us.
book() {
    env -u MAKEFLAGS -u MAKELEVEL -u CHAPTER -u TEST make DEVICE=sim "$@"
}

# Usage: answer NAME [SED_SCRIPT]. The reader's file is the solution, so changed.
answer() {
    sed "${2-}" tangled/*/solutions/"$1".cu >"work/$1.cu"
}

# Usage: exercise STATUS PATTERN MAKE_ARGUMENTS...
exercise() {
    local wanted=$1 pattern=$2
    shift 2
    run book exercise "$@"
    echo "$output"
    # shellcheck disable=SC2053  # it is meant as a pattern
    [[ $status == "$wanted" && $output == *$pattern* ]]
}

passes() {
    exercise 0 Solved. NAME="$1" "${@:2}"
}

# Usage: fails NAME PATTERN MAKE_ARGUMENTS...
fails() {
    exercise 2 "$2" NAME="$1" "${@:3}"
}
