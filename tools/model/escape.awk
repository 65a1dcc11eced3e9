# Copies a chapter, making it safe for stock noweb: every "<<" that is not a
# chunk's name is escaped. Only a whole line can name a chunk. It also rejects
# the slips that noweb would misread without a word.

BEGIN { file = ENVIRON["CHAPTER_FILE"] }

function escaped(text) {
    gsub(/@<</, "<<", text)
    gsub(/<</, "@<<", text)
    return text
}

# Takes a line that ends in <<name>>. Only quoted code may hold a ">>".
function escaped_name(text,    start, name, plain) {
    start = index(text, "<<") + 1
    plain = name = substr(text, start + 1, length(text) - start - 2)
    gsub(/\[\[([^]]|\][^]])*\]\]+/, "code", plain)
    if (plain ~ />>|\[\[|>$/)
        complain(file, NR, "noweb would misread this chunk's name; put its code between [[ and ]]")
    gsub(/@>>/, ">>", name)
    gsub(/>>/, "@>>", name)
    return substr(text, 1, start) name ">>"
}

function definition(text) {
    if (open_line)
        unclosed()
    open_line = NR
    open_name = substr(text, 1, length(text) - 1)
    print escaped_name(open_name) "="
}

function unclosed() {
    complain(file, open_line, open_name " is not closed; end it with a line that holds only @")
}

# Code copied from a web page is often spaced with no-break spaces. Those in a
# string or a comment are left alone.
function with_plain_spaces(text,    syntax) {
    match(text, /["']|\/[\/*]|$/)
    syntax = substr(text, 1, RSTART - 1)
    text = substr(text, RSTART)
    gsub(/\302\240/, " ", syntax)
    return syntax text
}

function code(text,    bare) {
    if (index(text, "\302\240") && text !~ /^[ \t]*<<.*>>$/)
        text = with_plain_spaces(text)
    bare = trim(text)
    if (text ~ /^@[ \t]*$/) {
        open_line = 0
        text = "@"
    } else if (text ~ /^@[ \t]/) {
        complain(file, NR, "an @ in the first column ends the chunk; put it on a line of its own, or write @@ for a real @")
        open_line = 0
    } else if (bare ~ /^<<[^< ].*>>$/) {
        sub(/[ \t]+$/, "", text)
        text = escaped_name(text)
    } else {
        if (bare ~ /^<<[A-Za-z[]/ && substr(bare, 3) !~ /<<|>>|;$/)
            complain(file, NR, "this chunk reference is not closed with >>")
        text = escaped(text)
    }
    print text
}

function prose(text) {
    if (text ~ /^[ \t]*<<[^< ]/) {
        complain(file, NR, "a chunk must begin with <<name>>= in the first column")
        open_line = NR
    } else if (text ~ /^@([ \t]|$)/) {
        complain(file, NR, "this @ closes no chunk; is the <<name>>= line above it mistyped?")
    }
    gsub(/@\[\[/, "[[", text)
    gsub(/\[\[/, "@[[", text)
    print escaped(text)
}

/^<<[^<].*>>=[ \t]*$/ { definition(trim($0)); next }
open_line { code($0); next }
{ prose($0) }

END {
    if (open_line)
        unclosed()
    exit failed
}
