// Chapter 16: blur, sharpen, outline or emboss a PNG or a JPEG.
#include "../common/cuda_check.h"
#include "convolve.cu"
#include "read_picture.h"
#include "write_picture.h"

struct Filter {
    const char *name;
    float weights[25], divisor, offset;
};

// clang-format off
static const Filter FILTERS[] = {
    {"blur",    { 1,   4,   6,   4,  1,
                  4,  16,  24,  16,  4,
                  6,  24,  36,  24,  6,
                  4,  16,  24,  16,  4,
                  1,   4,   6,   4,  1}, 256, 0},
    {"sharpen", {-1,  -4,  -6,  -4, -1,
                 -4, -16, -24, -16, -4,
                 -6, -24, 348, -24, -6,
                 -4, -16, -24, -16, -4,
                 -1,  -4,  -6,  -4, -1}, 128, 0},
    {"edges",   {-1,  -4,  -6,  -4, -1,
                 -4, -16, -24, -16, -4,
                 -6, -24, 220, -24, -6,
                 -4, -16, -24, -16, -4,
                 -1,  -4,  -6,  -4, -1}, 32, 255},
    {"emboss",  {-1,  -1,   0,   0,  0,
                 -1,  -4,  -2,   0,  0,
                  0,  -2,   0,   2,  0,
                  0,   0,   2,   4,  1,
                  0,   0,   0,   1,  1}, 8, 128},
};
// clang-format on

__global__ void spread_kernel(Picture picture, int channel, float *plane,
                              int plane_width)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
    int nearest_x = min(max(x - RADIUS, 0), picture.width - 1);
    int nearest_y = min(max(y - RADIUS, 0), picture.height - 1);
    int pixel = nearest_y * picture.width + nearest_x;
    if (x < plane_width)
        plane[y * plane_width + x] =
            picture.bytes[pixel * picture.channels + channel];
}

__global__ void gather_kernel(Picture picture, int channel, const float *plane,
                              int plane_width, float offset)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
    if (x < picture.width) {
        float value = plane[(y + RADIUS) * plane_width + x + RADIUS] + offset;
        int pixel = y * picture.width + x;
        picture.bytes[pixel * picture.channels + channel] =
            (unsigned char)fminf(fmaxf(rintf(value), 0), 255);
    }
}

static void apply_filter(const Filter *filter, Picture *picture)
{
    float weights[25], *d_in, *d_out;
    for (int k = 0; k < 25; k++)
        weights[k] = filter->weights[k] / filter->divisor;
    int width = (picture->width + 2 * RADIUS + 3) / 4 * 4;
    int height = picture->height + 2 * RADIUS;
    size_t bytes = picture_bytes(picture);
    Picture on_device = *picture;
    CUDA_CHECK(cudaMalloc(&d_in, sizeof(float) * width * height));
    CUDA_CHECK(cudaMalloc(&d_out, sizeof(float) * width * height));
    CUDA_CHECK(cudaMalloc(&on_device.bytes, bytes));
    CUDA_CHECK(cudaMemcpy(on_device.bytes, picture->bytes, bytes,
                          cudaMemcpyHostToDevice));

    unsigned across = (width + 255) / 256;
    for (int channel = 0; channel < 3; channel++) {
        spread_kernel<<<dim3(across, height), 256>>>(on_device, channel, d_in,
                                                     width);
        CUDA_CHECK(convolve(d_in, d_out, width, height, weights, 0));
        gather_kernel<<<dim3(across, picture->height), 256>>>(
            on_device, channel, d_out, width, filter->offset);
        CUDA_CHECK(cudaGetLastError());
    }

    CUDA_CHECK(cudaMemcpy(picture->bytes, on_device.bytes, bytes,
                          cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(on_device.bytes));
    CUDA_CHECK(cudaFree(d_out));
    CUDA_CHECK(cudaFree(d_in));
}

static bool filter_file(const Filter *filter, const char *from, const char *to)
{
    Picture picture;
    bool ok = read_picture(from, &picture);
    if (ok) {
        apply_filter(filter, &picture);
        ok = write_picture(to, &picture);
    }
    if (ok)
        printf("wrote %s, %d x %d pixels\n", to, picture.width, picture.height);
    free_picture(picture);
    return ok;
}

int main(int argc, char **argv)
{
    for (const Filter &filter : FILTERS)
        if (argc == 4 && strcasecmp(argv[1], filter.name) == 0)
            return filter_file(&filter, argv[2], argv[3]) ? 0 : 1;
    if (argc == 4)
        complain(argv[1], "no such filter");
    fputs("usage: filter blur|sharpen|edges|emboss PICTURE NEW_PICTURE\n",
          stderr);
    return 2;
}
