// Chapter 11: the test for the register budget exercise.
#include "../../common/arrays.h"

#include "../../../../tangled/11-occupancy/fit.h"
#include <budget.cu>

TEST(the_budget_fits_and_one_more_does_not)
{
    cudaDeviceProp gpu;
    ASSERT_CUDA(cudaGetDeviceProperties(&gpu, 0));
    for (int threads = 1; threads <= 1024; threads++) {
        int most = blocks_that_fit(&gpu, threads, 1, 0);
        for (int blocks = 1; blocks <= most; blocks++) {
            TRYING("threads = %d and blocks = %d", threads, blocks);
            int expected = 255;
            while (blocks_that_fit(&gpu, threads, expected, 0) < blocks)
                expected--;
            int got = register_budget(threads, blocks);
            ck_assert_msg(got == expected, "it returned %d, not %d", got,
                          expected);
        }
    }
}
