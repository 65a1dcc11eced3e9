# Puts back the names of the answer and its folder, which grade kept from the tools.

function replace(text, old, new,    at, done) {
    while ((at = index(text, old))) {
        done = done substr(text, 1, at - 1) new
        text = substr(text, at + length(old))
    }
    return done text
}

BEGIN {
    folder = ENVIRON["ANSWER"]
    sub(/[^\/]*$/, "", folder)
}

{
    $0 = replace(replace($0, ENVIRON["BESIDE"] "/../tangled/", "tangled/"), "tangled/../", "")
    print replace(replace($0, ENVIRON["BESIDE"] "/", folder), ENVIRON["SNAPSHOT"], ENVIRON["ANSWER"])
    fflush()
}
