// What printf does in a kernel, and in what order its lines arrive.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

__global__ void formats(const char *none)
{
    printf("%d\n", printf("[%%] [%5.1f] [%lld] [%c]\n", 2.25, -6LL, 'q'));
    printf("%d\n", printf(none));
    printf("[%s] [%.2s] [%p] [%p]\n", none, "abc", none, (void *)16);
    printf("[%zu] [%zd] [%td] [%jd]\n", sizeof(int), -5L, 6L, 7L);
    printf("[%hd] [%hu] [%lf] [%i] [%o] [%X]\n", 70000, -1, 0.5, 1, 8, 255);
    printf("[%*d] [%d]\n", 5, 42, 7);
    printf("[%f] [%f] [%e]\n", 1 / (double)(size_t)none, 1e20, -0.0);
    printf("[%d] [%d]\n", 1LL << 33, 9);
    printf("[%d] [%f]\n", 1.5, 2.5);
}

__global__ void in_step(void)
{
    for (unsigned i = 0; i <= threadIdx.x; i++)
        printf("%u.%u ", i, threadIdx.x);
    printf("end.%u ", threadIdx.x);
}

__global__ void flood(void)
{
    printf("%d\n", blockIdx.x * blockDim.x + threadIdx.x);
}

static long lines_from_flood(int blocks)
{
    fflush(stdout);
    FILE *caught = tmpfile();
    const int kept = dup(1);
    if (!caught || kept < 0)
        abort();
    dup2(fileno(caught), 1);
    flood<<<blocks, 256>>>();
    cudaDeviceSynchronize();
    fflush(stdout);
    dup2(kept, 1);
    fseek(caught, 0, SEEK_SET);
    long lines = 0;
    for (int c; (c = fgetc(caught)) != EOF;)
        lines += c == '\n';
    fclose(caught);
    return lines;
}

int main(void)
{
    in_step<<<1, 3>>>();
    cudaDeviceSynchronize();
    puts("");
    for (int blocks = 64; blocks <= 256; blocks *= 2)
        printf("%ld of %d lines\n", lines_from_flood(blocks), 256 * blocks);
    fflush(stdout);
    formats<<<1, 1>>>(NULL);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
