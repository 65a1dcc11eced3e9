// Chapter 18: run one step on one K-tile, for a profiler to watch.
#include <string.h>

#include "../common/cuda_check.h"
#include "steps.cuh"

int main(int argc, char **argv)
{
    const WarpStep *chosen = NULL;
    for (const WarpStep &step : WARP_STEPS)
        if (argc == 2 && strcmp(argv[1], step.name) == 0)
            chosen = &step;
    if (!chosen) {
        fputs("usage: once wmma|mma|padded|swizzled\n", stderr);
        return EXIT_FAILURE;
    }
    bf16 *d_in, *d_c;
    CUDA_CHECK(cudaMalloc(&d_in, sizeof(bf16) * TILE * DEPTH));
    CUDA_CHECK(cudaMalloc(&d_c, sizeof(bf16) * TILE * TILE));
    CUDA_CHECK(cudaMemset(d_in, 0, sizeof(bf16) * TILE * DEPTH));
    Product job = {d_in, d_in, d_c, TILE, TILE, DEPTH};
    CUDA_CHECK(launch_tiles(chosen->kernel, chosen->layout, job, 0));
    CUDA_CHECK(cudaDeviceSynchronize());
    puts("multiplied one K-tile");
    cudaFree(d_in), cudaFree(d_c);
    return 0;
}
