// Chapter 2: the test for the reversal exercise.
#include "../../common/arrays.h"

#include <reverse.cu>

static void check_reversal(size_t n)
{
    TRYING("n = %zu", n);
    float *array = random_floats(n, 1), *expected = poisoned_floats(n);
    for (size_t i = 0; i < n; i++)
        expected[i] = array[n - 1 - i];
    reverse(array, n);
    ASSERT_FLOATS(array, expected, n, 0);
    free(array), free(expected);
}

TEST(reverse_matches_the_cpu)
{
    for (size_t n = 0; n < 5; n++)
        check_reversal(n);
    for (size_t n : AWKWARD_SIZES)
        check_reversal(n);
    check_reversal(600001);
}

// counted: 10,007 elements
// least: 10,000 new words stored: the GPU must move every element
// most: 70,000 bytes in arrays used: use only one array on the device
// most: 0 bytes never freed: the last of the five steps is missing
COUNTED_TEST(the_work_is_shared)
{
    check_reversal(10007);
}
