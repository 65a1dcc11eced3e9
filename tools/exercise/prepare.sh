# What is done once, however many answers tools/exercise/grade is then given.
# shellcheck shell=bash disable=SC2034

# grade's statuses, besides 0 for solved and 1 for a fault of our own.
WRONG=3 UNREADABLE=4

export TIMEOUT=${TIMEOUT:-20}
[[ $TIMEOUT =~ ^[1-9][0-9]*$ ]] || die "TIMEOUT is '$TIMEOUT'; it must be a number of seconds"

# Usage: prepare_to_grade OUT
prepare_to_grade() {
    local choice flags includes=()
    # A grade must not depend on anyone's settings.
    unset "${!SIM_@}" "${!CK_@}" "${!SUITE_@}"
    export CHOSEN_DEVICE ARCH CHECK_FLAGS SUITE_OBJECT=$1/suite.o
    choice=$(tools/test/choose-device)
    read -r CHOSEN_DEVICE ARCH _ <<<"$choice"
    CHECK_FLAGS=$(<"$(tools/setup check)")
    use_simulator >&2
    read -ra flags <<<"$CHECK_FLAGS"
    [[ ${flags[0]} != -I* ]] || includes=("${flags[0]}")
    "${CXX:-g++}" -x c -c "${includes[@]}" tools/test/harness/suite.c -o "$SUITE_OBJECT"
}
