// Chapter 19: the softmax of each row of a matrix in device memory.
#include "softmax.h"

#include <cooperative_groups.h>
#include <float.h>
#include <limits.h>
#include <math.h>

typedef struct {
    float max, sum; // sum is of exp(x - max)
} MaxSum;

static __device__ MaxSum merge(MaxSum a, MaxSum b)
{
    float max = fmaxf(a.max, b.max);
    return {max, a.sum * __expf(a.max - max) + b.sum * __expf(b.max - max)};
}

static __device__ MaxSum merge_warp(MaxSum mine, int lanes = 32)
{
    float max = mine.max;
    for (int gap = lanes / 2; gap > 0; gap /= 2)
        max = fmaxf(max, __shfl_xor_sync(~0u, max, gap));
    float sum = mine.sum * __expf(mine.max - max);
    for (int gap = lanes / 2; gap > 0; gap /= 2)
        sum += __shfl_xor_sync(~0u, sum, gap);
    return {max, sum};
}

static __device__ MaxSum merge_block(MaxSum mine)
{
    __shared__ MaxSum of_warp[32];
    unsigned lane = threadIdx.x % 32;
    mine = merge_warp(mine);
    if (lane == 0)
        of_warp[threadIdx.x / 32] = mine;
    __syncthreads();
    mine = {-FLT_MAX, 0};
    if (lane < blockDim.x / 32)
        mine = of_warp[lane];
    return merge_warp(mine);
}

const int HELD = 16; // scores, by each thread

template <int N = HELD>
__device__ void load_piece(float x[N], const float *in, int left,
                           int threads = blockDim.x)
{
    #pragma unroll
    for (int j = 0; j < N; j++) {
        int i = j * threads + threadIdx.x;
        x[j] = i < left ? in[i] : -INFINITY;
    }
}

template <int N = HELD>
__device__ MaxSum max_sum_of(const float x[N])
{
    MaxSum mine = {-FLT_MAX, 0};
    #pragma unroll
    for (int j = 0; j < N; j++)
        mine.max = fmaxf(mine.max, x[j]);
    #pragma unroll
    for (int j = 0; j < N; j++)
        mine.sum += __expf(x[j] - mine.max);
    return mine;
}

template <int N = HELD>
__device__ void store_piece(const float x[N], MaxSum row, float *out, int left,
                            int threads = blockDim.x)
{
    float share = 1 / row.sum;
    #pragma unroll
    for (int j = 0; j < N; j++) {
        int i = j * threads + threadIdx.x;
        if (i < left)
            out[i] = __expf(x[j] - row.max) * share;
    }
}

static __device__ MaxSum read_row(float x[HELD], const float *in, int cols)
{
    int piece = HELD * blockDim.x, first = (cols - 1) / piece * piece;
    MaxSum mine = {-FLT_MAX, 0};
    do {
        load_piece(x, in + first, cols - first);
        mine = merge(mine, max_sum_of(x));
        first -= piece;
    } while (first >= 0);
    return merge_block(mine);
}

static __device__ void write_row(float x[HELD], MaxSum row, const float *in,
                                 float *out, int cols)
{
    int piece = HELD * blockDim.x;
    store_piece(x, row, out, cols);
    for (int first = piece; first < cols; first += piece) {
        load_piece(x, in + first, cols - first);
        store_piece(x, row, out + first, cols - first);
    }
}

static __global__ void __launch_bounds__(1024)
    softmax_kernel(const float *in, float *out, size_t cols)
{
    in += blockIdx.x * cols;
    out += blockIdx.x * cols;
    float x[HELD];
    MaxSum row = read_row(x, in, cols);
    write_row(x, row, in, out, cols);
}

static cudaError_t softmax_by_blocks(const float *d_in, float *d_out,
                                     size_t rows, int cols, cudaStream_t stream)
{
    unsigned warps = (cols - 1) / (32 * HELD) + 1;
    unsigned threads = 32 * (warps < 32 ? warps : 32);
    softmax_kernel<<<rows, threads, 0, stream>>>(d_in, d_out, cols);
    return cudaGetLastError();
}

template <int LANES, int N>
static __global__ void short_rows_kernel(const float *in, float *out,
                                         size_t rows, int cols)
{
    size_t row = (size_t)blockIdx.x * blockDim.y + threadIdx.y;
    int left = row < rows ? cols : 0;
    float x[N];
    load_piece<N>(x, in + row * left, left, LANES);
    MaxSum all = merge_warp(max_sum_of<N>(x), LANES);
    store_piece<N>(x, all, out + row * left, left, LANES);
}

const int SHORT_ROW = 1024; // the most that we give to one warp

template <int ROOM = 2>
static cudaError_t softmax_by_lanes(const float *d_in, float *d_out,
                                    size_t rows, int cols, cudaStream_t stream)
{
    if constexpr (ROOM < SHORT_ROW)
        if (cols > ROOM)
            return softmax_by_lanes<2 * ROOM>(d_in, d_out, rows, cols, stream);
    const int N = ROOM <= 8 ? 2 : (ROOM <= 128 ? 4 : ROOM / 32);
    dim3 block(ROOM / N, 256 / (ROOM / N));
    short_rows_kernel<ROOM / N, N>
        <<<(rows - 1) / block.y + 1, block, 0, stream>>>(d_in, d_out, rows,
                                                         cols);
    return cudaGetLastError();
}

static __global__ void __launch_bounds__(1024)
    long_rows_kernel(const float *in, float *out, size_t cols)
{
    in += blockIdx.x * cols;
    out += blockIdx.x * cols;
    int slice = cols / gridDim.y, first = blockIdx.y * slice;
    int length = blockIdx.y + 1 < gridDim.y ? slice : cols - first;
    float x[HELD];
    MaxSum row = read_row(x, in + first, length);
    if (threadIdx.x == 0)
        *(MaxSum *)&out[first] = row;
    cooperative_groups::this_grid().sync();
    MaxSum other = {-FLT_MAX, 0};
    if (threadIdx.x < gridDim.y)
        other = *(MaxSum *)&out[(size_t)threadIdx.x * slice];
    row = merge_block(other);
    cooperative_groups::this_grid().sync();
    write_row(x, row, in + first, out + first, length);
}

cudaError_t softmax(const float *d_in, float *d_out, size_t rows, size_t cols,
                    cudaStream_t stream)
{
    if (rows == 0 || cols == 0)
        return cudaSuccess;
    if (!d_in || !d_out || rows > INT_MAX || cols > 1 << 30)
        return cudaErrorInvalidValue;
    if (cudaPeekAtLastError() != cudaSuccess)
        return cudaPeekAtLastError();
    if (cols <= SHORT_ROW)
        return softmax_by_lanes(d_in, d_out, rows, cols, stream);
    int device = 0, sms = 0;
    cudaError_t status = cudaGetDevice(&device);
    if (status == cudaSuccess)
        status = cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount,
                                        device);
    if (status != cudaSuccess)
        return status;
    if (cols <= 2 * HELD * 1024 || 2 * rows > (size_t)sms)
        return softmax_by_blocks(d_in, d_out, rows, cols, stream);
    size_t most = cols / 4096, slices = sms / rows < most ? sms / rows : most;
    void *arguments[] = {&d_in, &d_out, &cols};
    return cudaLaunchCooperativeKernel((void *)long_rows_kernel,
                                       dim3(rows, slices), dim3(1024),
                                       arguments, 0, stream);
}
