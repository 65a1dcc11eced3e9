/* Pitched memory in three dimensions, which is two-dimensional slices one after
 * another: a part of cuda_runtime_api.h. */
#ifndef SIM_VOLUMES_H
#define SIM_VOLUMES_H

struct cudaExtent {
    size_t width, height, depth; /* the width is in bytes */
};

struct cudaPos {
    size_t x, y, z;
};

struct cudaPitchedPtr {
    void *ptr;
    size_t pitch, xsize, ysize;
};

struct cudaMemcpy3DParms {
    cudaArray_t srcArray;
    struct cudaPos srcPos;
    struct cudaPitchedPtr srcPtr;
    cudaArray_t dstArray;
    struct cudaPos dstPos;
    struct cudaPitchedPtr dstPtr;
    struct cudaExtent extent;
    enum cudaMemcpyKind kind;
};

SIM_INLINE struct cudaExtent make_cudaExtent(size_t width, size_t height,
                                             size_t depth)
{
    struct cudaExtent extent = {width, height, depth};
    return extent;
}

SIM_INLINE struct cudaPos make_cudaPos(size_t x, size_t y, size_t z)
{
    struct cudaPos position = {x, y, z};
    return position;
}

SIM_INLINE struct cudaPitchedPtr
make_cudaPitchedPtr(void *pointer, size_t pitch, size_t width, size_t height)
{
    struct cudaPitchedPtr volume = {pointer, pitch, width, height};
    return volume;
}

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *volume,
                         struct cudaExtent extent);
cudaError_t cudaMemset3D(struct cudaPitchedPtr volume, int byte,
                         struct cudaExtent extent);
cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr volume, int byte,
                              struct cudaExtent extent,
                              cudaStream_t stream SIM_DEFAULT(0));
cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *copy);
cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy,
                              cudaStream_t stream SIM_DEFAULT(0));

#endif
