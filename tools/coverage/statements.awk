# Splits a tangled file into statements and macros. The counts are not enough:
# they say nothing of a macro, an unused template, or code that was compiled
# out, and silence must not count as success.

function without_text(line) {
    gsub(/\\./, "", line)
    gsub(/"[^"]*"|'[^']'/, "0", line)
    if (in_comment && !sub(/^([^*]|\*+[^*\/])*\*+\//, "", line))
        return ""
    gsub(/\/\*([^*]|\*+[^*\/])*\*+\//, " ", line)
    sub(/\/\/.*/, "", line)
    in_comment = sub(/\/\*.*/, "", line)
    return trim(line)
}

function is_declaration(text) {
    if (text ~ /^(return|else|goto|do|case)[ ;]/)
        return 0
    return text ~ /^(static_assert|[A-Za-z_][A-Za-z0-9_:<>]*[ *&]+[A-Za-z_(])/ && text !~ /^(if|for|while|switch) /
}

function has_mark(marks, path, first, last,    i) {
    for (i = first; i <= last; i++)
        if ((path, i) in marks)
            return 1
    return 0
}

function note_names(text, names,    word) {
    while (match(text, /[A-Za-z_][A-Za-z0-9_]*/)) {
        names[substr(text, RSTART, RLENGTH)] = 1
        text = substr(text, RSTART + RLENGTH)
    }
}

function add_item(kind, path, line, text) {
    item_kind[++item_count] = kind
    item_path[item_count] = path
    item_line[item_count] = line
    item_text[item_count] = text
}

# Returns the macro's last line.
function read_directive(path, lines, first,    last, text) {
    text = lines[first]
    for (last = first; lines[last] ~ /\\$/; last++)
        text = text " " lines[last + 1]
    if (text ~ /^ *# *define +[A-Za-z0-9_]+\(/)
        add_item("macro", path, first, text)
    return last
}

function end_statement(path, first, last, text,    opens, did_run, folded) {
    opens = gsub(/\{/, "{", text) - gsub(/\}/, "}", text)
    if (!body_depth && index(text, "{") && text ~ /^[^={]*\([^{]*\)[a-z ]*\{/) {
        body_depth = depth + 1
        function_kind = text ~ /__global__|__device__/ ? "kernel" : "host"
        function_ran = has_mark(ran, path, first, last)
    }
    did_run = has_mark(ran, path, first, last)
    # A test of a constant leaves no code. Its branches are still judged.
    folded = text ~ /^(\} *)?(else +)?if .*\)( *\{)?$/ && !has_mark(counted, path, first, last)
    if (body_depth && !folded && text !~ /^([{};]|else|do| )*$/) {
        if (!has_mark(counted, path, first, last) && is_declaration(text) && depth >= body_depth)
            did_run = function_ran
        add_item(function_kind, path, first, text)
        item_ran[item_count] = did_run
    }
    if (did_run)
        note_names(text, name_ran)
    depth += opens
    if (depth < body_depth)
        body_depth = 0
}

function read_statements(path,    lines, count, i, line, text, first, copy) {
    depth = body_depth = in_comment = 0
    count = read_lines(path, lines)
    for (i = 1; i <= count; i++) {
        line = without_text(lines[i])
        if (line ~ /^#/) {
            i = read_directive(path, lines, i)
        } else if (line != "") {
            if (text == "")
                first = i
            copy = text = text == "" ? line : text " " line
            if (gsub(/\(/, "", copy) != gsub(/\)/, "", copy))
                continue
            if (text ~ /[;{}]$/ || (body_depth && text ~ /^(\} *)?(else|(else +)?(if|for|while) *\(.*\))$/)) {
                end_statement(path, first, i, text)
                text = ""
            }
        }
    }
}
