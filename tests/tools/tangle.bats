#!/usr/bin/env bats
# Chapters as people save them, and as they get them wrong.
# shellcheck disable=SC2016  # backticks are Markdown's
load sandbox

tangles_the_same() {
    local before
    before=$(outputs)
    rm -r tangled/30-squares tangled/.maps tests/chapters/30-squares
    book tangle
    [[ $(outputs) == "$before" ]]
}

# Usage: refused TEXT_ON_THE_FAULTY_LINE CAUSE
refused() {
    local before
    before=$(outputs)
    fails_with "$CHAPTER:$(line_of "$1"): error: *$2" tangle
    [[ $(outputs) == "$before" ]]
}

@test "CRLF, a BOM and no final newline change nothing" {
    printf '\357\273\277%s' "$(sed 's/$/\r/' "$CHAPTER" | head -c -2)" >saved
    mv saved "$CHAPTER"
    tangles_the_same
}

@test "UTF-16 changes nothing" {
    iconv -t UTF-16 "$CHAPTER" >saved
    mv saved "$CHAPTER"
    tangles_the_same
}

@test "lines that end in CR alone change nothing" {
    tr '\n' '\r' <"$CHAPTER" >saved
    mv saved "$CHAPTER"
    tangles_the_same
}

@test "no-break spaces in code change nothing" {
    sed -i $'s/^    /\302\240\302\240 \302\240/' "$CHAPTER"
    tangles_the_same
}

@test "escaped and bare launches and shifts agree, with stock noweb too" {
    sed -i 's|^    return 0;|    return (0 << 8) \| (0 >> 8); //\ttab|' "$CHAPTER"
    book tangle
    grep -qF $'(0 << 8) | (0 >> 8); //\ttab' "$PROGRAM"
    tools/model/clean-copy "$CHAPTER" >saved
    mv saved "$CHAPTER"
    grep -qF '@<<<' "$CHAPTER"
    tangles_the_same
    noweb=$(tools/setup noweb)
    "$noweb/markup" -t "$CHAPTER" | "$noweb/nt" "-R$PROGRAM" | cmp - "$PROGRAM"
}

@test "another encoding is refused" {
    append $'caf\351 noir'
    refused noir 'not UTF-8'
    example 1 | iconv -t UTF-16LE >"$CHAPTER"
    fails_with "$CHAPTER:1: error: this file holds NUL bytes" tangle
}

@test "asked to, the decoder passes over a comment in another encoding" {
    printf 'int x; // \326\320\316\304\r\nint y; // caf\351' >saved
    [[ $(tools/decode -c saved) == $'int x; // \nint y; // caf' ]]
}

@test "a misspelt reference is refused, with a suggestion" {
    sed -i 's/^<<Define the kernel>>$/<<Define the kernal>>/' "$CHAPTER"
    refused kernal 'did you mean <<Define the kernel>>'
}

@test "an unused chunk is refused" {
    append '<<Spare part>>=' 'int x;' @
    refused 'Spare part' 'never used'
}

@test "a misspelt continuation is refused" {
    append %continued '<<Define the kernal>>=' 'int x;' @
    refused kernal 'continues no earlier chunk'
}

@test "a name is reused only on purpose" {
    append MARK '<<Define the kernel>>=' 'int extra;' @
    fails_with 'already defined at line 5' tangle
    sed -i 's/^MARK$/%continued/' "$CHAPTER"
    book tangle
    grep -q 'int extra;' "$PROGRAM"
}

@test "a missing @ is refused" {
    sed -i '0,/^@$/{/^@$/d}' "$CHAPTER"
    refused '<<Define the kernel>>=' 'not closed'
}

@test "a missing @ at the end is refused" {
    sed -i '$d' "$CHAPTER"
    refused '<<tests/' 'not closed'
}

@test "an unclosed reference is refused" {
    sed -i 's/^<<Define the kernel>>$/<<Define the kernel> /' "$CHAPTER"
    refused 'kernel> ' 'not closed with >>'
}

@test "an @ in the first column of code is refused" {
    sed -i 's/^    return 0;/@ p/' "$CHAPTER"
    refused '@ p' 'first column'
}

@test "a cycle is refused" {
    sed -i 's/^    out\[.*/    <<Go round>>/' "$CHAPTER"
    append '<<Go round>>=' '  <<Define the kernel>>' @
    refused '  <<Define the kernel>>' cycle
}

@test "paths outside the output folders are refused" {
    cp "$CHAPTER" clean
    for path in ../x.cu /tmp/x.cu tangled/30-squares/../../x.cu Makefile.in 'tangled/30-squares/a b.cu'; do
        cp clean "$CHAPTER"
        append "<<$path>>=" 'int x;' @
        refused "<<$path>>" 'cannot write'
    done
}

