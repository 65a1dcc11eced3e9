// Chapter 17: split-K, matrix-vector products, and tiles of several sizes.
#ifndef ANY_SHAPE_CUH
#define ANY_SHAPE_CUH

#include <math.h>

#include "packed.cuh"

namespace any_shape
{

typedef struct {
    const float *a, *b;
    float *c;
    int m, n, k;
    float alpha, beta;
    int share; // the steps in each part of k
} Gemm;

typedef struct {
    void (*kernel)(Gemm);
    unsigned tiles;
    dim3 threads;
    int parts, share;
} Plan;

static Plan make_plan(void (*kernel)(Gemm), unsigned tiles, dim3 threads, int k,
                      int parts, int step)
{
    parts = max(parts, 1);
    int share = round_up((k + parts - 1) / parts, step);
    parts = k == 0 ? 1 : (k - 1) / share + 1;
    return {kernel, tiles, threads, parts, share};
}

static __device__ void store_scaled(Gemm job, size_t at, float sum)
{
    job.c[at] = job.alpha * sum + (job.beta == 0 ? 0 : job.beta * job.c[at]);
}

template <int BATCH, bool IS_ONES>
static __device__ float add_slice(const float *vector, const float *line,
                                  int stride, int p, int end, int slices)
{
    float sum = 0;
    for (; p < end; p += BATCH * slices) {
        float x[BATCH], y[BATCH];
        #pragma unroll
        for (int i = 0; i < BATCH; i++) {
            int at = p + i * slices;
            x[i] = IS_ONES ? 1 : (at < end ? vector[at] : 0);
            y[i] = at < end ? line[(size_t)at * stride] : 0;
        }
        #pragma unroll
        for (int i = 0; i < BATCH; i++)
            sum += x[i] * y[i];
    }
    return sum;
}

static __device__ float join_slices(float sum, int slice, int slices, int apart)
{
    __shared__ float sums[1024];
    int me = threadIdx.y * blockDim.x + threadIdx.x;
    for (int half = slices / 2; half > 0; half /= 2) {
        if (slice >= half && slice < 2 * half)
            sums[me] = sum;
        __syncthreads();
        if (slice < half)
            sum += sums[me + half * apart];
    }
    return sum; // the total, in slice 0
}

template <int BATCH, bool IS_ONES>
static __global__ void __launch_bounds__(1024, 1) row_kernel(Gemm job)
{
    int first = blockIdx.y * job.share, end = min(first + job.share, job.k);
    job.c += (size_t)blockIdx.y * job.m * job.n;
    int col = blockIdx.x * blockDim.x + threadIdx.x, slice = threadIdx.y;
    float sum = 0;
    if (col < job.n)
        sum = add_slice<BATCH, IS_ONES>(job.a, job.b + col, job.n,
                                        first + slice, end, blockDim.y);
    sum = join_slices(sum, slice, blockDim.y, blockDim.x);
    if (slice == 0 && col < job.n)
        store_scaled(job, col, sum);
}

static __global__ void __launch_bounds__(1024, 1) column_kernel(Gemm job)
{
    int first = blockIdx.y * job.share, end = min(first + job.share, job.k);
    job.c += (size_t)blockIdx.y * job.m * job.n;
    int row = blockIdx.x * blockDim.y + threadIdx.y, slice = threadIdx.x;
    float sum = 0;
    if (row < job.m)
        sum = add_slice<8, false>(job.b, job.a + (size_t)row * job.k, 1,
                                  first + slice, end, blockDim.x);
    sum = join_slices(sum, slice, blockDim.x, 1);
    if (slice == 0 && row < job.m)
        store_scaled(job, row, sum);
}

// A power of two, no more than `most`, that leaves each about a batch.
static int count_slices(int k, int batch, int most)
{
    int slices = 1;
    while (2 * slices <= most && slices * batch < k)
        slices *= 2;
    return slices;
}

const int LONG_K = 4096;

static Plan plan_row(int n, int k, int sms)
{
    int wanted = 1024 * sms, most = k > LONG_K && n >= 64 ? 8 : 128;
    int slices = count_slices(k, 16, min(wanted / n, most));
    dim3 threads(max(512 / slices, 8), slices);
    unsigned tiles = count_tiles(1, n, 1, threads.x);
    int parts = k > LONG_K ? wanted / (threads.x * slices) / tiles : 1;
    return make_plan(row_kernel<16, false>, tiles, threads, k, parts,
                     16 * slices);
}

static Plan plan_column(int m, int k, int sms)
{
    int wanted = max(1024 * sms / m, 32); // a warp, at least, to coalesce
    int slices = count_slices(k, 8, min(wanted, 256));
    dim3 threads(slices, 256 / slices);
    unsigned tiles = count_tiles(m, 1, threads.y, 1);
    int parts = k > LONG_K ? wanted / slices : 1;
    return make_plan(column_kernel, tiles, threads, k, parts, 8 * slices);
}

static cudaError_t run_plan(Plan plan, Gemm job, float *d_partials,
                            cudaStream_t stream)
{
    Gemm part = job;
    part.share = plan.share;
    if (plan.parts > 1)
        part.c = d_partials, part.alpha = 1, part.beta = 0;
    plan.kernel<<<dim3(plan.tiles, plan.parts), plan.threads, 0, stream>>>(
        part);
    if (plan.parts > 1) {
        int count = job.m * job.n, slices = count_slices(plan.parts, 8, 32);
        Gemm total = {NULL, d_partials, job.c, 1, count, plan.parts,
                      job.alpha, job.beta, plan.parts};
        dim3 threads(max(256 / slices, 32), slices);
        unsigned tiles = count_tiles(1, count, 1, threads.x);
        row_kernel<8, true><<<tiles, threads, 0, stream>>>(total);
    }
    return cudaGetLastError();
}

typedef struct {
    const float *matrix;
    int rows, cols, top, left;
} Source;

// Each copy is of WIDE floats, and LANES threads share a row of the matrix.
template <int ROWS, int COLS, int THREADS, int WIDE, int LANES, bool TRANSPOSE,
          bool GUARD, int PITCH>
static __device__ void start_copies(float tile[][PITCH], Source in)
{
    const int APART = THREADS / LANES;
    static_assert(ROWS % APART == 0, "every thread must have a row");
    int row = threadIdx.x / LANES, col = threadIdx.x % LANES * WIDE;
    int rows_left = in.rows - in.top - row, cols_left = in.cols - in.left - col;
    const float *from =
        in.matrix + (size_t)(in.top + row) * in.cols + in.left + col;
    #pragma unroll
    for (int i = 0; i < ROWS; i += APART, from += (size_t)APART * in.cols)
        #pragma unroll
        for (int j = 0; j < COLS; j += LANES * WIDE) {
            float *to =
                TRANSPOSE ? &tile[col + j][row + i] : &tile[row + i][col + j];
            if (!GUARD || (i < rows_left && j < cols_left))
                __pipeline_memcpy_async(to, from + j, WIDE * sizeof(float));
            else if (WIDE == 4)
                *(float4 *)to = make_float4(0, 0, 0, 0);
            else
                *to = 0;
        }
}

template <int ROWS, int COLS, int THREADS, int WIDE, bool TRANSPOSE, int PITCH>
static __device__ void start_tile(float tile[][PITCH], Source in)
{
    const int MOST = TRANSPOSE || WIDE == 4 ? 8 : 32;
    const int LANES = COLS / WIDE < MOST ? COLS / WIDE : MOST;
    if (in.top + ROWS <= in.rows && in.left + COLS <= in.cols)
        start_copies<ROWS, COLS, THREADS, WIDE, LANES, TRANSPOSE, false>(tile,
                                                                         in);
    else
        start_copies<ROWS, COLS, THREADS, WIDE, LANES, TRANSPOSE, true>(tile,
                                                                        in);
}

template <int HEIGHT, int DEPTH, int THREADS>
static __device__ void start_a(float tile[][HEIGHT + 4], Gemm job, int top,
                               int left)
{
    Source in = {job.a, job.m, job.k, top, left};
    start_tile<HEIGHT, DEPTH, THREADS, 1, true>(tile, in);
}

template <int DEPTH, int WIDTH, int THREADS>
static __device__ void start_b(float tile[][WIDTH], Gemm job, int top, int left)
{
    Source in = {job.b, job.k, job.n, top, left};
    if ((uintptr_t)job.b % 16 == 0 && job.n % 4 == 0)
        start_tile<DEPTH, WIDTH, THREADS, 4, false>(tile, in);
    else
        start_tile<DEPTH, WIDTH, THREADS, 1, false>(tile, in);
}

template <int HEIGHT, int WIDTH, int DEPTH, int ROWS, int COLS, int STAGES>
static __global__ void __launch_bounds__(HEIGHT / ROWS * WIDTH / COLS, 4)
    direct_kernel(Gemm job)
{
    __shared__ __align__(16) float a_tiles[STAGES][DEPTH][HEIGHT + 4];
    __shared__ __align__(16) float b_tiles[STAGES][DEPTH][WIDTH];
    int first = blockIdx.y * job.share, end = min(first + job.share, job.k);
    job.c += (size_t)blockIdx.y * job.m * job.n;
    const int THREADS = HEIGHT / ROWS * WIDTH / COLS;
    const int ACROSS = WIDTH / COLS < 8 ? WIDTH / COLS : 8, DOWN = 32 / ACROSS;
    const int WARP_HEIGHT = DOWN * ROWS, WARP_WIDTH = ACROSS * COLS;
    Corner tile = find_tile(job.n, HEIGHT, WIDTH);
    int top = tile.top, left = tile.left;
    unsigned warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    unsigned warp_top = warp / (WIDTH / WARP_WIDTH) * WARP_HEIGHT;
    unsigned warp_left = warp % (WIDTH / WARP_WIDTH) * WARP_WIDTH;
    unsigned x = lane / 4 % (ACROSS / 2) * 2 + lane % 2;
    unsigned y = lane / 4 / (ACROSS / 2) * 2 + lane / 2 % 2;
    float sums[ROWS][COLS] = {};
    int k_tiles = (end - first + DEPTH - 1) / DEPTH;
    #pragma unroll 1
    for (int t = 1 - STAGES; t < k_tiles; t++) {
        __pipeline_wait_prior(STAGES - 2);
        __syncthreads();
        unsigned later = t + STAGES - 1;
        if ((int)later < k_tiles) {
            int done = first + later * DEPTH;
            start_a<HEIGHT, DEPTH, THREADS>(a_tiles[later % STAGES], job, top,
                                            done);
            start_b<DEPTH, WIDTH, THREADS>(b_tiles[later % STAGES], job, done,
                                           left);
        }
        __pipeline_commit();
        if (t >= 0) {
            unsigned stage = (unsigned)t % STAGES;
            #pragma unroll
            for (int p = 0; p < DEPTH; p++) {
                float a_column[ROWS], b_row[COLS];
                const float *a = &a_tiles[stage][p][warp_top];
                const float *b = &b_tiles[stage][p][warp_left];
                read_vectors<ROWS>(a_column, a + 4 * y, 4 * DOWN);
                read_vectors<COLS>(b_row, b + 4 * x, 4 * ACROSS);
                add_outer_product<ROWS>(sums, a_column, b_row);
            }
        }
    }
    top += warp_top, left += warp_left;
    if (job.beta == 0 && (uintptr_t)job.c % 16 == 0 && job.n % 4 == 0) {
        #pragma unroll
        for (int i = 0; i < ROWS; i++)
            #pragma unroll
            for (int j = 0; j < COLS; j += 4) {
                int row = top + interleaved(i, y, DOWN);
                int col = left + interleaved(j, x, ACROSS);
                const float *s = &sums[i][j], f = job.alpha;
                if (row < job.m && col < job.n)
                    *(float4 *)&job.c[(size_t)row * job.n + col] =
                        make_float4(f * s[0], f * s[1], f * s[2], f * s[3]);
            }
        return;
    }
    static_assert(THREADS * COLS <= STAGES * DEPTH * WIDTH, "too little room");
    float *line = (float *)b_tiles + (warp * DOWN + y) * WARP_WIDTH;
    __syncthreads();
    #pragma unroll
    for (int i = 0; i < ROWS; i++) {
        #pragma unroll
        for (int j = 0; j < COLS; j++)
            line[interleaved(j, x, ACROSS)] = job.alpha * sums[i][j];
        __syncwarp();
        int row = top + interleaved(i, y, DOWN);
        float *to = job.c + (size_t)row * job.n + left + x;
        #pragma unroll
        for (int j = 0; j < WARP_WIDTH; j += ACROSS)
            if (row < job.m && left + j + (int)x < job.n)
                to[j] = line[j + x] + (job.beta == 0 ? 0 : job.beta * to[j]);
        __syncwarp();
    }
}

typedef struct {
    int height, width, depth, threads;
    void (*kernel)(Gemm);
} Tiling;

template <int HEIGHT, int WIDTH, int DEPTH, int ROWS, int COLS, int STAGES>
static constexpr Tiling tiling()
{
    return {HEIGHT, WIDTH, DEPTH, HEIGHT / ROWS * WIDTH / COLS,
            direct_kernel<HEIGHT, WIDTH, DEPTH, ROWS, COLS, STAGES>};
}

static const Tiling TILINGS[] = {
    tiling<64, 128, 16, 8, 8, 3>(),
    tiling<128, 64, 16, 8, 8, 3>(),
    tiling<64, 64, 32, 4, 8, 2>(),
    tiling<32, 128, 16, 8, 4, 4>(),
    tiling<32, 64, 32, 4, 4, 3>(),
    tiling<64, 32, 32, 4, 4, 3>(),
    tiling<16, 128, 16, 4, 4, 4>(),
    tiling<128, 16, 32, 4, 4, 2>(),
    tiling<16, 32, 32, 4, 4, 4>(),
};

// In units of the time that an SM takes for one thread's FMA.
const double COPY = 36, LAUNCH = 800000;

static double estimate(Tiling tile, Plan plan, int m, int n, int sms)
{
    double blocks = ceil((double)plan.tiles * plan.parts / sms);
    blocks += 32.0 / tile.threads; // one more warp
    double step = tile.height * tile.width + COPY * (tile.height + tile.width);
    double adding = LAUNCH + 3 * COPY * plan.parts * m * n / sms;
    return blocks * plan.share * step + (plan.parts > 1 ? adding : 0);
}

const size_t MOST_PARTIALS = 1 << 23; // floats

static Plan plan_tiles(int m, int n, int k, int sms, Tiling *chosen)
{
    Plan best = {};
    double least = INFINITY;
    for (Tiling tile : TILINGS)
        for (int each = 0; each <= 4; each++) {
            unsigned tiles = count_tiles(m, n, tile.height, tile.width);
            int parts = max(each, (int)(each * sms / tiles));
            Plan plan = make_plan(tile.kernel, tiles, tile.threads, k, parts,
                                  tile.depth);
            double time = estimate(tile, plan, m, n, sms);
            bool fits = (double)plan.parts * m * n <= MOST_PARTIALS;
            if (time < least && (plan.parts == 1 || fits))
                best = plan, least = time, *chosen = tile;
        }
    return best;
}

static double estimate_packed(int m, int n, int k, const float *d_b, int sms)
{
    Tiling tile = {HEIGHT, WIDTH, DEPTH, THREADS, NULL};
    int steps = round_up(k, DEPTH) + DEPTH; // the epilogue is slower
    Plan plan = {NULL, count_tiles(m, n, HEIGHT, WIDTH), THREADS, 1, steps};
    double time = 0.9 * estimate(tile, plan, m, n, sms);
    time += LAUNCH + 3 * COPY * m * k / sms;
    if (needs_packing(d_b, n, k))
        time += LAUNCH + 3 * COPY * n * k / sms;
    return time;
}

static cudaError_t multiply(Gemm job, float *d_scratch, int sms,
                            cudaStream_t stream)
{
    int m = job.m, n = job.n, k = job.k;
    if (n == 1)
        return run_plan(plan_column(m, k, sms), job, d_scratch, stream);
    if (m == 1)
        return run_plan(plan_row(n, k, sms), job, d_scratch, stream);
    Tiling tile = {};
    Plan plan = plan_tiles(m, n, k, sms, &tile);
    if (estimate(tile, plan, m, n, sms) <= estimate_packed(m, n, k, job.b, sms))
        return run_plan(plan, job, d_scratch, stream);
    return multiply_packed(m, n, k, job.alpha, job.a, job.b, job.beta, job.c,
                           d_scratch, stream);
}

} // namespace any_shape

#endif
