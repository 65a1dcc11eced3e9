// Chapter 1: the test for the wide lock exercise.
#include "../capture.h"

#include <wide_lock.cu>

static void check_lock(unsigned firsts, unsigned seconds, unsigned first,
                       unsigned second)
{
    TRYING("dials of %u and %u, and the combination %u-%u", firsts, seconds,
           first, second);
    start_capture();
    cudaError_t status = open_wide_lock(firsts, seconds, stir(first, second));
    FILE *printed = end_capture();
    ck_assert_msg(!status, "it returned %s", cudaGetErrorName(status));

    char got[100], expected[100] = "";
    got[fread(got, 1, sizeof got - 1, printed)] = '\0';
    if (first < firsts && second < seconds)
        sprintf(expected, "the GPU opens it with %u-%u\n", first, second);
    bool is_right = strcmp(got, expected) == 0;
    for (char *end; (end = strchr(got, '\n'));)
        *end = ';';
    ck_assert_msg(is_right, "it printed \"%s\", but should %s", got,
                  *expected ? "open the lock once" : "not open the lock");
    fclose(printed);
}

TEST(only_what_is_on_the_dials_is_tried_and_only_once)
{
    check_lock(1, 1, 0, 0);
    check_lock(2, 5, 1, 5);
    check_lock(2, 5, 2, 0);
    check_lock(3, 257, 1, 256);
    check_lock(1, 600, 0, 255);
    check_lock(1, 1025, 0, 511);
    check_lock(1, 1025, 0, 1024);
    check_lock(1, 1025, 0, 1025);
    check_lock(1025, 1, 1024, 0);
    check_lock(2, 1031, 1, 1030);
    check_lock(1, 4099, 0, 4098);
}

LAUNCH_TEST(the_widest_dials_fit_in_a_launch)
{
    check_lock(1, 65536, 1, 0);
    check_lock(65536, 1, 0, 1);
}

// counted: dials of 16 and 16
// least: 1,000,000 steps: the GPU must try every combination
// most: 60,000,000 steps: each combination should be tried only once
// most: 0 blocks of one thread: share a dial among a block's threads
COUNTED_TEST(the_work_is_shared)
{
    check_lock(16, 16, 3, 5);
}
