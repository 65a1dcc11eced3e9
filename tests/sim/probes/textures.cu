// Arrays and texture objects, with bad formats, sizes and directions.
#include "probe.h"

static char host[4096], *device;
static cudaArray_t array, other;
static cudaChannelFormatDesc format;
static const cudaMemcpyKind UP = cudaMemcpyHostToDevice,
                            DOWN = cudaMemcpyDeviceToHost;

static void making_arrays(void)
{
    const int formats[][5] = {
        {8, 0, 0, 0, 0},  {8, 0, 0, 0, 2},     {16, 16, 0, 0, 2},
        {8, 8, 8, 0, 1},  {32, 32, 32, 32, 2}, {64, 0, 0, 0, 2},
        {8, 16, 0, 0, 1}, {0, 0, 0, 0, 1},     {32, 0, 0, 0, 3},
        {0, 32, 0, 0, 0}, {24, 0, 0, 0, 0}};
    for (const int *f : formats) {
        const cudaChannelFormatDesc tried = cudaCreateChannelDesc(
            f[0], f[1], f[2], f[3], (cudaChannelFormatKind)f[4]);
        ASK_AS(label("an array of %d, %d, %d, %d bits, kind %d", f[0], f[1],
                     f[2], f[3], f[4]),
               array, cudaMallocArray(&array, &tried, 4, 4));
    }
    ASK(array, cudaMallocArray(&array, &format, 0, 0));
    ASK(array, cudaMallocArray(&array, &format, 0, 4));
    ASK(array, cudaMallocArray(&array, &format, 131072, 0));
    ASK(array, cudaMallocArray(&array, &format, 131073, 0));
    ASK(array, cudaMallocArray(&array, &format, 131073, 1));
    ASK(array, cudaMallocArray(&array, &format, 1, 65537));
    ASK(array, cudaMallocArray(&array, NULL, 4, 4));
    TRY(cudaMallocArray(NULL, &format, 4, 4));
    const unsigned choices[] = {1, 2, 4, 8, 16, 0x1000};
    for (unsigned flags : choices)
        TRY_AS(label("cudaMallocArray, flags %u", flags),
               cudaMallocArray(&array, &format, 4, 4, flags));
    TRY(cudaMallocArray(&array, &format, 4, 0, cudaArrayTextureGather));
    cudaMallocArray(&array, &format, 16, 8);
    cudaMallocArray(&other, &format, 16, 0);
    cudaExtent extent;
    unsigned flags;
    ASK(extent.width, cudaArrayGetInfo(&format, &extent, &flags, array));
    SHOW(extent.height);
    SHOW(extent.depth);
    ASK(extent.height, cudaArrayGetInfo(NULL, &extent, NULL, other));
    TRY(cudaArrayGetInfo(NULL, &extent, NULL, NULL));
    TRY(cudaGetChannelDesc(NULL, array));
    cudaChannelFormatDesc found;
    TRY(cudaGetChannelDesc(&found, NULL));
}

static void copying_arrays(void)
{
    for (int number = 0; number <= 5; number++) {
        const cudaMemcpyKind kind = (cudaMemcpyKind)number;
        say("direction %d:", number);
        TRY(cudaMemcpy2DToArray(array, 0, 0, host, 64, 64, 8, kind));
        TRY(cudaMemcpy2DToArray(array, 0, 0, device, 64, 64, 8, kind));
        TRY(cudaMemcpy2DFromArray(host, 64, array, 0, 0, 64, 8, kind));
        TRY(cudaMemcpy2DFromArrayAsync(host, 64, array, 0, 0, 64, 8, kind));
        TRY(cudaMemcpy2DArrayToArray(other, 0, 0, array, 0, 0, 64, 1, kind));
        if (number > cudaMemcpyDefault)
            break; // the next two let that pass
        TRY(cudaMemcpyToArray(array, 0, 0, host, 64, kind));
        TRY(cudaMemcpyFromArray(host, array, 0, 0, 64, kind));
    }
    TRY(cudaMemcpy2DToArray(NULL, 0, 0, host, 64, 64, 8, UP));
    TRY(cudaMemcpy2DToArray(NULL, 0, 0, host, 64, 0, 8, UP));
    TRY(cudaMemcpy2DToArray(array, 0, 0, NULL, 64, 64, 8, UP));
    TRY(cudaMemcpy2DToArray(array, 0, 0, host, 32, 64, 8, UP));
    TRY(cudaMemcpy2DToArray(array, 0, 0, host, 32, 64, 1, UP));
    TRY(cudaMemcpy2DToArray(array, 0, 0, host, 68, 68, 8, UP));
    TRY(cudaMemcpy2DToArray(array, 0, 1, host, 64, 64, 8, UP));
    TRY(cudaMemcpy2DToArray(array, 4, 0, host, 64, 64, 8, UP));
    TRY(cudaMemcpy2DToArray(array, 1, 0, host, 64, 8, 8, UP));
    TRY(cudaMemcpy2DToArray(array, 0, 0, host, 64, 7, 8, UP));
    TRY(cudaMemcpy2DToArray(array, 100, 100, host, 64, 0, 0, UP));
    TRY(cudaMemcpy2DFromArray(host, 32, array, 0, 0, 64, 8, DOWN));
    TRY(cudaMemcpy2DFromArray(host, 64, array, 0, 0, 64, 9, DOWN));
    TRY(cudaMemcpyToArray(array, 8, 0, host, 504, UP));
    TRY(cudaMemcpyToArray(array, 8, 0, host, 508, UP));
    TRY(cudaMemcpyToArray(NULL, 0, 0, host, 4, UP));
}

