# Writes make's rule for a source, from clang's lists of the headers that it read.

function for_make(path) {
    gsub(/[ #]/, "\\\\&", path)
    gsub(/\$/, "$$", path)
    return path
}

{
    gsub(/\\"/, "\"")
    sub(/^(\.\/)+/, "")
}

index($0, ENVIRON["SCRATCH"] "/") != 1 && !seen[$0]++ { headers[++count] = for_make($0) }

END {
    printf "%s: %s", (ENVIRON["TARGETS"] != "" ? ENVIRON["TARGETS"] : for_make(ENVIRON["TARGET"])),
        for_make(ENVIRON["SOURCE"])
    for (i = 1; i <= count; i++)
        printf " \\\n  %s", headers[i]
    print ""
    for (i = 1; ENVIRON["PHONY"] == "true" && i <= count; i++)
        print headers[i] ":"
}
