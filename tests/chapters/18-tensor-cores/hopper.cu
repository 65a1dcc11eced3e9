// Chapter 18: tests of the wgmma kernels, and of tensor_gemm's choice of them.
// arch: 90a
#include "trial.h"

#include "../../../tangled/18-tensor-cores/hopper_steps.cuh"
#include "../../../tangled/18-tensor-cores/tensor_gemm.cu"

TEST(every_step_takes_every_shape)
{
    ck_assert(has_wgmma());
    const int shapes[][3] = {
        {1, 8, 8},
        {127, 248, 56},
        {128, 256, 64},
        {129, 264, 72},
        {264, 520, 136},
        {2309, 264, 8}, // a short last band
        {257, 264, 584},
    };
    for (const int *shape : shapes) {
        Trial trial = begin_trial(shape);
        for (int sms = 2; sms <= 6; sms += 4)
            for (HopperStep step : HOPPER_STEPS) {
                if (sms > 2 && !step.is_persistent)
                    continue;
                ASSERT_CUDA(run_hopper_step(step, trial.job, sms));
                check_trial(trial, step.name);
            }
        end_trial(trial);
    }
}

TEST(every_tiling_is_right_whole_and_split)
{
    for (Tiling tile : TILINGS) {
        if (!tile.is_wgmma)
            continue;
        int h = tile.height * tile.cluster, w = tile.width;
        const int cases[][4] = {{h + 1, w + 8, 72, 1}, // m, n, k and parts
                                {3, w - 1, 584, 1},
                                {h - 1, 6, 136, 2},
                                {17, w + 1, 72, 2}};
        for (const int *shape : cases) {
            Trial trial = begin_trial(shape);
            float *d_partials;
            size_t bytes = sizeof(float) * shape[3] * shape[0] * shape[1];
            ASSERT_CUDA(cudaMalloc(&d_partials, bytes));
            ASSERT_CUDA(cudaMemset(d_partials, 0xff, bytes));
            Plan plan = {tile.launch, share_of(shape[2], shape[3], DEPTH)};
            ASSERT_CUDA(run_plan(plan, trial.job, d_partials, 2, 0));
            check_trial(trial, "a tiling");
            cudaFree(d_partials);
            end_trial(trial);
        }
    }
}

TEST(the_routine_is_right_whichever_kernel_it_picks)
{
    const int shapes[][3] = {
        {1, 1, 8},
        {3, 8, 0},
        {67, 72, 7},
        {67, 72, 264},
        {131, 67, 136},
        {1543, 1544, 8},
        {1544, 1543, 8},
    };
    for (const int *shape : shapes)
        for (int shifted = -1; shifted < (shape[0] < 1000 ? 3 : 0); shifted++) {
            Trial trial = begin_trial(shape, shifted);
            Product job = trial.job;
            ASSERT_CUDA(
                tensor_gemm(job.a, job.b, job.c, job.m, job.n, job.k, 0));
            check_trial(trial, "tensor_gemm");
            end_trial(trial);
        }
}