// Tries to make a good texture of linear or pitched memory, after a change.
#define TRY_TEXTURE(type, ...)                                                 \
    do {                                                                       \
        cudaResourceDesc resource = good_resource(cudaResourceType##type);     \
        cudaTextureDesc sampling = {};                                         \
        __VA_ARGS__;                                                           \
        TRY_AS(#type ", " #__VA_ARGS__,                                        \
               cudaCreateTextureObject(&texture, &resource, &sampling, NULL)); \
    } while (0)

static cudaResourceDesc good_resource(cudaResourceType type)
{
    cudaResourceDesc resource = {};
    resource.resType = type;
    if (type == cudaResourceTypeArray) {
        resource.res.array.array = array;
    } else if (type == cudaResourceTypeLinear) {
        resource.res.linear.devPtr = device;
        resource.res.linear.desc = format;
        resource.res.linear.sizeInBytes = 64;
    } else {
        resource.res.pitch2D.devPtr = device;
        resource.res.pitch2D.desc = format;
        resource.res.pitch2D.width = resource.res.pitch2D.height = 4;
        resource.res.pitch2D.pitchInBytes = 64;
    }
    return resource;
}

static void textures(void)
{
    const cudaChannelFormatDesc ints = cudaCreateChannelDesc<int>();
    cudaTextureObject_t texture;
    TRY_TEXTURE(Array, resource.res.array.array = NULL);
    TRY_TEXTURE(Array, sampling.readMode = cudaReadModeNormalizedFloat);
    TRY_TEXTURE(Array, sampling.addressMode[0] = cudaAddressModeMirror);
    TRY_TEXTURE(Linear, resource.res.linear.devPtr = NULL);
    TRY_TEXTURE(Linear, resource.res.linear.devPtr = host);
    TRY_TEXTURE(Linear, resource.res.linear.devPtr = device + 4);
    TRY_TEXTURE(Linear, resource.res.linear.devPtr = device + 256);
    TRY_TEXTURE(Linear, resource.res.linear.sizeInBytes = 0);
    TRY_TEXTURE(Linear, resource.res.linear.sizeInBytes = 8192);
    TRY_TEXTURE(Linear, resource.res.linear.sizeInBytes = 1ul << 40);
    TRY_TEXTURE(Linear, resource.res.linear.desc.x = 0);
    TRY_TEXTURE(Linear, sampling.filterMode = cudaFilterModeLinear);
    TRY_TEXTURE(Linear, resource.res.linear.desc = ints,
                sampling.filterMode = cudaFilterModeLinear);
    TRY_TEXTURE(Linear, resource.res.linear.desc = ints,
                sampling.readMode = cudaReadModeNormalizedFloat);
    TRY_TEXTURE(Pitch2D, resource.res.pitch2D.pitchInBytes = 48);
    TRY_TEXTURE(Pitch2D, resource.res.pitch2D.pitchInBytes = 0);
    TRY_TEXTURE(Pitch2D, resource.res.pitch2D.width = 17);
    TRY_TEXTURE(Pitch2D, resource.res.pitch2D.width = 0);
    TRY_TEXTURE(Pitch2D, resource.res.pitch2D.height = 0);
    TRY_TEXTURE(Pitch2D, resource.res.pitch2D.height = 65001);
    TRY_TEXTURE(Pitch2D, resource.res.pitch2D.height = 1000);

    cudaResourceDesc resource = good_resource(cudaResourceTypeArray);
    cudaTextureDesc sampling = {};
    TRY(cudaCreateTextureObject(NULL, &resource, &sampling, NULL));
    TRY(cudaCreateTextureObject(&texture, NULL, &sampling, NULL));
    TRY(cudaCreateTextureObject(&texture, &resource, NULL, NULL));
    TRY(cudaCreateTextureObject(&texture, &resource, &sampling, NULL));
    TRY(cudaGetTextureObjectResourceDesc(NULL, texture));
    TRY(cudaGetTextureObjectTextureDesc(NULL, texture));
    TRY(cudaGetTextureObjectResourceDesc(&resource, 0));
    TRY(cudaDestroyTextureObject(texture));
    TRY(cudaDestroyTextureObject(texture));
    TRY(cudaGetTextureObjectResourceDesc(&resource, texture));
    TRY(cudaDestroyTextureObject(0));
    TRY(cudaDestroyTextureObject(12345));
    TRY(cudaFreeArray(array));
}

static void all(void)
{
    device = new_device_memory(4096);
    format = cudaCreateChannelDesc<float>();
    making_arrays();
    copying_arrays();
    textures();
}

int main(void)
{
    SECTION(all);
}
