// Chapter 17, solution: share each tile among several blocks.
#include "../sgemm.cu"

__global__ void part_kernel(const float *a, const float *b, float *partials,
                            size_t m, size_t n, size_t k)
{
    Corner tile = find_tile(n, 32, 32);
    unsigned x = threadIdx.x, y = threadIdx.y;
    size_t row = tile.top + y, col = tile.left + x;
    float sum = 0;
    for (size_t done = 32 * blockIdx.y; done < k; done += 32 * gridDim.y) {
        __shared__ float a_tile[32][32], b_tile[32][32];
        a_tile[y][x] = element(a, m, k, row, done + x);
        b_tile[y][x] = element(b, k, n, done + y, col);
        __syncthreads();
        for (int p = 0; p < 32; p++)
            sum += a_tile[y][p] * b_tile[p][x];
        __syncthreads();
    }
    if (row < m && col < n)
        partials[(blockIdx.y * m + row) * n + col] = sum;
}

__global__ void total_kernel(const float *partials, float *c, size_t count,
                             unsigned parts)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count)
        return;
    float sum = 0;
    for (unsigned part = 0; part < parts; part++)
        sum += partials[part * count + i];
    c[i] = sum;
}

void multiply_split(const float *d_a, const float *d_b, float *d_c, size_t m,
                    size_t n, size_t k, unsigned parts, float *d_scratch)
{
    dim3 grid(count_tiles(m, n, 32, 32), parts);
    part_kernel<<<grid, dim3(32, 32)>>>(d_a, d_b, d_scratch, m, n, k);
    total_kernel<<<(m * n + 255) / 256, 256>>>(d_scratch, d_c, m * n, parts);
}
