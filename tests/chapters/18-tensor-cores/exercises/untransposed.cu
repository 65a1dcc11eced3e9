// Chapter 18: the test for the exercise with an untransposed matrix.
// arch: 80
#include "../synonyms.h"
#include "../trial.h"

#include <untransposed.cu>

__global__ void transpose_kernel(const bf16 *in, bf16 *out)
{
    out[threadIdx.x] = in[threadIdx.x % 16 * 16 + threadIdx.x / 16];
}

static void check_untransposed(float low, float high)
{
    TRYING("numbers from %g to %g", low, high);
    const int shape[] = {16, 16, 16};
    Trial trial = begin_trial(shape, -1, low, high);
    bf16 *d_b;
    ASSERT_CUDA(cudaMalloc(&d_b, 256 * sizeof(bf16)));
    transpose_kernel<<<1, 256>>>(trial.job.b, d_b);
    trial.job.b = d_b;
    untransposed_kernel<<<1, 32>>>(trial.job);
    check_trial(trial, "untransposed");
    cudaFree(d_b);
    end_trial(trial);
}

TEST(the_product_matches_the_cpu)
{
    check_untransposed(-1, 1);
    check_untransposed(-3e6f, -1e6f);
    check_untransposed(1e-9f, 4e-9f);
}

// counted: matrices 16 square
// budget: 100 accesses by one thread
COUNTED_TEST(the_tensor_core_does_the_work)
{
    check_untransposed(-1, 1);
}
