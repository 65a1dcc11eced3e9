// Chapter 17: the steps that lead to sgemm, and one way to run them all.
#ifndef STEPS_CUH
#define STEPS_CUH

#include <string.h>

#include "../common/cuda_check.h"
#include "sgemm.cu"

__global__ void naive_kernel(const float *a, const float *b, float *c, size_t m,
                             size_t n, size_t k)
{
    Corner tile = find_tile(n, 32, 32);
    unsigned x = threadIdx.x, y = threadIdx.y;
    size_t row = tile.top + y, col = tile.left + x;
    if (row >= m || col >= n)
        return;
    float sum = 0;
    for (size_t p = 0; p < k; p++)
        sum += a[row * k + p] * b[p * n + col];
    c[row * n + col] = sum;
}

__global__ void tiled_kernel(const float *a, const float *b, float *c, size_t m,
                             size_t n, size_t k)
{
    Corner tile = find_tile(n, 32, 32);
    unsigned x = threadIdx.x, y = threadIdx.y;
    size_t row = tile.top + y, col = tile.left + x;
    float sum = 0;
    for (size_t done = 0; done < k; done += 32) {
        __shared__ float a_tile[32][32], b_tile[32][32];
        a_tile[y][x] = element(a, m, k, row, done + x);
        b_tile[y][x] = element(b, k, n, done + y, col);
        __syncthreads();
        for (int p = 0; p < 32; p++)
            sum += a_tile[y][p] * b_tile[p][x];
        __syncthreads();
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}

__global__ void __launch_bounds__(THREADS)
    registers_kernel(const float *a, const float *b, float *c, size_t m,
                     size_t n, size_t k)
{
    __shared__ float a_tile[HEIGHT][DEPTH], b_tile[DEPTH][WIDTH];
    Corner tile = find_tile(n, HEIGHT, WIDTH);
    unsigned x = threadIdx.x % ACROSS, y = threadIdx.x / ACROSS;
    float sums[THREAD_TILE][THREAD_TILE] = {};
    for (size_t done = 0; done < k; done += DEPTH) {
        #pragma unroll
        for (int first = 0; first < HEIGHT * DEPTH; first += THREADS) {
            unsigned at = first + threadIdx.x, i = at / DEPTH, p = at % DEPTH;
            a_tile[i][p] = element(a, m, k, tile.top + i, done + p);
        }
        #pragma unroll
        for (int first = 0; first < DEPTH * WIDTH; first += THREADS) {
            unsigned at = first + threadIdx.x, p = at / WIDTH, j = at % WIDTH;
            b_tile[p][j] = element(b, k, n, done + p, tile.left + j);
        }
        __syncthreads();
        #pragma unroll
        for (int p = 0; p < DEPTH; p++) {
            float a_column[THREAD_TILE], b_row[THREAD_TILE];
            #pragma unroll
            for (int i = 0; i < THREAD_TILE; i++) {
                a_column[i] = a_tile[THREAD_TILE * y + i][p];
                b_row[i] = b_tile[p][THREAD_TILE * x + i];
            }
            add_outer_product<THREAD_TILE>(sums, a_column, b_row);
        }
        __syncthreads();
    }
    #pragma unroll
    for (int i = 0; i < THREAD_TILE; i++)
        #pragma unroll
        for (int j = 0; j < THREAD_TILE; j++) {
            size_t row = tile.top + THREAD_TILE * y + i;
            size_t col = tile.left + THREAD_TILE * x + j;
            if (row < m && col < n)
                c[row * n + col] = sums[i][j];
        }
}

template <int LENGTH>
__device__ void copy_tile(float tile[][LENGTH], Packed from)
{
    const int STRIDE = 4 * THREADS / DEPTH;
    unsigned p = 4 * threadIdx.x / STRIDE, first = 4 * threadIdx.x % STRIDE;
    const float *source = from.data + p * from.pitch + first;
    float *to = &tile[p][first];
    #pragma unroll
    for (int i = 0; i < LENGTH; i += STRIDE)
        *(float4 *)&to[i] = *(const float4 *)&source[i];
}

__global__ void __launch_bounds__(THREADS)
    packed_kernel(Packed a, Packed b, float *c, size_t m, size_t n, size_t k)
{
    Corner tile = find_tile(n, HEIGHT, WIDTH);
    unsigned x = threadIdx.x % ACROSS, y = threadIdx.x / ACROSS;
    float sums[THREAD_TILE][THREAD_TILE] = {};
    a.data += tile.top, b.data += tile.left;
    for (size_t done = 0; done < k; done += DEPTH) {
        __shared__ __align__(16) float a_tile[DEPTH][HEIGHT];
        __shared__ __align__(16) float b_tile[DEPTH][WIDTH];
        copy_tile<HEIGHT>(a_tile, a);
        copy_tile<WIDTH>(b_tile, b);
        a.data += DEPTH * a.pitch, b.data += DEPTH * b.pitch;
        __syncthreads();
        #pragma unroll
        for (int p = 0; p < DEPTH; p++) {
            float a_column[THREAD_TILE], b_row[THREAD_TILE];
            read_vectors(a_column, &a_tile[p][THREAD_TILE * y], 4);
            read_vectors(b_row, &b_tile[p][THREAD_TILE * x], 4);
            add_outer_product<THREAD_TILE>(sums, a_column, b_row);
        }
        __syncthreads();
    }
    #pragma unroll
    for (int i = 0; i < THREAD_TILE; i++)
        #pragma unroll
        for (int j = 0; j < THREAD_TILE; j++) {
            size_t row = tile.top + THREAD_TILE * y + i;
            size_t col = tile.left + THREAD_TILE * x + j;
            if (row < m && col < n)
                c[row * n + col] = sums[i][j];
        }
}

__global__ void __launch_bounds__(THREADS)
    interleaved_kernel(Packed a, Packed b, float *c, size_t m, size_t n,
                       size_t k)
{
    Corner tile = find_tile(n, HEIGHT, WIDTH);
    unsigned x = threadIdx.x % ACROSS, y = threadIdx.x / ACROSS;
    float sums[THREAD_TILE][THREAD_TILE] = {};
    a.data += tile.top, b.data += tile.left;
    for (size_t done = 0; done < k; done += DEPTH) {
        __shared__ __align__(16) float a_tile[DEPTH][HEIGHT];
        __shared__ __align__(16) float b_tile[DEPTH][WIDTH];
        copy_tile<HEIGHT>(a_tile, a);
        copy_tile<WIDTH>(b_tile, b);
        a.data += DEPTH * a.pitch, b.data += DEPTH * b.pitch;
        __syncthreads();
        #pragma unroll
        for (int p = 0; p < DEPTH; p++) {
            float a_column[THREAD_TILE], b_row[THREAD_TILE];
            read_vectors(a_column, &a_tile[p][4 * y], 4 * DOWN);
            read_vectors(b_row, &b_tile[p][4 * x], 4 * ACROSS);
            add_outer_product<THREAD_TILE>(sums, a_column, b_row);
        }
        __syncthreads();
    }
    #pragma unroll
    for (int i = 0; i < THREAD_TILE; i++)
        #pragma unroll
        for (int j = 0; j < THREAD_TILE; j++) {
            size_t row = tile.top + interleaved(i, y, DOWN);
            size_t col = tile.left + interleaved(j, x, ACROSS);
            if (row < m && col < n)
                c[row * n + col] = sums[i][j];
        }
}

__global__ void __launch_bounds__(THREADS)
    buffered_kernel(Packed a, Packed b, float *c, size_t m, size_t n, size_t k)
{
    Corner tile = find_tile(n, HEIGHT, WIDTH);
    unsigned x = threadIdx.x % ACROSS, y = threadIdx.x / ACROSS;
    float sums[THREAD_TILE][THREAD_TILE] = {};
    a.data += tile.top, b.data += tile.left;
    __shared__ __align__(16) float a_tiles[2][DEPTH][HEIGHT];
    __shared__ __align__(16) float b_tiles[2][DEPTH][WIDTH];
    int spare = 0;
    if (k > 0) {
        start_copy<HEIGHT>(a_tiles[spare], a);
        start_copy<WIDTH>(b_tiles[spare], b);
        __pipeline_commit();
    }
    for (size_t done = 0; done < k; done += DEPTH) {
        __pipeline_wait_prior(0);
        __syncthreads();
        const float(*a_tile)[HEIGHT] = a_tiles[spare];
        const float(*b_tile)[WIDTH] = b_tiles[spare];
        spare = 1 - spare;
        a.data += DEPTH * a.pitch, b.data += DEPTH * b.pitch;
        if (done + DEPTH < k) {
            start_copy<HEIGHT>(a_tiles[spare], a);
            start_copy<WIDTH>(b_tiles[spare], b);
            __pipeline_commit();
        }
        #pragma unroll
        for (int p = 0; p < DEPTH; p++) {
            float a_column[THREAD_TILE], b_row[THREAD_TILE];
            read_vectors(a_column, &a_tile[p][4 * y], 4 * DOWN);
            read_vectors(b_row, &b_tile[p][4 * x], 4 * ACROSS);
            add_outer_product<THREAD_TILE>(sums, a_column, b_row);
        }
    }
    #pragma unroll
    for (int i = 0; i < THREAD_TILE; i++)
        #pragma unroll
        for (int j = 0; j < THREAD_TILE; j++) {
            size_t row = tile.top + interleaved(i, y, DOWN);
            size_t col = tile.left + interleaved(j, x, ACROSS);
            if (row < m && col < n)
                c[row * n + col] = sums[i][j];
        }
}

// A step has one kind of kernel, or else is a whole routine.
typedef struct {
    const char *name;
    void (*plain)(const float *, const float *, float *, size_t, size_t,
                  size_t);
    void (*packed)(Packed, Packed, float *, size_t, size_t, size_t);
} Step;

static const Step STEPS[] = {
    {"naive", naive_kernel, NULL},
    {"tiled", tiled_kernel, NULL},
    {"registers", registers_kernel, NULL},
    {"packed", NULL, packed_kernel},
    {"interleaved", NULL, interleaved_kernel},
    {"buffered", NULL, buffered_kernel},
    {"large", NULL, NULL},
    {"sgemm", NULL, NULL},
};

static void run_step(Step step, const float *d_a, const float *d_b, float *d_c,
                     size_t m, size_t n, size_t k, float *d_scratch)
{
    unsigned tiles = count_tiles(m, n, HEIGHT, WIDTH);
    if (strcmp(step.name, "sgemm") == 0) {
        CUDA_CHECK(sgemm(m, n, k, 1, d_a, d_b, 0, d_c, d_scratch, 0));
    } else if (tiles == 0) {
        return;
    } else if (step.packed) {
        Packed a, b;
        CUDA_CHECK(pack(d_a, d_b, m, n, k, d_scratch, 0, &a, &b));
        step.packed<<<tiles, THREADS>>>(a, b, d_c, m, n, k);
    } else if (step.plain == registers_kernel) {
        step.plain<<<tiles, THREADS>>>(d_a, d_b, d_c, m, n, k);
    } else if (step.plain) {
        tiles = count_tiles(m, n, 32, 32);
        step.plain<<<tiles, dim3(32, 32)>>>(d_a, d_b, d_c, m, n, k);
    } else {
        CUDA_CHECK(multiply_packed(m, n, k, 1, d_a, d_b, 0, d_c, d_scratch, 0));
    }
    CUDA_CHECK(cudaGetLastError());
}

#endif
