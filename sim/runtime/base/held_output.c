/* A kernel's output is held until the host waits. */
#include <stdlib.h>

#include "base/base.h"

static FILE *held;
static char *held_text;
static size_t held_size;

FILE *sim_device_output(void)
{
    if (!held && !(held = open_memstream(&held_text, &held_size)))
        sim_out_of_memory();
    return held;
}

bool sim_has_device_output(void)
{
    return held != NULL;
}

void sim_flush_device_output(void)
{
    if (!held)
        return;
    fclose(held);
    held = NULL;
    fwrite(held_text, 1, held_size, stdout);
    free(held_text);
}
