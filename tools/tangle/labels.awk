# Checks the models of all chapters together: cross-references, run names,
# output paths and figures.

kind == "defines" {
    if (name in defined)
        complain(file, line, "'" name "' is already defined at " defined[name])
    defined[name] = file ":" line
}

kind == "source" { is_run[name] = 1 }
kind ~ /^(cites|uses|source|link|program)$/ { deferred[++count] = kind FS line FS name FS file }

END {
    for (i = 1; i <= count; i++) {
        $0 = deferred[i]
        # A capital asks for "Chapter 2" in place of "chapter 2".
        if ($1 ~ /cites|uses|source/ && !($3 in defined || (tolower(substr($3, 1, 1)) substr($3, 2)) in defined))
            complain($4, $2, "broken reference: nothing defines '" $3 "'" suggestion($3, defined, "'", "'"))
        else if ($1 == "link" && $3 ~ /^figures\// && !read_lines($3, lines))
            complain($4, $2, "the figure " $3 " does not exist")
        else if ($1 == "program" && !($3 in is_run))
            complain($4, $2, "no run block says how to run " $3)
    }
    exit failed
}
