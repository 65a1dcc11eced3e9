# Reads the lines that simcc --coverage listed (first argument) and the tangler's traces (the rest).

FILENAME == ARGV[1] {
    if ($1 == "rejected:") {
        rejected[$2] = 1
        next
    }
    split($0, field, "\t")
    source = tidy_path(field[1])
    counted[source, field[2]] = 1
    if (field[3])
        ran[source, field[2]] = 1
    next
}

{
    split($0, field, "\t")
    chapter = FILENAME
    gsub(/^build\/tangle\/|\/lines$/, "", chapter)
    chapter = "book/" chapter ".nw:"
    if (field[2] == 1)
        paths[++path_count] = field[1]
    place[field[1], field[2]] = chapter field[3]
    chunk_of[chapter field[3]] = chapter field[4]
    excuse[field[1], field[2]] = field[5]
    chunk_name[chapter field[4]] = field[7]
}
