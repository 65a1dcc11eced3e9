# Reads the headers that clang -H listed. Fails at the first that came from a real
# Toolkit and is for something the simulator lacks.

function exists(path,    line, status) {
    status = (getline line <path)
    close(path)
    return status >= 0
}

function line_that_includes(file, name,    text, number) {
    while ((getline text <file) > 0)
        if (++number && text ~ /^[ \t]*#[ \t]*include/ && index(text, name))
            return number
    return 1
}

function check_header(path, includer,    name, root, feature) {
    for (name = path; sub(/^[^\/]*\//, "", name);) {
        root = substr(path, 1, length(path) - length(name))
        feature = feature_of(name, header_patterns)
        if (feature != "" && (exists(root "crt/host_config.h") || root ~ /\/cccl\/$/)) {
            printf "%s:%d: error: the simulator has no %s (#include <%s>)\n",
                includer, line_that_includes(includer, name), feature, name >"/dev/stderr"
            exit 1
        }
    }
}

/^\.+ / {
    depth = length($1)
    open[depth] = substr($0, depth + 2)
    if (open[depth] !~ /\/simcc\/include\/|\/include\/c[+][+]\/|\/bits\//)
        check_header(open[depth], depth > 1 ? open[depth - 1] : source)
}
