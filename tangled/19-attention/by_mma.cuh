// Chapter 19: attention in tiles, with mma.sync. It needs sm_80.
#include <cuda_pipeline.h>

#include "tiles.cuh"

const int THREADS = 128;

template <int D, int M>
struct Tiles {
    static const int QUERIES = 64 * M, KEYS = D <= 64 ? 128 : 64;
    bf16 q[QUERIES][D + 8], k[KEYS][D + 8], v[KEYS][D + 8];
};
static_assert(sizeof(Tiles<MAX_HEAD_DIM, 1>) <= 99 * 1024, "too large");

// Each thread copies VECTOR numbers at a time.
template <int VECTOR, int ROWS, int PITCH>
__device__ void copy_vectors(bf16 (&tile)[ROWS][PITCH], const bf16 *matrix,
                             int first, Problem p)
{
    const int D = PITCH - 8, SPAN = D % 64 == 0 ? 64 : 32;
    const int ACROSS = SPAN / VECTOR, DOWN = THREADS / ACROSS;
    int left = threadIdx.x % ACROSS * VECTOR;
    #pragma unroll 16
    for (int i = 0; i < ROWS; i += DOWN) {
        int row = i + threadIdx.x / ACROSS;
        int at = min(first + row, p.seq_len - 1) * p.head_dim + left;
        const bf16 *from = &matrix[at];
        bf16 *to = &tile[row][left];
        #pragma unroll
        for (int c = 0; c < D; c += SPAN) {
            bool is_inside = left + c < p.head_dim;
            if constexpr (VECTOR == 1) // cp.async needs 4 bytes or more
                *(unsigned short *)&to[c] =
                    is_inside ? __ldg((const unsigned short *)&from[c]) : 0;
            else if (is_inside)
                __pipeline_memcpy_async(&to[c], &from[c], 2 * VECTOR);
        }
    }
}

template <bool ALIGNED, int ROWS, int PITCH>
__device__ void start_copy(bf16 (&tile)[ROWS][PITCH], const bf16 *matrix,
                           int first, Problem p)
{
    if constexpr (ALIGNED)
        copy_vectors<8>(tile, matrix, first, p);
    else if (rows_are_aligned(p, 4))
        copy_vectors<2>(tile, matrix, first, p);
    else
        copy_vectors<1>(tile, matrix, first, p);
    __pipeline_commit();
}

template <typename Vector, int ROWS, int PITCH>
__device__ void store_rows(bf16 *matrix, bf16 (*tile)[PITCH], int first,
                           Problem p)
{
    const unsigned D = PITCH - 8, VECTOR = sizeof(Vector) / 2;
    #pragma unroll 8
    for (unsigned i = 0; i < ROWS * D; i += 32 * VECTOR) {
        unsigned at = i + threadIdx.x % 32 * VECTOR;
        int row = at / D, col = at % D;
        if (first + row < p.seq_len && col < p.head_dim) {
            int to = (first + row) * p.head_dim + col;
            *(Vector *)&matrix[to] = *(Vector *)&tile[row][col];
        }
    }
}

