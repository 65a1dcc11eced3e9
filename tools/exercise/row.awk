# Turns what grade printed about ANSWER, and its status, into a row of results.tsv.

BEGIN { OFS = "\t" }

{ last = $0 }

result == "" && /^(Failed|Right, but over budget).*:$/ {
    result = /^Failed/ ? "wrong" : "over budget"
    reason = $0
    sub(/^(Failed|Right, but over budget) ?/, "", reason)
    getline
    reason = (reason == ":" ? "" : reason " ") trim($0)
}

result == "" && /^(It does not compile|The budget needs the simulator).*:$/ { result = "does not compile" }

# The simulator's headline says more than that it found a mistake.
result == "wrong" && /^  .*: error: / && sub(/the simulator found a mistake.*|a kernel faulted.*/, "", reason) {
    reason = reason trim($0)
}

result == "does not compile" && reason == "" && /error( [^ ]*)?:/ { reason = trim($0) }

# A spreadsheet takes a cell that begins with = for a formula, and " for a quote.
function cell(text) {
    gsub(/[[:cntrl:]]/, " ", text)
    return (text ~ /^["=+@-]/ ? "./" : "") text
}

END {
    if (status == 0) {
        result = "solved"
        reason = ""
    } else if (status != 3 || result == "") {
        result = status == 4 ? "refused" : status == "unknown" ? "unknown exercise" : "not graded"
        reason = last
        sub(/^.*error: /, "", reason)
    }
    print cell(ENVIRON["ANSWER"]), exercise, result, cell(reason), FILENAME
}
