# Sourced by every script in tools/. They all run from the project's root and
# use relative paths, so the checkout's own name never matters.
# shellcheck shell=bash
set -euo pipefail
shopt -s nullglob
export LC_ALL=C

die() {
    printf '%s\n' "$@" >&2
    exit 1
}

# Usage: lock NAME [--shared]. It is held until this shell and its children end.
# Take them in this order: tangled, simulator, a folder of build/, tools.
declare -A lock_descriptors=()
lock() {
    local descriptor=${lock_descriptors[$1]-}
    if [[ -z $descriptor ]]; then
        mkdir -p build/.locks
        exec {descriptor}<>"build/.locks/$1"
        lock_descriptors[$1]=$descriptor
    fi
    flock --timeout 2 "${@:2}" "$descriptor" && return
    echo "Waiting for another make in this folder ($1) ..." >&2
    flock "${@:2}" "$descriptor"
}

# Runs make with the reader's -j, or else on up to four cores.
parallel_make() {
    local jobs=()
    [[ ${MAKEFLAGS-} == *-j* ]] || jobs=("-j$(($(nproc) < 4 ? $(nproc) : 4))")
    "${MAKE:-make}" --silent --no-print-directory "${jobs[@]}" "$@"
}

# Builds the simulator, and keeps other makes from replacing it while we use it.
use_simulator() {
    tools/build-simulator
    lock simulator --shared
}

# Runs awk programs from tools/ with the shared functions loaded.
run_awk() {
    local program=$1
    shift
    awk -f tools/common.awk -f "tools/$program.awk" "$@"
}

# Prints the value of each "KEY: value" line in a file.
values() {
    local key=$1 file=$2 line
    while IFS= read -r line; do
        [[ $line != "$key: "* ]] || printf '%s\n' "${line#*: }"
    done <"$file"
}

# Splits text into the array `words`, honouring quotes but expanding nothing.
# shellcheck disable=SC2034
split_words() {
    words=()
    [[ -z $1 ]] || mapfile -d '' words < <(xargs printf '%s\0' <<<"$1")
}
