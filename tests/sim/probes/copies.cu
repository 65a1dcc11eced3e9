// Copies and fills in every direction, between every kind of memory.
#include "probe.h"

enum { SIZE = 4000 };
static char pageable[2 * SIZE], registered[SIZE];
static char *device, *pinned, *managed;
static const cudaMemcpyKind UP = cudaMemcpyHostToDevice,
                            DOWN = cudaMemcpyDeviceToHost,
                            ACROSS = cudaMemcpyDeviceToDevice,
                            BAD = (cudaMemcpyKind)7;

static void directions(void)
{
    const char *const kinds[] = {"HostToHost", "HostToDevice", "DeviceToHost",
                                 "DeviceToDevice", "Default"};
    const struct {
        const char *name;
        char *start;
    } ends[] = {{"device", device},   {"pageable", pageable},
                {"pinned", pinned},   {"registered", registered},
                {"managed", managed}, {"NULL", NULL}};
    for (int kind = 0; kind <= cudaMemcpyDefault; kind++)
        for (const auto &from : ends)
            for (const auto &to : ends)
                TRY_AS(
                    label("%s from %s to %s", kinds[kind], from.name, to.name),
                    cudaMemcpy(to.start ? to.start + 64 : NULL, from.start, 64,
                               (cudaMemcpyKind)kind));
    for (const auto &end : ends) {
        say("%s:", end.name);
        TRY(cudaMemset(end.start, 0, 64));
        TRY(cudaMemset(end.start, 0, 0));
        TRY(cudaMemcpyAsync(end.start, device + 64, 64, UP));
        TRY(cudaMemcpyAsync(end.start, pageable + 64, 64, DOWN));
        TRY(cudaMemcpy2D(end.start, 16, device + 64, 16, 8, 2, UP));
        TRY(cudaMemcpy2D(end.start, 16, device + 64, 16, 8, 2, DOWN));
        TRY(cudaMemcpy2D(end.start, 16, device + 64, 16, 8, 2, ACROSS));
        TRY(cudaMemcpy2D(end.start, 16, pageable + 64, 16, 8, 2, UP));
        TRY(cudaMemcpyPeer(end.start, 0, device + 64, 0, 64));
        cudaDeviceSynchronize();
    }
}

static void sizes(void)
{
    TRY(cudaMemcpy(device, pageable, SIZE, UP));
    TRY(cudaMemcpy(device, pageable, SIZE + 1, UP));
    TRY(cudaMemcpy(device + 1, pageable, SIZE, UP));
    TRY(cudaMemcpy(device + SIZE, pageable, 1, UP));
    TRY(cudaMemcpy(pageable, device, SIZE + 1, cudaMemcpyDefault));
    TRY(cudaMemcpy(pageable, managed, SIZE + 1, DOWN));
    TRY(cudaMemcpy(pinned + 1, device, SIZE, DOWN));
    TRY(cudaMemcpy(device, pinned + 1, SIZE, UP));
    TRY(cudaMemcpy(device, device, 64, ACROSS));
    TRY(cudaMemcpy(NULL, NULL, 0, UP));
    TRY(cudaMemcpy(device, pageable, 0, BAD));
    TRY(cudaMemcpy(NULL, NULL, 4, BAD));
    TRY(cudaMemcpyAsync(device, pageable, 4, BAD));
    TRY(cudaMemcpyAsync(device, pageable, 0, BAD));
    TRY(cudaMemset(device + 1, 0, SIZE));
    TRY(cudaMemset(pinned + 1, 0, SIZE));
    TRY(cudaMemset(managed + 1, 0, SIZE));
    TRY(cudaMemset(device + 1, 0x1234, 3));
    SHOW(read_int(device));
    TRY(cudaMemcpyPeer(device, 99, device + 64, 0, 64));
    TRY(cudaMemcpyPeer(device, 0, device + 64, -1, 64));
    TRY(cudaMemcpyPeer(device, 99, device + 64, 0, 0));
    TRY(cudaMemcpyPeerAsync(device, 99, device + 64, 0, 64));
    char *freed = new_device_memory(64);
    cudaFree(freed);
    TRY(cudaMemcpy(freed, pageable, 4, UP));
    TRY(cudaMemcpy(pageable, freed, 4, DOWN));
    TRY(cudaMemset(freed, 0, 4));
    TRY(cudaMemset(device, 0, 1ul << 32));
    TRY(cudaMemcpy(device, pageable, SIZE_MAX, UP));
}

