// Chapter 17: pack two large matrices, and multiply them in tiles.
#ifndef PACKED_CUH
#define PACKED_CUH

#include <cuda_pipeline.h>
#include <stdint.h>

const int THREAD_TILE = 8, DEPTH = 16;
const int DOWN = 16, ACROSS = 8, THREADS = DOWN * ACROSS;
const int HEIGHT = DOWN * THREAD_TILE, WIDTH = ACROSS * THREAD_TILE;

typedef struct {
    size_t top, left;
} Corner;

static unsigned count_tiles(size_t rows, size_t cols, int height, int width)
{
    return (rows + height - 1) / height * ((cols + width - 1) / width);
}

static __device__ Corner find_tile(size_t cols, int height, int width)
{
    unsigned across = (cols + width - 1) / width;
    size_t tiles_above = blockIdx.x / across, tiles_left = blockIdx.x % across;
    return {tiles_above * height, tiles_left * width};
}

static __device__ float element(const float *matrix, size_t rows, size_t cols,
                                size_t row, size_t col)
{
    return row < rows && col < cols ? matrix[row * cols + col] : 0;
}

template <int ROWS, int COLS>
static __device__ void add_outer_product(float sums[][COLS],
                                         const float *column, const float *row)
{
    #pragma unroll
    for (int j = 0; j < COLS; j++)
        #pragma unroll
        for (int step = 0; step < ROWS; step++) {
            int i = j % 2 == 0 ? step : ROWS - 1 - step;
            sums[i][j] += column[i] * row[j];
        }
}

typedef struct {
    const float *data;
    size_t pitch;
} Packed;

static size_t round_up(size_t n, size_t step)
{
    return (n + step - 1) / step * step;
}

template <bool TRANSPOSE>
static __global__ void pack_kernel(const float *in, size_t rows, size_t cols,
                                   float *out, size_t pitch)
{
    __shared__ float square[32][33];
    Corner to = find_tile(pitch, 32, 32);
    unsigned x = threadIdx.x;
    #pragma unroll
    for (int i = 0; i < 32; i += 4) {
        unsigned y = i + threadIdx.y;
        if (TRANSPOSE)
            square[x][y] = element(in, rows, cols, to.left + y, to.top + x);
        else
            square[y][x] = element(in, rows, cols, to.top + y, to.left + x);
    }
    __syncthreads();
    for (unsigned y = threadIdx.y; y < 32; y += 4)
        out[(to.top + y) * pitch + to.left + x] = square[y][x];
}

static bool needs_packing(const float *d_b, size_t n, size_t k)
{
    return n % WIDTH != 0 || k % DEPTH != 0 || (uintptr_t)d_b % 16 != 0;
}

static cudaError_t pack(const float *d_a, const float *d_b, size_t m, size_t n,
                        size_t k, float *d_scratch, cudaStream_t stream,
                        Packed *a, Packed *b)
{
    *a = {d_scratch, round_up(m, HEIGHT)};
    *b = {d_b, round_up(n, WIDTH)};
    if (k == 0)
        return cudaSuccess;
    pack_kernel<true><<<count_tiles(k, a->pitch, 32, 32), dim3(32, 4), 0,
                        stream>>>(d_a, m, k, d_scratch, a->pitch);
    if (needs_packing(d_b, n, k)) {
        float *d_copy = d_scratch + round_up(k, 32) * a->pitch;
        pack_kernel<false><<<count_tiles(k, b->pitch, 32, 32), dim3(32, 4), 0,
                             stream>>>(d_b, k, n, d_copy, b->pitch);
        b->data = d_copy;
    }
    return cudaGetLastError();
}

template <int LENGTH>
static __device__ void start_copy(float tile[][LENGTH], Packed from)
{
    const int STRIDE = 4 * THREADS / DEPTH;
    unsigned p = 4 * threadIdx.x / STRIDE, first = 4 * threadIdx.x % STRIDE;
    const float *source = from.data + p * from.pitch + first;
    float *to = &tile[p][first];
    #pragma unroll
    for (int i = 0; i < LENGTH; i += STRIDE)
        __pipeline_memcpy_async(&to[i], &source[i], sizeof(float4));
}

template <int COUNT = THREAD_TILE>
static __device__ void read_vectors(float *part, const float *from, int gap)
{
    #pragma unroll
    for (int i = 0; i < COUNT; i += 4) {
        float4 vector = *(const float4 *)&from[i / 4 * gap];
        part[i] = vector.x, part[i + 1] = vector.y;
        part[i + 2] = vector.z, part[i + 3] = vector.w;
    }
}

// Where the i-th of a thread's floats lies, when so many threads share a row.
static __device__ unsigned interleaved(int i, unsigned thread, int threads)
{
    return i / 4 * 4 * threads + 4 * thread + i % 4;
}

static __global__ void __launch_bounds__(THREADS, 3)
    sgemm_kernel(Packed a, Packed b, float *c, size_t m, size_t n, size_t k,
                 float alpha, float beta)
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
    static_assert(DOWN <= 2 * DEPTH, "too few rows in b_tiles");
    float *line = b_tiles[y / DEPTH][y % DEPTH];
    __syncthreads();
    #pragma unroll
    for (int i = 0; i < THREAD_TILE; i++) {
        #pragma unroll
        for (int j = 0; j < THREAD_TILE; j++)
            line[interleaved(j, x, ACROSS)] = alpha * sums[i][j];
        __syncwarp();
        size_t row = tile.top + interleaved(i, y, DOWN);
        #pragma unroll
        for (int j = 0; j < WIDTH; j += ACROSS) {
            size_t col = tile.left + j + x, at = row * n + col;
            if (row < m && col < n)
                c[at] = line[j + x] + (beta == 0 ? 0 : beta * c[at]);
        }
        __syncwarp();
    }
}

static cudaError_t multiply_packed(size_t m, size_t n, size_t k, float alpha,
                                   const float *d_a, const float *d_b,
                                   float beta, float *d_c, float *d_scratch,
                                   cudaStream_t stream)
{
    Packed a, b;
    cudaError_t status = pack(d_a, d_b, m, n, k, d_scratch, stream, &a, &b);
    if (status != cudaSuccess)
        return status;
    unsigned tiles = count_tiles(m, n, HEIGHT, WIDTH);
    sgemm_kernel<<<tiles, THREADS, 0, stream>>>(a, b, d_c, m, n, k, alpha,
                                                beta);
    return cudaGetLastError();
}

#endif
