#!/usr/bin/env bats
# The editions' own words all come from book/words.json.
load sandbox

@test "with other words in the table, none of the English is left in any edition" {
    mkdir figures/30-squares
    example 2 >figures/30-squares/threads.typ
    append "$(example 3)" '' "$(example 4)" '' '::: myth' 'So.[^why]' ':::' '' '[^why]: See @ch:squares.' '' \
        '%wrong it is' %continued '<<Define the kernel>>=' '// more' @
    # Each phrase keeps only its blanks, and gains a mark that is not ASCII.
    python3 - <<'END'
import json, re
words = json.load(open("book/words.json"))
with open("english", "w") as english:
    for key, phrase in words.items():
        if key != "language":
            words[key] = "词" + "".join(dict.fromkeys(re.findall("{[a-z]+}", phrase)))
            for piece in re.findall("[A-Za-z]+ [A-Za-z ]{3,}[a-z]", re.sub("{[a-z]+}", "|", phrase)):
                print(piece, file=english)
json.dump(words | {"language": "zh-Hans"}, open("book/words.json", "w"))
END
    printf '%s\n' Chapter 'chapter' Figure 'Exercise ' Answer Contents Previous Next Search Download Files 'page ' >>english
    book book
    python3 -m zipfile -e build/literate-cuda.epub epub
    sed -E 's/(aria-label|title|placeholder)="([^"]*)"/>\2</g; s/<[^>]*>//g' \
        build/html/{,tangled/*/}*.html epub/EPUB/text/*.xhtml >text
    pdftotext build/literate-cuda.pdf - | tee -a text | grep '词 *30.1'
    cat build/html/styles/words.css >>text
    grep -q '<html lang="zh-Hans">' build/html/index.html
    # What the chapter and book.yaml say themselves is theirs to translate.
    cat "$CHAPTER" book/book.yaml | grep -oFf english | sort -u >own
    run grep -oFf <(grep -vxFf own english) text
    echo "$output"
    [[ $status == 1 ]]
    [[ $(grep -c '[Cc]hapter.30' text) == $(grep -c '// Chapter 30' text) ]]
}

@test "every phrase in the table is used" {
    local key
    while read -r key; do
        grep -rqE --exclude-dir=vendor "[\".]${key/%-index-introduction/-index}[\"$]" tools/weave ||
            { echo "nothing says $key" && false; }
    done < <(cut -s -d'"' -f2 book/words.json)
}

@test "a table that is damaged, or lacks a phrase, is named" {
    sed -i '/"used-in"/d' book/words.json
    fails_with "book/words.json:1: error: there are no words for 'used-in'" html
    echo '}' >>book/words.json
    fails_with 'book/words.json:1: error: this is not valid JSON' html
}
