/* Usage: damage ROUNDS <INPUT. Gives the fuzzer's target seeded mutations of
 * one input, and needs no libFuzzer. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"

enum { LONGEST = 1 << 22, LONGEST_CHANGE = 40 };

static size_t below(size_t limit)
{
    return limit ? (size_t)random() % limit : 0;
}

/* Blanks a stretch, or copies another over it. Brackets stay where they are, or
 * little would get past the tokeniser. */
static void damage(uint8_t *text, size_t size)
{
    size_t length = 1 + below(LONGEST_CHANGE);
    size_t to = below(size - length), from = below(size - length);
    int blanks = below(2) == 0;
    for (size_t i = 0; i < length; i++)
        if (!strchr("()[]{}<>\"", text[to + i]) &&
            !strchr("()[]{}<>\"", text[from + i]))
            text[to + i] = blanks ? ' ' : text[from + i];
}

int main(int count, char **arguments)
{
    static uint8_t whole[LONGEST], copy[LONGEST];
    size_t size = fread(whole, 1, sizeof whole, stdin);
    if (count != 2 || size <= LONGEST_CHANGE)
        return EXIT_FAILURE;
    for (long round = strtol(arguments[1], NULL, 10); round > 0; round--) {
        memcpy(copy, whole, size);
        for (size_t changes = 1 + below(3); changes; changes--)
            damage(copy, size);
        LLVMFuzzerTestOneInput(copy, size + below(6));
    }
    return EXIT_SUCCESS;
}
