/* Models of PTX instructions, for programs that would otherwise use inline PTX.
 */
#ifndef SIM_PTX_H
#define SIM_PTX_H

#include "cuda_runtime.h"
#include "sim_fragments.h"

/* mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 */
SIM_BUILT_IN void mma_16x8x16(float d[4], const unsigned a[4],
                              const unsigned b[2])
{
    const sim_fragment sum = {SIM_SUM, SIM_FLOAT, 16, 8, 16};
    sim_multiply_fragments("mma.sync", &sum, SIM_BFLOAT16, d, a, b);
}

/* ldmatrix.sync.aligned.m8n8.x4.shared.b16 */
SIM_BUILT_IN void load_matrices(unsigned r[4], const void *row)
{
    sim_load_matrices("ldmatrix", r, row, false);
}

/* The same with .trans */
SIM_BUILT_IN void load_matrices_transposed(unsigned r[4], const void *row)
{
    sim_load_matrices("ldmatrix.trans", r, row, true);
}

/* ex2.approx.ftz.f32 */
SIM_BUILT_IN float fast_exp2(float x)
{
    return x < -126.0F ? 0.0F : exp2f(x);
}

#endif
