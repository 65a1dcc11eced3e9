/* malloc, free, new and delete. simcc has the linker send them here, since in a
 * kernel they use device memory. */
#include "host/host.h"

static size_t bytes_in_use;

static void *allocate(size_t size, const void *code)
{
    size_t limit = 0;
    cudaDeviceGetLimit(&limit, cudaLimitMallocHeapSize);
    if (size > limit || bytes_in_use > limit - size)
        return NULL;
    struct region *region = sim_heap_allocate_in_kernel(larger(size, 1), code);
    if (!region)
        return NULL;
    region->made_by_kernel = true;
    bytes_in_use += region->span.size;
    return region->span.start;
}

static void release(void *pointer, const void *code)
{
    struct region *region = sim_region_at(pointer);
    if (!sim_running)
        sim_die_at(code, "this memory came from CUDA; free it with %s",
                   region && region->space == PINNED ? "cudaFreeHost"
                                                     : "cudaFree");
    if (!region || !region->made_by_kernel || region->span.start != pointer ||
        region->freed_at)
        sim_fault(
            code, cudaErrorLaunchFailure,
            "A kernel can free only what a kernel allocated, and only once.",
            "invalid free");
    bytes_in_use -= region->span.size;
    sim_heap_free(region, code);
}

#define ALLOCATOR(name)                                                      \
    void *__real_##name(size_t size);                                        \
    void *__wrap_##name(size_t size)                                         \
    {                                                                        \
        return sim_running                                                   \
                   ? allocate(size, CALLER)                                  \
                   : sim_remember_buffer(__real_##name(size), size, CALLER); \
    }
#define RELEASER(name)                              \
    void __real_##name(void *pointer, size_t size); \
    void __wrap_##name(void *pointer, size_t size)  \
    {                                               \
        if (span_holds(sim_heap, pointer, 1))       \
            release(pointer, CALLER);               \
        else                                        \
            __real_##name(pointer, size);           \
    }

ALLOCATOR(malloc)
ALLOCATOR(_Znwm)
ALLOCATOR(_Znam)
RELEASER(free)
RELEASER(_ZdlPv)
RELEASER(_ZdaPv)
RELEASER(_ZdlPvm)
RELEASER(_ZdaPvm)
