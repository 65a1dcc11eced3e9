# Reads the hashes of the files in tangled/ and tests/ (first argument)
# and the committed line maps (the rest).

FILENAME == ARGV[1] {
    paths[++path_count] = $2
    hash[$2] = $1
    next
}

$1 == "file" {
    mapped = $2
    tangled_hash[mapped] = $3
    chapter_file[mapped] = FILENAME
    sub(/^.*\//, "book/", chapter_file[mapped])
    sub(/\.map$/, ".nw", chapter_file[mapped])
    next
}

{ chapter_line[mapped, $1] = $2 }

function is_as_tangled(path) {
    return path in tangled_hash && tangled_hash[path] == hash[path]
}