template <int D, int M, bool ALIGNED>
static __global__ void __launch_bounds__(THREADS, 2)
    by_mma_kernel(Problem p, bool by_length)
{
    const int QUERIES = Tiles<D, M>::QUERIES, KEYS = Tiles<D, M>::KEYS;
    Tiles<D, M> *tiles = (Tiles<D, M> *)dynamic_shared;
    QueryTile tile = find_tile(blockIdx.x, QUERIES, by_length, p);
    size_t start = (size_t)tile.head * p.seq_len * p.head_dim;
    int lane = threadIdx.x % 32, top = threadIdx.x / 32 * 16 * M;
    int first_query = tile.first_query + top;
    start_copy<ALIGNED>(tiles->q, p.q + start, tile.first_query, p);
    start_copy<ALIGNED>(tiles->k, p.k + start, 0, p);
    bf16 *all_rows = (bf16 *)dynamic_shared;
    for (int row = threadIdx.x; row < QUERIES + 2 * KEYS; row += THREADS)
        for (int col = p.head_dim; col < D; col++)
            all_rows[row * (D + 8) + col] = __float2bfloat16(0);
    Accumulator<D> acc[M];
    for (int key = 0; key < tile.keys_seen; key += KEYS) {
        __pipeline_wait_prior(0);
        __syncthreads();
        start_copy<ALIGNED>(tiles->v, p.v + start, key, p);
        float s[M][KEYS / 8][4] = {};
        #pragma unroll
        for (int c = 0; c < D; c += 16) {
            unsigned a[M][4], b[4];
            #pragma unroll
            for (int m = 0; m < M; m++) {
                int row = top + 16 * m + lane % 16;
                load_matrices(a[m], &tiles->q[row][c + lane / 16 * 8]);
            }
            #pragma unroll
            for (int j = 0; j < KEYS; j += 16) {
                int row = j + lane / 16 * 8 + lane % 8;
                load_matrices(b, &tiles->k[row][c + lane / 8 % 2 * 8]);
                #pragma unroll
                for (int m = 0; m < M; m++) {
                    mma_16x8x16(s[m][j / 8], a[m], b);
                    mma_16x8x16(s[m][j / 8 + 1], a[m], b + 2);
                }
            }
        }
        __pipeline_wait_prior(0);
        __syncthreads();
        if (key + KEYS < tile.keys_seen)
            start_copy<ALIGNED>(tiles->k, p.k + start, key + KEYS, p);
        unsigned weights[M][KEYS / 16][4];
        #pragma unroll
        for (int m = 0; m < M; m++)
            mask(s[m], first_query + 16 * m, key, p);
        #pragma unroll
        for (int m = 0; m < M; m++) {
            online_softmax(s[m], &acc[m], p.scale);
            bool rose = acc[m].rescale[0] != 1 || acc[m].rescale[1] != 1;
            if (D != 128 || __any_sync(~0u, rose))
                rescale_output(&acc[m]);
            round_weights(weights[m], s[m]);
        }
        #pragma unroll
        for (int j = 0; j < KEYS; j += 16)
            #pragma unroll
            for (int c = 0; c < D; c += 16) {
                unsigned b[4];
                int row = j + lane % 16, col = c + lane / 16 * 8;
                load_matrices_transposed(b, &tiles->v[row][col]);
                #pragma unroll
                for (int m = 0; m < M; m++) {
                    const unsigned *a = weights[m][j / 16];
                    mma_16x8x16(acc[m].out[c / 8], a, b);
                    mma_16x8x16(acc[m].out[c / 8 + 1], a, b + 2);
                }
            }
    }
    #pragma unroll
    for (int m = 0; m < M; m++) {
        normalise(&acc[m]);
        #pragma unroll
        for (int i = 0; i < D / 4; i++) {
            int row = top + 16 * m + row_in_fragment(i % 2);
            *(unsigned *)&tiles->q[row][i / 2 * 8 + column_in_fragment()] =
                round_pair(&acc[m].out[i / 2][i % 2 * 2]);
        }
    }
    __syncwarp();
    if (ALIGNED)
        store_rows<uint4, 16 * M>(p.out + start, &tiles->q[top], first_query,
                                  p);
    else
        store_rows<bf16, 16 * M>(p.out + start, &tiles->q[top], first_query, p);
}

template <int D, int M, bool ALIGNED = true>
static cudaError_t launch_mma(Problem p, int sms, cudaStream_t stream)
{
    void (*kernel)(Problem, bool) = by_mma_kernel<D, M, ALIGNED>;
    const int bytes = sizeof(Tiles<D, M>);
    cudaError_t status = cudaFuncSetAttribute(
        kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
    if (status != cudaSuccess)
        return status;
    int tiles = p.heads * tiles_in(p.seq_len, Tiles<D, M>::QUERIES);
    kernel<<<tiles, THREADS, bytes, stream>>>(p, wants_sorting(p, sms));
    return cudaGetLastError();
}

template <int D>
static cudaError_t attend_by_mma(Problem p, int sms, cudaStream_t stream)
{
    // Misaligned rows are rare, so we compile fewer kernels for them.
    const int WIDER = D <= 64 ? 64 : (D <= 128 ? 128 : 256);
    if (!rows_are_aligned(p, 16))
        return launch_mma<WIDER, 1, false>(p, sms, stream);
    if constexpr (D <= 128)
        if (!wants_small_tiles(p, sms))
            return launch_mma<D, 2>(p, sms, stream);
    return launch_mma<D, 1>(p, sms, stream);
}
