# The reader's folder, work/, whose format is in docs/exercises.md. An answer is
# created here once, and after that only ever read.
# shellcheck shell=bash

WORK_FORMAT=1

catalogue() {
    cat /dev/null tangled/.maps/*.exercises
}

hash_of() {
    sha256sum <"$1" | cut -c-64
}

check_work_format() {
    [[ -d work || ! (-e work || -L work) ]] ||
        die "error: your answers go in a folder called work, but something else has that name; rename it"
    [[ ! -s work/.format || $(tr -dc 0-9 <work/.format) == "$WORK_FORMAT" ]] ||
        die "error: work/.format is not $WORK_FORMAT, so work/ is from a later edition of the book; update this one"
}

# Usage: save MV_FLAG FILE. Standard input becomes FILE whole, or not at all.
save() (
    trap '' INT TERM HUP
    mkdir -p "${2%/*}"
    part=${2%/*}/.part.$BASHPID
    trap 'rm -f "$part"' EXIT
    cat >"$part"
    mv -T "$1" "$part" "$2" 2>/dev/null || [[ $1 == -n && -e $2 ]] || die "error: cannot write $2"
)

# Usage: start_answer STARTER ANSWER. Its includes are made to work from work/.
start_answer() {
    local folder=${1%/exercises/*} include='^(\s*#\s*include\s*")'
    local copy=build/exercise/starter.cu
    sed -E "s|$include\.\./\.\./|\1../tangled/|; t; s|$include\.\./|\1../$folder/|" "$1" >$copy
    save -n work/.format <<<$WORK_FORMAT
    save -n "$2" <$copy
}

# Usage: is_solved NAME HASH
is_solved() {
    [[ -f work/.solved/$1 && $(<"work/.solved/$1") == "$2"* ]]
}

mark_solved() {
    save -n work/.format <<<$WORK_FORMAT
    save -f "work/.solved/$1" <<<"$2"
}

# A pass of other contents is kept, so that undoing an edit restores it.
mark_unsolved() {
    if is_solved "$1" "$2"; then rm "work/.solved/$1"; fi
}
