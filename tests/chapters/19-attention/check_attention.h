// Chapter 19: compare a way of doing attention with the CPU's.
#include "../common/arrays.h"

#include "../../../tangled/19-attention/by_warps.cuh"

static void attend(const float *query, const float *keys, const float *values,
                   int seen, int dim, double *out)
{
    double *score = (double *)calloc(seen, sizeof *score);
    double max = -INFINITY, sum = 0;
    for (int j = 0; j < seen; j++) {
        for (int c = 0; c < dim; c++)
            score[j] += (double)query[c] * keys[j * dim + c] / sqrt(dim);
        max = fmax(max, score[j]);
    }
    for (int j = 0; j < seen; j++)
        sum += exp(score[j] - max);
    for (int j = 0; j < seen; j++) {
        double weight = exp(score[j] - max) / sum;
        for (int c = 0; c < dim; c++)
            out[c] += weight * values[j * dim + c];
    }
    free(score);
}

// Rounds x in place too. The copy begins `offset` elements into its allocation.
static bf16 *upload_rounded(float *x, size_t n, int offset)
{
    size_t bytes = n * sizeof(bf16);
    bf16 *h_x = (bf16 *)malloc(bytes), *d_x;
    for (size_t i = 0; i < n; i++) {
        h_x[i] = __float2bfloat16(x[i]);
        x[i] = __bfloat162float(h_x[i]);
    }
    ASSERT_CUDA(cudaMalloc(&d_x, bytes + offset * sizeof *d_x));
    ASSERT_CUDA(cudaMemcpy(d_x + offset, h_x, bytes, cudaMemcpyHostToDevice));
    free(h_x);
    return d_x + offset;
}

typedef cudaError_t (*Attention)(Problem p, cudaStream_t stream);

static void check_attention(Attention run, int heads, int seq_len, int head_dim,
                            bool causal, int offset = 0)
{
    TRYING("%d x %d x %d%s", heads, seq_len, head_dim,
           causal ? ", causal" : "");
    size_t n = (size_t)heads * seq_len * head_dim;
    float *q = random_floats(n, 1), *k = random_floats(n, 2);
    float *v = random_floats(n, 3), *poison = poisoned_floats(n);
    for (size_t i = 0; i < n; i++) {
        size_t kind = i / seq_len / head_dim % 3;
        if (kind == 2)
            q[i] += 4, k[i] -= 4;
        else
            q[i] *= kind == 0 ? 8 : 400;
    }
    bf16 *d_q = upload_rounded(q, n, 0);
    bf16 *d_k = upload_rounded(k, n, offset);
    bf16 *d_v = upload_rounded(v, n, 0);
    bf16 *d_out = upload_rounded(poison, n, offset);
    Problem p = {d_q, d_k, d_v, d_out, heads, seq_len,
                 head_dim, causal, scale_for(head_dim)};
    ASSERT_CUDA(run(p, 0));
    bf16 *out = (bf16 *)poison;
    ASSERT_CUDA(
        cudaMemcpy(out, d_out, n * sizeof *out, cudaMemcpyDeviceToHost));
    for (size_t row = 0; row < (size_t)heads * seq_len; row++) {
        size_t position = row % seq_len, start = (row - position) * head_dim;
        double expected[MAX_HEAD_DIM] = {};
        attend(q + row * head_dim, k + start, v + start,
               causal ? position + 1 : seq_len, head_dim, expected);
        for (int c = 0; c < head_dim; c++) {
            float got = __bfloat162float(out[row * head_dim + c]);
            if (!(fabs(got - expected[c]) <= 1.0 / 128))
                ck_abort_msg("row %zu has %g in column %d, not %g", row, got, c,
                             expected[c]);
        }
    }
    cudaFree(d_q), cudaFree(d_k - offset);
    cudaFree(d_v), cudaFree(d_out - offset);
    free(q), free(k), free(v), free(poison);
}
