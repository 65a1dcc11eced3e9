/* CUDA arrays, which here are device memory with no gap between rows. */
#include <stdlib.h>

#include "device/texture.h"
#include "host/host.h"

enum { MAX_ARRAY_WIDTH = 131072, MAX_ARRAY_HEIGHT = 65536 };

static cudaArray_t *arrays;
static size_t array_count;

struct cudaChannelFormatDesc
cudaCreateChannelDesc(int x, int y, int z, int w,
                      enum cudaChannelFormatKind kind)
{
    return (struct cudaChannelFormatDesc){x, y, z, w, kind};
}

cudaError_t sim_check_format(const void *site,
                             struct cudaChannelFormatDesc format)
{
    int bits = format.x;
    bool is_integer = format.f == cudaChannelFormatKindSigned ||
                      format.f == cudaChannelFormatKindUnsigned;
    bool has_width = bits == 32 || bits == 16 || (bits == 8 && is_integer);
    bool has_count = (format.y == 0 || format.y == bits) &&
                     format.z == format.w &&
                     (format.z == 0 || format.z == format.y);
    if ((is_integer || format.f == cudaChannelFormatKindFloat) && has_width &&
        has_count)
        return cudaSuccess;
    return sim_refuse(site, cudaErrorInvalidChannelDescriptor,
                      "a texture's elements need 1, 2 or 4 equal channels: "
                      "integers of 8, 16 or 32 bits, or floats of 16 or 32");
}

static cudaArray_t *find_array(cudaArray_const_t array)
{
    for (size_t i = 0; i < array_count; i++)
        if (arrays[i] == array)
            return &arrays[i];
    return NULL;
}

cudaError_t sim_check_array(const void *site, cudaArray_const_t array)
{
    if (find_array(array))
        return cudaSuccess;
    return sim_refuse(
        site, cudaErrorInvalidResourceHandle,
        "this array did not come from cudaMallocArray, or has been freed");
}

cudaError_t cudaMallocArray(cudaArray_t *array,
                            const struct cudaChannelFormatDesc *format,
                            size_t width, size_t height, unsigned flags)
{
    ONE_HOST_THREAD_AT_A_TIME;
    if (!array || !format)
        return sim_refuse(CALLER, cudaErrorInvalidValue, "a pointer is null");
    cudaError_t error = sim_check_format(CALLER, *format);
    if (error)
        return error;
    if (width == 0 || width > MAX_ARRAY_WIDTH || height > MAX_ARRAY_HEIGHT)
        return sim_refuse(
            CALLER, cudaErrorInvalidValue,
            "an array of %zu x %zu is empty, or over the limit of %d x %d",
            width, height, MAX_ARRAY_WIDTH, MAX_ARRAY_HEIGHT);
    if (flags & ~(cudaArraySurfaceLoadStore | cudaArrayTextureGather))
        return sim_refuse(CALLER, cudaErrorInvalidValue,
                          "0x%x is not among cudaMallocArray's flags", flags);
    struct cudaArray image = {NULL, *format, width, height ? height : 1,
                              width * texel_size(*format)};
    error = sim_allocate(CALLER, &image.texels, image.pitch * image.height);
    if (error)
        return error;
    *array = sim_grow(NULL, sizeof image);
    **array = image;
    arrays = sim_grow(arrays, (array_count + 1) * sizeof(cudaArray_t));
    arrays[array_count++] = *array;
    return cudaSuccess;
}

cudaError_t cudaFreeArray(cudaArray_t array)
{
    ONE_HOST_THREAD_AT_A_TIME;
    if (!array)
        return sim_context_error();
    cudaError_t error = sim_check_array(CALLER, array);
    if (error)
        return error;
    cudaArray_t *entry = find_array(array);
    *entry = arrays[--array_count];
    error = sim_release(CALLER, array->texels);
    free(array);
    return error;
}

cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *format,
                               cudaArray_const_t array)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = sim_check_array(CALLER, array);
    if (!error)
        *format = array->format;
    return error;
}

