# Writes out each answer in one exercise's list, as FOLDER/LINE/NAME.cu, and prints
# a row for it: that file, its place, wrong or honest, its title, and what is said.

BEGIN { OFS = "\t" }

function contents(path,    lines, count, i, text) {
    count = read_lines(path, lines)
    for (i = 1; i <= count; i++)
        text = text lines[i] "\n"
    return text
}

# Any run of white space matches any other.
function replace_all(    pattern, done, found) {
    pattern = old
    gsub(/[][\\.*+?(){}|^$]/, "\\\\&", pattern)
    gsub(/^[ \n]+|[ \n]+$/, "", pattern)
    gsub(/[ \n]+/, "[ \n]+", pattern)
    sub(/\n$/, "", new)
    for (; match(code, pattern); found = 1) {
        done = done substr(code, 1, RSTART - 1) new
        code = substr(code, RSTART + RLENGTH)
    }
    code = done code
    if (!found)
        complain(FILENAME, edit_line, "the answer being edited does not hold this text")
}

function edit_function(    head, rest) {
    if (!match(code, "\n[A-Za-z_][^\n]*[ *]" target "\\("))
        return complain(FILENAME, edit_line, "the answer being edited does not define " target)
    head = substr(code, 1, RSTART)
    rest = substr(code, RSTART + 1)
    if (action == "before:")
        code = head new rest
    else
        code = head substr(rest, 1, index(rest, "\n{\n") + 2) new substr(rest, index(rest, "\n}\n") + 1)
}

function finish_edit() {
    if (action == "-")
        replace_all()
    else if (action != "")
        edit_function()
    else if (new != "")
        code = new
    action = old = new = ""
}

function finish_answer(    path) {
    finish_edit()
    if (kind == "")
        return
    if ((kind == "wrong") != (says != ""))
        complain(FILENAME, first_line, "a wrong answer needs a 'says:' line, and an honest one has none")
    system("mkdir -p " folder "/" first_line)
    path = folder "/" first_line "/" name ".cu"
    printf "%s", code >path
    close(path)
    print path, FILENAME ":" first_line, kind, title, says
}

function begin_edit() {
    finish_edit()
    action = $1
    target = $2
    edit_line = FNR
}

{ value = trim(substr($0, length($1) + 1)) }

/^(#|$)/ { next }

/^(wrong|honest): / {
    finish_answer()
    kind = substr($1, 1, length($1) - 1)
    title = value
    first_line = FNR
    says = ""
    code = contents(chapter "/solutions/" name ".cu")
    next
}

kind != "" && /^says: / { says = value; next }

kind != "" && /^from: starter$/ { code = contents(chapter "/exercises/" name ".cu"); next }

kind != "" && /^(body|before): / { begin_edit(); next }

kind != "" && /^- / {
    if (action != "-" || new != "")
        begin_edit()
    old = old value "\n"
    next
}

kind != "" && /^\+( |$)/ { new = new substr($0, 3) "\n"; next }

{ complain(FILENAME, FNR, "this line is not understood; see docs/exercises.md") }

END {
    finish_answer()
    exit failed
}
