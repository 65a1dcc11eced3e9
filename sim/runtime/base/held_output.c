/* What kernels print is held until the host waits. As on a GPU, the buffer is a
 * ring, and when it is full the oldest output is lost. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"

/* An H100 gives each printf this much of the buffer, however short it is. */
enum { RECORD_BYTES = 256 };

static struct text {
    struct text *next;
    size_t length;
    char bytes[];
} *oldest, *newest;
static size_t count, lost;
static const void *first_overflow;

static void drop_oldest(void)
{
    struct text *dropped = oldest;
    oldest = oldest->next;
    count--;
    free(dropped);
}

void sim_hold_output(const void *code, const char *bytes, size_t length)
{
    sim_limits.has_printed = true;
    struct text *text = sim_grow(NULL, sizeof *text + length);
    *text = (struct text){.length = length};
    memcpy(text->bytes, bytes, length);
    *(oldest ? &newest->next : &oldest) = text;
    newest = text;
    if (++count >
        larger(sim_limit(cudaLimitPrintfFifoSize) / RECORD_BYTES, 1)) {
        drop_oldest();
        first_overflow = lost++ ? first_overflow : code;
    }
}

bool sim_has_device_output(void)
{
    return oldest != NULL;
}

void sim_flush_device_output(void)
{
    for (; oldest; drop_oldest())
        fwrite(oldest->bytes, 1, oldest->length, stdout);
    if (lost && sim_warn(first_overflow,
                         "the buffer for printf filled, so the output of the "
                         "first %s calls was lost",
                         sim_with_commas((double)lost).text))
        sim_note("Print from fewer threads, or raise cudaLimitPrintfFifoSize.");
    lost = 0;
}
