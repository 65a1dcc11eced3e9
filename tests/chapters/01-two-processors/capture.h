// Chapter 1: catch what a kernel prints.
#include <stdio.h>
#include <unistd.h>

#include "../common/arrays.h"

static FILE *captured;
static int real_stdout;

static void start_capture(void)
{
    fflush(stdout);
    captured = tmpfile();
    ck_assert_ptr_nonnull(captured);
    real_stdout = dup(STDOUT_FILENO);
    dup2(fileno(captured), STDOUT_FILENO);
}

// Returns a file of what was printed, for the caller to read and close.
static FILE *end_capture(void)
{
    fflush(stdout);
    dup2(real_stdout, STDOUT_FILENO);
    close(real_stdout);
    ck_assert_int_eq(fseek(captured, 0, SEEK_SET), 0);
    return captured;
}