static void rows(void)
{
    TRY(cudaMemcpy2D(device, 4, pageable, 16, 8, 2, UP));
    TRY(cudaMemcpy2D(device, 16, pageable, 4, 8, 2, UP));
    TRY(cudaMemcpy2D(device, 4, pageable, 4, 8, 1, UP));
    TRY(cudaMemcpy2D(device, 0, pageable, 0, 8, 1, UP));
    TRY(cudaMemcpy2D(device, 4, pageable, 4, 8, 0, UP));
    TRY(cudaMemcpy2D(device, 16, pageable, 0, 8, 2, UP));
    TRY(cudaMemcpy2D(device, 4, pageable, 4, 8, 2, BAD));
    TRY(cudaMemcpy2D(device, 16, pageable, 16, 8, 2, BAD));
    TRY(cudaMemcpy2D(device, 16, pageable, 16, 0, 2, BAD));
    TRY(cudaMemcpy2D(NULL, 16, NULL, 16, 8, 0, UP));
    TRY(cudaMemcpy2D(device, 1000, pageable, 8, 8, 4, UP));
    TRY(cudaMemcpy2D(device, 1000, pageable, 8, 8, 5, UP));
    TRY(cudaMemcpy2D(device, 3992, pageable, 8, 8, 2, UP));
    TRY(cudaMemcpy2D(device, 3993, pageable, 8, 8, 2, UP));
    TRY(cudaMemcpy2D(device, 1ul << 32, pageable, 8, 8, 1, UP));
    TRY(cudaMemcpy2DAsync(device, 4, pageable, 16, 8, 2, UP));
    TRY(cudaMemset2D(device, 4, 0, 8, 2));
    TRY(cudaMemset2D(device, 4, 0, 8, 1));
    TRY(cudaMemset2D(device, 0, 0, 8, 1));
    TRY(cudaMemset2D(device, 4, 0, 8, 0));
    TRY(cudaMemset2D(device, 13, 0, 7, 3));
    TRY(cudaMemset2D(device, 1000, 0, 8, 5));
    TRY(cudaMemset2D(device, 3992, 0, 8, 2));
    TRY(cudaMemset2D(NULL, 16, 0, 8, 2));
    TRY(cudaMemset2D(NULL, 16, 0, 0, 2));
}

// Tries a good copy of 8 x 3 x 2 bytes, after a change.
#define TRY_VOLUME(...)                                             \
    do {                                                            \
        cudaMemcpy3DParms copy = {};                                \
        copy.srcPtr = make_cudaPitchedPtr(pageable, 16, 16, 4);     \
        copy.dstPtr = make_cudaPitchedPtr(device, 16, 16, 4);       \
        copy.extent = make_cudaExtent(8, 3, 2);                     \
        copy.kind = UP;                                             \
        __VA_ARGS__;                                                \
        TRY_AS("cudaMemcpy3D, " #__VA_ARGS__, cudaMemcpy3D(&copy)); \
    } while (0)

static void volumes(void)
{
    TRY(cudaMemcpy3D(NULL));
    TRY(cudaMemcpy3DAsync(NULL));
    TRY_VOLUME(copy.kind = cudaMemcpyDefault);
    TRY_VOLUME(copy.kind = BAD);
    TRY_VOLUME(copy.kind = DOWN);
    TRY_VOLUME(copy.kind = BAD, copy.extent.depth = 0);
    TRY_VOLUME(copy.srcPtr.ptr = NULL);
    TRY_VOLUME(copy.dstPtr.ptr = NULL, copy.extent.depth = 0);
    TRY_VOLUME(copy.extent.width = 0);
    TRY_VOLUME(copy.extent.width = 17);
    TRY_VOLUME(copy.extent = make_cudaExtent(17, 1, 1));
    TRY_VOLUME(copy.extent = make_cudaExtent(17, 1, 2));
    TRY_VOLUME(copy.extent.height = 5);
    TRY_VOLUME(copy.extent = make_cudaExtent(8, 5, 1));
    TRY_VOLUME(copy.extent.depth = 100);
    TRY_VOLUME(copy.dstPos.x = 8);
    TRY_VOLUME(copy.dstPos.x = 9);
    TRY_VOLUME(copy.srcPos.x = 9);
    TRY_VOLUME(copy.dstPos.y = 1);
    TRY_VOLUME(copy.dstPos.y = 2);
    TRY_VOLUME(copy.dstPos.z = 100);
    TRY_VOLUME(copy.dstPtr.xsize = 0);
    TRY_VOLUME(copy.dstPtr.ysize = 0);
    TRY_VOLUME(copy.dstPtr.ysize = 0, copy.extent.depth = 1);
    TRY_VOLUME(copy.dstPtr.pitch = 0);
    const cudaPitchedPtr volume = make_cudaPitchedPtr(device, 16, 16, 4);
    cudaMemset(device, 0, SIZE);
    TRY(cudaMemset3D(volume, 1, make_cudaExtent(8, 3, 100)));
    SHOW(read_int(device));
    TRY(cudaMemset3D(volume, 1, make_cudaExtent(8, 3, 2)));
    TRY(cudaMemset3D(volume, 1, make_cudaExtent(17, 3, 2)));
    TRY(cudaMemset3D(volume, 1, make_cudaExtent(17, 1, 1)));
    TRY(cudaMemset3D(volume, 1, make_cudaExtent(8, 5, 2)));
    TRY(cudaMemset3D(volume, 1, make_cudaExtent(8, 5, 1)));
    TRY(cudaMemset3D(volume, 1, make_cudaExtent(17, 5, 0)));
}

template <void (*CALLS)(void)> void with_memory(void)
{
    device = new_device_memory(SIZE);
    cudaMallocHost(&pinned, SIZE);
    cudaMallocManaged(&managed, SIZE);
    cudaMemset(managed, 0, SIZE);
    cudaHostRegister(registered, SIZE, 0);
    CALLS();
}

int main(void)
{
    SECTION(with_memory<sizes>);
    SECTION(with_memory<rows>);
    SECTION(with_memory<volumes>);
    SECTION(with_memory<directions>);
}
