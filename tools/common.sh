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
    # Some programs are compiled in other folders, where a relative path would fail.
    [[ ${SIMCC_CLANG-} != */* ]] || SIMCC_CLANG=$(realpath -s "$SIMCC_CLANG")
}

# Keeps other makes from changing the tangled files while we use them.
use_tangled_files() {
    lock tangled --shared
    [[ ! -e tangled/.maps/unfinished ]] || die "error: the last tangle was cut short; 'make tangle' finishes it"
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

# Splits text into the array `words` much as a shell would, but expands nothing,
# and takes the ' in Bob's.png for an apostrophe. It fails on a stray quote.
# shellcheck disable=SC2034
split_words() {
    local text=" $1 " i quote='' word='' begun='' letter=$'[[:alnum:]\x80-\xff]'
    words=()
    for ((i = 1; i < ${#text}; i++)); do
        # shellcheck disable=SC2254  # $letter is a pattern
        case ${quote:-.}${text:i-1:3} in
        [.\']$letter\'$letter) word+=\' ;;
        .$letter\'?) quote=stray && break ;;
        .?[\'\"]?) quote=${text:i:1} begun=yes ;;
        \'?\'? | \"?\"?) quote='' ;;
        .?\\[[:punct:][:space:]] | \"?\\\") word+=${text: ++i:1} ;;
        .?[[:space:]]*)
            [[ -z $word$begun ]] || words+=("$word")
            word='' begun=''
            ;;
        *) word+=${text:i:1} ;;
        esac
    done
    [[ -n $quote$word ]] || return 0
    printf '%s\n' "error: a quote is not closed, or a backslash is left over, in: $1" \
        "To mean the character itself, put a backslash before it: James\\'.png" >&2
    return 1
}
