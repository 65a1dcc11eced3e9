/* The runtime calls that fill memory, in one to three dimensions. */
#include "host/copy.h"

static cudaError_t fill_volume(struct request request,
                               struct cudaPitchedPtr volume, int byte,
                               struct cudaExtent box)
{
    cudaError_t error = sim_check_caller(request.site);
    if (error || is_empty(box))
        return error;
    if (box.width > volume.pitch && (box.height > 1 || box.depth > 1))
        return sim_refuse(request.site, cudaErrorInvalidValue,
                          "a row of %zu bytes is wider than its pitch",
                          box.width);
    if (box.height > volume.ysize)
        return sim_refuse(request.site, cudaErrorInvalidValue,
                          "%zu rows do not fit in a slice of %zu", box.height,
                          volume.ysize);
    return sim_fill_box(
        request,
        (struct layout){volume.ptr, volume.pitch, volume.pitch * volume.ysize},
        byte, box);
}

static cudaError_t fill_rows(struct request request, void *to, size_t pitch,
                             int byte, size_t width, size_t height)
{
    return fill_volume(request, make_cudaPitchedPtr(to, pitch, width, height),
                       byte, make_cudaExtent(width, height, 1));
}

cudaError_t cudaMemset(void *pointer, int byte, size_t size)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return fill_rows(BLOCKING(cudaMemcpyDefault), pointer, size, byte, size, 1);
}

cudaError_t cudaMemsetAsync(void *pointer, int byte, size_t size,
                            cudaStream_t stream)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return fill_rows(ASYNC(cudaMemcpyDefault), pointer, size, byte, size, 1);
}

cudaError_t cudaMemset2D(void *pointer, size_t pitch, int byte, size_t width,
                         size_t height)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return fill_rows(BLOCKING(cudaMemcpyDefault), pointer, pitch, byte, width,
                     height);
}

cudaError_t cudaMemset2DAsync(void *pointer, size_t pitch, int byte,
                              size_t width, size_t height, cudaStream_t stream)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return fill_rows(ASYNC(cudaMemcpyDefault), pointer, pitch, byte, width,
                     height);
}

cudaError_t cudaMemset3D(struct cudaPitchedPtr volume, int byte,
                         struct cudaExtent extent)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return fill_volume(BLOCKING(cudaMemcpyDefault), volume, byte, extent);
}

cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr volume, int byte,
                              struct cudaExtent extent, cudaStream_t stream)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return fill_volume(ASYNC(cudaMemcpyDefault), volume, byte, extent);
}
