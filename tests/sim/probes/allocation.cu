// Allocating and freeing, with bad flags, sizes and pointers.
#include "probe.h"

static const size_t VAST = (size_t)1 << 50;
static void *p;
static size_t pitch, size;
static char host[64];
static __device__ int symbol;

static void plain(void)
{
    ASK(p, cudaMalloc(&p, 0));
    ASK(p, cudaMalloc(&p, VAST));
    ASK(p, cudaMalloc(&p, SIZE_MAX));
    TRY(cudaMalloc((void **)NULL, 4));
    TRY(cudaMalloc((void **)NULL, 0));
    TRY(cudaMemGetInfo(NULL, &size));
    TRY(cudaMemGetInfo(&size, NULL));
    TRY(cudaMemGetInfo(NULL, NULL));
}

static void pitched(void)
{
    const size_t widths[] = {0, 1, 512, 513, 5000, 1 << 20, VAST, SIZE_MAX};
    for (size_t width : widths)
        ASK_AS(label("cudaMallocPitch, %zu wide", width), pitch,
               cudaMallocPitch(&p, &pitch, width, 2));
    ASK(p, cudaMallocPitch(&p, &pitch, 0, 2));
    ASK(p, cudaMallocPitch(&p, &pitch, 8, 0));
    ASK(pitch, cudaMallocPitch(&p, &pitch, 8, 0));
    ASK(p, cudaMallocPitch(&p, &pitch, 8, VAST));
    ASK(p, cudaMallocPitch(&p, &pitch, 8, SIZE_MAX));
    TRY(cudaMallocPitch((void **)NULL, &pitch, 8, 2));
    TRY(cudaMallocPitch(&p, NULL, 8, 2));

    cudaPitchedPtr volume;
    ASK(volume.pitch, cudaMalloc3D(&volume, make_cudaExtent(10, 3, 2)));
    SHOW(volume.xsize);
    SHOW(volume.ysize);
    ASK(volume.ptr, cudaMalloc3D(&volume, make_cudaExtent(10, 3, 0)));
    SHOW(volume.pitch);
    SHOW(volume.xsize);
    ASK(volume.ptr, cudaMalloc3D(&volume, make_cudaExtent(0, 3, 2)));
    ASK(volume.ptr,
        cudaMalloc3D(&volume, make_cudaExtent(8, 1 << 20, 1 << 20)));
    TRY(cudaMalloc3D(NULL, make_cudaExtent(1, 1, 1)));
}

static void managed_and_pinned(void)
{
    for (unsigned flags = 0; flags <= 5; flags++)
        ASK_AS(label("cudaMallocManaged, flags %u", flags), p,
               cudaMallocManaged(&p, 64, flags));
    ASK(p, cudaMallocManaged(&p, 0));
    ASK(p, cudaMallocManaged(&p, 0, 0));
    TRY(cudaMallocManaged((void **)NULL, 64));
    for (unsigned flags = 0; flags <= 9; flags++) {
        unsigned kept;
        ASK_AS(label("cudaHostAlloc, flags %u", flags), p,
               cudaHostAlloc(&p, 64, flags));
        if (flags < 8)
            ASK(kept, cudaHostGetFlags(&kept, p));
    }
    ASK(p, cudaMallocHost(&p, 0));
    ASK(p, cudaHostAlloc(&p, 0, 0x100));
    ASK(p, cudaMallocHost(&p, SIZE_MAX));
    TRY(cudaMallocHost((void **)NULL, 64));
    TRY(cudaMallocHost((void **)NULL, 0));
}

static void stream_ordered(void)
{
    ASK(p, cudaMallocAsync(&p, 0, 0));
    ASK(p, cudaMallocAsync(&p, VAST, 0));
    TRY(cudaMallocAsync((void **)NULL, 64, 0));
    TRY(cudaFreeAsync(NULL, 0));
}

// Gives every kind of memory to every call that frees.
static void frees(void)
{
    static const struct {
        const char *name;
        void (*make)(void);
    } kinds[] = {
        {"device memory", [] { cudaMalloc(&p, 64); }},
        {"the middle of device memory", [] { p = new_device_memory(64) + 4; }},
        {"managed memory", [] { cudaMallocManaged(&p, 64); }},
        {"pinned memory", [] { cudaMallocHost(&p, 64); }},
        {"stream-ordered memory", [] { cudaMallocAsync(&p, 64, 0); }},
        {"pageable memory", [] { p = host; }},
        {"a symbol's address", [] { cudaGetSymbolAddress(&p, symbol); }},
        {"registered memory", [] { cudaHostRegister(p = host, 64, 0); }},
        {"NULL", [] { p = NULL; }},
    };
    static const struct {
        const char *name;
        cudaError_t (*call)(void);
    } calls[] = {
        {"cudaFree", [] { return cudaFree(p); }},
        {"cudaFreeHost", [] { return cudaFreeHost(p); }},
        {"cudaFreeAsync", [] { return cudaFreeAsync(p, 0); }},
        {"cudaHostUnregister", [] { return cudaHostUnregister(p); }},
    };
    for (const auto &kind : kinds) {
        for (const auto &freer : calls) {
            kind.make();
            TRY_AS(label("%s of %s", freer.name, kind.name), freer.call());
            cudaDeviceSynchronize();
            TRY_AS("    and again", freer.call());
        }
    }
    cudaMallocAsync(&p, 64, 0);
    cudaFreeAsync(p, 0);
    TRY_AS("a second cudaFreeAsync at once", cudaFreeAsync(p, 0));
    cudaMallocHost(&p, 64);
    TRY(cudaFreeHost((char *)p + 4));
}

static void all(void)
{
    plain();
    pitched();
    managed_and_pinned();
    stream_ordered();
    frees();
}

int main(void)
{
    SECTION(all);
}
