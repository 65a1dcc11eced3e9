# Style rules for a chapter, read from its model.

function looks_like_cuda() {
    return text ~ /__(global|device|shared|constant)__|__syncthreads|<<<.*>>>|(threadIdx|blockIdx)\.|cuda[A-Z][A-Za-z0-9]* *\(/
}

function outside_chunk(advice) {
    complain(file, line, "code outside a chunk is never run; " advice)
}

kind == "fence" && !(is_shell = name == "sh") {
    outside_chunk("a fenced block must be a run, a benchmark, or commands marked sh")
}

kind == "fenced" && is_shell && looks_like_cuda() { outside_chunk("put it in a chunk") }

kind == "prose" {
    indented = text ~ /^(    |\t)/ && (indented || previous == "")
    if ((indented && looks_like_cuda() && text !~ /`/) || text ~ /^`?(__global__|__device__) .*\(.*[{;]/)
        outside_chunk("put it in a chunk")
    previous = trim(text)
}

kind == "chunk" { is_first_line = name ~ /^(tangled|tests)\// && !seen[name]++ }

kind == "code" {
    if (name == "" && text ~ /[ \t]$/)
        complain(file, line, "this line ends in white space")
    if (is_first_line && text !~ /^(\/\/|#) (Chapter [0-9]+|Appendix [A-Z]|Preface)/)
        complain(file, line, "a file's first line must name its chapter, as in '// Chapter 2: ...'")
    is_first_line = 0
}

END { exit failed }
