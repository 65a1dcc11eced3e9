# Copies standard input, with each place in a tangled file turned into the place
# in its chapter. A file that a reader has edited goes on naming itself.

function line_in_chapter(path, line,    start) {
    for (start = line; start > 1 && !((path, start) in chapter_line); start--)
        continue
    return chapter_line[path, start] + line - start
}

function with_chapters(text,    done, place, path, cut) {
    while (match(text, /[A-Za-z0-9_.\/-]+[:(][0-9]+/)) {
        done = done substr(text, 1, RSTART - 1)
        place = substr(text, RSTART, RLENGTH)
        text = substr(text, RSTART + RLENGTH)
        cut = match(place, /[:(]/)
        quoted = path = tidy_path(substr(place, 1, cut - 1))
        if (is_as_tangled(path))
            place = chapter_file[path] substr(place, cut, 1) line_in_chapter(path, substr(place, cut + 1) + 0)
        done = done place
    }
    return done text
}

END {
    while ((getline text <"/dev/stdin") > 0) {
        # A compiler numbers the line that it quotes.
        if (!match(text, /^(    \| )? *[0-9]+ \| /)) {
            text = with_chapters(text)
        } else if (is_as_tangled(quoted)) {
            indent = text ~ /^    \| / ? "    | " : ""
            text = sprintf("%s%5d | ", indent, line_in_chapter(quoted, substr(text, length(indent) + 1) + 0)) substr(text, RLENGTH + 1)
        }
        print text
    }
}
