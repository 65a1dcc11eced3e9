# Prints, one to a line, the files in the make rules that a compiler wrote in FOLDER.

{
    sub(/\\$/, "")
    gsub(/\\ /, "\001")
    gsub(/\\#/, "#")
    gsub(/\$\$/, "$")
    for (i = 1; i <= NF; i++) {
        # nvcc leaves a space before a target's colon.
        if ($i ~ /:$/ || $(i + 1) == ":")
            continue
        path = $i
        gsub(/\001/, " ", path)
        print (path ~ /^\// ? "" : ENVIRON["FOLDER"] "/") path
    }
}
