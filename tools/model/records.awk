# Loaded ahead of each program that reads models: names the fields of a record.

BEGIN { FS = OFS = "\t" }

{
    kind = $1
    line = $2
    name = $3
    text = substr($0, length(kind line name) + 4)
}

kind == "chapter" {
    file = chapter = text
    gsub(/^.*\/|\.nw$/, "", chapter)
}