@test "broken cross-references are refused" {
    cp "$CHAPTER" clean
    for text in 'See @fig:nowhere.' 'See [this](#nowhere).' '![A](figures/nowhere.typ)'; do
        cp clean "$CHAPTER"
        append "$text"
        refused nowhere nowhere
    done
}

@test "a program needs a run, and a run an expectation" {
    sed -i '/^expect:/d' "$CHAPTER"
    refused .run 'checks nothing'
    sed -i '/^```/d' "$CHAPTER"
    refused '<<tangled/' 'no run block'
}

@test "a quote that is left open in a run is refused" {
    sed -i 's/^expect:/args: "Bob\n&/' "$CHAPTER"
    refused Bob 'quote is not closed'
}

@test "a name in a formula or a table is checked, and one in code is not" {
    append 'Neither `@fig:a` nor ``a ` ' '@fig:b`` nor \@fig:c is a reference.'
    book tangle
    append '`a`{.calc' 'a="from=sqares pattern=%d"}'
    refused .calc "did you mean 'run:squares'"
}

@test "the list of exercises comes and goes with them" {
    local list=tangled/.maps/30-squares.exercises
    cp "$CHAPTER" clean
    append '``` sh' '::: exercise' '```' '' '::: exercise' 'Why?' ':::' '' "$(example 4)"
    book tangle
    [[ $(<$list) == $'cubes\t30.2\t30-squares\tSquares\ta table of cubes.' ]]
    cp clean "$CHAPTER"
    book tangle
    [[ ! -e $list ]]
}

@test "a reader's edit stops the tangle, in a fresh clone too" {
    rm -r build/tangle
    echo '// mine' >>"$PROGRAM"
    before=$(outputs)
    fails_with "$PROGRAM:1: error: *To keep*To discard" tangle
    [[ $(outputs) == "$before" ]]
    mv "$PROGRAM" tangled/30-squares/my-squares.cu
    book tangle
    grep -q mine tangled/30-squares/my-squares.cu
    [[ -e $PROGRAM ]]
}

@test "a renamed output is removed, unless it was edited" {
    sed -i 's/squares\.cu/cubes.cu/' "$CHAPTER"
    cp "$PROGRAM" original
    echo '// mine' >>"$PROGRAM"
    fails_with 'has been edited' tangle
    cp original "$PROGRAM"
    book tangle
    [[ ! -e $PROGRAM && -e tangled/30-squares/cubes.cu ]]
}

@test "an interrupt leaves the outputs all old or all new" {
    old=$(outputs)
    cp -a tangled tests "$BATS_TEST_TMPDIR"
    sed -i 's/Chapter 30/Chapter 30, again/' "$CHAPTER"
    book tangle
    new=$(outputs)
    for delay in 0.0{1..9} 0.1{0..9}; do
        rm -rf tangled tests build/tangle
        cp -a "$BATS_TEST_TMPDIR"/{tangled,tests} .
        timeout -s INT "$delay" tools/tangle/tangle || true
        [[ $(outputs) == "$old" || $(outputs) == "$new" ]]
    done
}

# Usage: tangle_killed_at N. It gets SIGKILL in place of its Nth move of a file.
tangle_killed_at() {
    mkdir -p killer
    : >killer/moves
    printf '%s\n' '#!/bin/sh' 'echo >>killer/moves' \
        "[ \$(wc -l <killer/moves) != $1 ] || exec kill -KILL \$PPID" "exec $(command -v mv) \"\$@\"" >killer/mv
    chmod +x killer/mv
    [[ $(PATH=$PWD/killer:$PATH tools/tangle/tangle || echo $?) == 137 ]]
}

@test "a tangle that is killed between files blames nobody, whatever changes next" {
    old=$(outputs)
    cp "$CHAPTER" clean
    for move in 1 2 3 4 5; do
        sed -i 's/Chapter 30/Chapter 30, again/; s/squares\.cu/cubes.cu/' "$CHAPTER"
        tangle_killed_at $move
        sed -i 's/again/once more/' "$CHAPTER"
        tangle_killed_at 3
        cp clean "$CHAPTER"
        rm -r build/tangle
        book tangle
        [[ $(outputs) == "$old" ]]
    done
}

@test "a reader's edit is still kept after a tangle was killed" {
    sed -i 's/Chapter 30/Chapter 30, again/' "$CHAPTER"
    tangle_killed_at 4
    fails_with "cut short; 'make tangle' finishes it" test
    fails_with "cut short; 'make tangle' finishes it" exercise
    echo '// mine' >>"$PROGRAM"
    fails_with "$PROGRAM:1: error: this file has been edited" tangle
    [[ $(grep -c 'has been edited' <<<"$output") == 1 ]]
}
