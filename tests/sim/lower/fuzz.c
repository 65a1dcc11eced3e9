/* A target for libFuzzer, whose input is the host's IR, a NUL, and the
 * device's. Build it with clang -D_GNU_SOURCE -Isim/include -Isim/lower
 * -fsanitize=fuzzer,address,undefined and all of sim/lower but main.c. `simcc
 * -keep` writes IR to start from. */
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "lower.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static FILE *nowhere;
    if (!nowhere)
        nowhere = fopen("/dev/null", "w");
    if (!nowhere)
        abort();
    char *host = memcpy(allocate(size + 2), data, size), *said;
    size_t said_length;
    struct job job = {.options = {.architecture = 750,
                                  .fuses = true,
                                  .allows_lambdas = true,
                                  .is_relocatable = size % 2,
                                  .flushes_denormals = size % 3 == 0,
                                  .coverage_file = "lines"},
                      .out = nowhere,
                      .coverage = nowhere,
                      .errors = open_memstream(&said, &said_length)};
    bool succeeded = lower(&job, host, host + strlen(host) + 1);
    fclose(job.errors);
    /* It fails if, and only if, it says why. */
    if (succeeded == (said_length != 0))
        abort();
    free(said);
    release_everything();
    return 0;
}
