// Chapter 19: the forward pass of attention, without the score matrix.
#include "attention.h"

#include "by_mma.cuh"
#ifdef WITH_PTX
#include "by_wgmma.cuh"
#endif

template <int D>
static cudaError_t attend_padded(Problem p, int sms, cudaStream_t stream)
{
#ifdef WITH_PTX
    if (rows_are_aligned(p, 16) && has_wgmma())
        return attend_on_hopper<D>(p, sms, stream);
#endif
    cudaFuncAttributes code;
    cudaError_t status = cudaFuncGetAttributes(&code, by_warps_kernel);
    if (status != cudaSuccess)
        return status;
    return code.ptxVersion >= 80 ? attend_by_mma<D>(p, sms, stream)
                                 : attend_by_warps(p, stream);
}

static cudaError_t attend_in_tiles(Problem p, int sms, cudaStream_t stream)
{
    return p.head_dim <= 32    ? attend_padded<32>(p, sms, stream)
           : p.head_dim <= 64  ? attend_padded<64>(p, sms, stream)
           : p.head_dim <= 96  ? attend_padded<96>(p, sms, stream)
           : p.head_dim <= 128 ? attend_padded<128>(p, sms, stream)
           : p.head_dim <= 192 ? attend_padded<192>(p, sms, stream)
                               : attend_padded<256>(p, sms, stream);
}

cudaError_t attention(const bf16 *d_q, const bf16 *d_k, const bf16 *d_v,
                      bf16 *d_out, size_t heads, size_t seq_len,
                      size_t head_dim, bool causal, cudaStream_t stream)
{
    if (heads == 0 || seq_len == 0 || head_dim == 0)
        return cudaSuccess;
    if (!d_q || !d_k || !d_v || !d_out || head_dim > MAX_HEAD_DIM)
        return cudaErrorInvalidValue;
    if (seq_len > 1 << 22 || heads > (1 << 30) / seq_len)
        return cudaErrorInvalidValue;
    if (cudaPeekAtLastError() != cudaSuccess)
        return cudaPeekAtLastError();
    int device = 0, sms = 0;
    cudaError_t status = cudaGetDevice(&device);
    if (status == cudaSuccess)
        status = cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount,
                                        device);
    if (status != cudaSuccess)
        return status;
    Problem p = {d_q, d_k, d_v, d_out, (int)heads, (int)seq_len,
                 (int)head_dim, causal, scale_for(head_dim)};
    return attend_in_tiles(p, sms, stream);
}