static char *corner(cudaArray_const_t array, size_t x_bytes, size_t y)
{
    return (char *)array->texels + y * array->pitch + x_bytes;
}

static cudaError_t check_rectangle(const void *site, cudaArray_const_t array,
                                   size_t x_bytes, size_t y, size_t width,
                                   size_t height)
{
    cudaError_t error = sim_check_array(site, array);
    if (error || (x_bytes <= array->pitch && width <= array->pitch - x_bytes &&
                  y <= array->height && height <= array->height - y))
        return error;
    return sim_refuse(site, cudaErrorInvalidValue,
                      "%zu rows of %zu bytes, from byte %zu of row %zu, do not "
                      "fit in an array with %zu rows of %zu bytes",
                      height, width, x_bytes, y, array->height, array->pitch);
}

cudaError_t sim_find_in_array(char **start, size_t *pitch,
                              cudaArray_const_t array, size_t x_bytes, size_t y,
                              size_t width, size_t height)
{
    cudaError_t error =
        check_rectangle(CALLER, array, x_bytes, y, width, height);
    if (!error) {
        *start = corner(array, x_bytes, y);
        *pitch = array->pitch;
    }
    return error;
}

/* A run of bytes carries on from the end of one row to the next. */
static cudaError_t check_run(const void *site, cudaArray_const_t array,
                             size_t x_bytes, size_t y, size_t size)
{
    cudaError_t error = check_rectangle(site, array, x_bytes, y, 0, 1);
    if (error || size <= (array->height - y) * array->pitch - x_bytes)
        return error;
    return sim_refuse(site, cudaErrorInvalidValue,
                      "%zu bytes run past the end of the array", size);
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x_bytes, size_t y,
                              const void *from, size_t size,
                              enum cudaMemcpyKind kind)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = check_run(CALLER, to, x_bytes, y, size);
    return error ? error
                 : sim_copy_rows(CALLER, corner(to, x_bytes, y), size, from,
                                 size, size, 1, kind);
}

cudaError_t cudaMemcpyFromArray(void *to, cudaArray_const_t from,
                                size_t x_bytes, size_t y, size_t size,
                                enum cudaMemcpyKind kind)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = check_run(CALLER, from, x_bytes, y, size);
    return error ? error
                 : sim_copy_rows(CALLER, to, size, corner(from, x_bytes, y),
                                 size, size, 1, kind);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x_bytes, size_t y,
                                const void *from, size_t from_pitch,
                                size_t width, size_t height,
                                enum cudaMemcpyKind kind)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = check_rectangle(CALLER, to, x_bytes, y, width, height);
    return error ? error
                 : sim_copy_rows(CALLER, corner(to, x_bytes, y), to->pitch,
                                 from, from_pitch, width, height, kind);
}

cudaError_t cudaMemcpy2DFromArray(void *to, size_t to_pitch,
                                  cudaArray_const_t from, size_t x_bytes,
                                  size_t y, size_t width, size_t height,
                                  enum cudaMemcpyKind kind)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error =
        check_rectangle(CALLER, from, x_bytes, y, width, height);
    return error ? error
                 : sim_copy_rows(CALLER, to, to_pitch, corner(from, x_bytes, y),
                                 from->pitch, width, height, kind);
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t to_x_bytes,
                                     size_t to_y, cudaArray_const_t from,
                                     size_t from_x_bytes, size_t from_y,
                                     size_t width, size_t height,
                                     enum cudaMemcpyKind kind)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error =
        check_rectangle(CALLER, to, to_x_bytes, to_y, width, height);
    if (!error)
        error =
            check_rectangle(CALLER, from, from_x_bytes, from_y, width, height);
    return error ? error
                 : sim_copy_rows(CALLER, corner(to, to_x_bytes, to_y),
                                 to->pitch, corner(from, from_x_bytes, from_y),
                                 from->pitch, width, height, kind);
}
