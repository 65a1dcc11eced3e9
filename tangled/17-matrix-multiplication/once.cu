// Chapter 17: run some of the steps once each, for a profiler to watch.
#include "steps.cuh"

static void refuse(const char *word, const char *reason)
{
    fprintf(stderr, "'%s' %s\nusage: once M N K STEP...\n", word, reason);
    exit(EXIT_FAILURE);
}

static size_t size_from(const char *word)
{
    char *end;
    long size = strtol(word, &end, 10);
    if (*end || size < 1 || size > 16384)
        refuse(word, "is not a size from 1 to 16384");
    return size;
}

static Step step_from(const char *word)
{
    for (Step step : STEPS)
        if (strcmp(word, step.name) == 0)
            return step;
    refuse(word, "is not the name of a step; see steps.cuh");
    return {};
}

static float *zeros(size_t bytes)
{
    float *d_array;
    CUDA_CHECK(cudaMalloc(&d_array, bytes));
    CUDA_CHECK(cudaMemset(d_array, 0, bytes));
    return d_array;
}

int main(int argc, char **argv)
{
    if (argc < 5)
        refuse(argv[0], "needs three sizes and a step");
    size_t m = size_from(argv[1]), n = size_from(argv[2]);
    size_t k = size_from(argv[3]);
    float *d_a = zeros(m * k * sizeof(float));
    float *d_b = zeros(k * n * sizeof(float));
    float *d_c = zeros(m * n * sizeof(float));
    float *d_scratch = zeros(sgemm_scratch_bytes(m, n, k));
    for (int i = 4; i < argc; i++)
        run_step(step_from(argv[i]), d_a, d_b, d_c, m, n, k, d_scratch);
    CUDA_CHECK(cudaDeviceSynchronize());
    printf("multiplied %zu x %zu by %zu x %zu\n", m, k, k, n);
    cudaFree(d_a), cudaFree(d_b), cudaFree(d_c), cudaFree(d_scratch);
    return 0;
}
