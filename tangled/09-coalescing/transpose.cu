// Chapter 9: transpose a matrix, through padded tiles in shared memory.
#include <stdint.h>

#include "transpose.h"

const unsigned TILE = 64;      // a tile is TILE by TILE floats
const unsigned BLOCK_ROWS = 8; // a block is TILE by BLOCK_ROWS threads

static __global__ void transpose_kernel(const float *in, float *out,
                                        size_t rows, size_t cols)
{
    __shared__ float tile[TILE][TILE + 1];
    unsigned tiles_down = (rows + TILE - 1) / TILE;
    size_t top = (size_t)(blockIdx.x % tiles_down) * TILE;
    size_t left = (size_t)(blockIdx.x / tiles_down) * TILE;
    unsigned height = min(rows - top, (size_t)TILE);
    unsigned width = min(cols - left, (size_t)TILE);
    in += top * cols + left;
    out += left * rows + top;
    #pragma unroll
    for (unsigned pass = 0; pass < TILE; pass += BLOCK_ROWS) {
        unsigned x = threadIdx.x, y = threadIdx.y + pass;
        if (y < height && x < width)
            tile[y][x] = in[y * cols + x];
    }
    __syncthreads();
    #pragma unroll
    for (unsigned pass = 0; pass < TILE; pass += BLOCK_ROWS) {
        unsigned x = threadIdx.x, y = threadIdx.y + pass;
        if (y < width && x < height)
            out[y * rows + x] = tile[x][y];
    }
}

const unsigned AREA = TILE * TILE, SHARE = 8, THIN_THREADS = AREA / SHARE;

typedef struct {
    unsigned length, reciprocal;
} TileSide;

static TileSide tile_side(unsigned length) // at least 2
{
    return {length, UINT32_MAX / length + 1};
}

static __global__ void thin_kernel(const float *in, float *out, size_t rows,
                                   size_t cols, TileSide down, TileSide across,
                                   unsigned pitch)
{
    __shared__ float tile[AREA / 2 * 3]; // two columns are padded to three
    size_t top = rows < cols ? 0 : (size_t)blockIdx.x * down.length;
    size_t left = rows < cols ? (size_t)blockIdx.x * across.length : 0;
    unsigned height = min(rows - top, (size_t)down.length);
    unsigned width = min(cols - left, (size_t)across.length);
    in += top * cols + left;
    out += left * rows + top;
    float mine[SHARE];
    #pragma unroll
    for (unsigned pass = 0; pass < SHARE; pass++) {
        unsigned k = pass * THIN_THREADS + threadIdx.x;
        unsigned y = __umulhi(k, across.reciprocal), x = k - y * across.length;
        mine[pass] = y < height && x < width ? in[y * cols + x] : 0;
    }
    #pragma unroll
    for (unsigned pass = 0; pass < SHARE; pass++) {
        unsigned k = pass * THIN_THREADS + threadIdx.x;
        unsigned y = __umulhi(k, across.reciprocal), x = k - y * across.length;
        tile[y * pitch + x] = mine[pass];
    }
    __syncthreads();
    #pragma unroll
    for (unsigned pass = 0; pass < SHARE; pass++) {
        unsigned k = pass * THIN_THREADS + threadIdx.x;
        unsigned x = __umulhi(k, down.reciprocal), y = k - x * down.length;
        if (y < height && x < width)
            out[x * rows + y] = tile[y * pitch + x];
    }
}

extern "C" cudaError_t transpose(const float *d_in, float *d_out, size_t rows,
                                 size_t cols, cudaStream_t stream)
{
    if (rows == 0 || cols == 0)
        return cudaSuccess;
    size_t down = (rows - 1) / TILE + 1, across = (cols - 1) / TILE + 1;
    if (down > INT32_MAX / across)
        return cudaErrorInvalidValue;
    uintptr_t from = (uintptr_t)d_in, to = (uintptr_t)d_out;
    if ((from < to ? to - from : from - to) < rows * cols * sizeof(float))
        return cudaErrorInvalidValue;
    if (rows == 1 || cols == 1)
        return cudaMemcpyAsync(d_out, d_in, rows * cols * sizeof(float),
                               cudaMemcpyDeviceToDevice, stream);
    if (rows < TILE || cols < TILE) {
        unsigned height = rows < cols ? rows : AREA / cols / 32 * 32;
        unsigned width = rows < cols ? AREA / rows / 32 * 32 : cols;
        unsigned pitch = height < 32 ? width + 32 / height : width | 1;
        size_t tiles = ((rows - 1) / height + 1) * ((cols - 1) / width + 1);
        TileSide tall = tile_side(height), wide = tile_side(width);
        thin_kernel<<<tiles, THIN_THREADS, 0, stream>>>(d_in, d_out, rows, cols,
                                                        tall, wide, pitch);
    } else {
        transpose_kernel<<<down * across, dim3(TILE, BLOCK_ROWS), 0, stream>>>(
            d_in, d_out, rows, cols);
    }
    return cudaGetLastError();
}
