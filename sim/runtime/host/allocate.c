/* The runtime calls that allocate and free device, managed and pinned memory.
 */
#include "device/access.h"
#include "host/host.h"

enum { PITCH_ALIGNMENT = 512 };

static cudaError_t allocate(const void *site, void **pointer, size_t size,
                            enum space space)
{
    cudaError_t error =
        sim_check_not_capturing(site, "memory cannot be allocated");
    if (error)
        return error;
    if (!pointer)
        return sim_refuse(
            site, cudaErrorInvalidValue,
            "the first argument is NULL; pass the address of a pointer");
    if (span_holds(sim_heap, pointer, 1))
        sim_host_access(pointer, sizeof *pointer, WRITE, site);
    struct region *region = size ? sim_heap_allocate(size, space, site) : NULL;
    *pointer = region ? region->span.start : NULL;
    if (size && !region)
        return sim_refuse(site, cudaErrorMemoryAllocation,
                          "%zu bytes were asked for, and %zu are free%s", size,
                          sim_heap_available(space),
                          size > PTRDIFF_MAX ? "; did an int overflow?" : "");
    return cudaSuccess;
}

cudaError_t sim_allocate(const void *site, void **pointer, size_t size)
{
    return allocate(site, pointer, size, GLOBAL);
}

static cudaError_t check_freeable(const void *site, const void *pointer,
                                  bool pinned)
{
    const struct region *region = sim_region_at(pointer);
    if (!region || !span_holds(sim_heap, pointer, 1) ||
        region->span.start != pointer || region->made_by_kernel)
        return sim_refuse(site, cudaErrorInvalidValue,
                          "this pointer is not one that %s returned",
                          pinned ? "cudaMallocHost" : "cudaMalloc");
    if (region->freed_at)
        return sim_refuse(site, cudaErrorInvalidValue,
                          "this memory was already freed at %s",
                          sim_place(region->freed_at).text);
    if ((region->space == PINNED) != pinned)
        return sim_refuse(site, cudaErrorInvalidValue,
                          "this memory must be freed with %s",
                          pinned ? "cudaFree" : "cudaFreeHost");
    return cudaSuccess;
}

static cudaError_t release(const void *site, void *pointer, bool pinned)
{
    cudaError_t error = sim_check_not_capturing(site, "memory cannot be freed");
    if (error || !pointer)
        return error;
    error = sim_wait();
    if (!error)
        error = check_freeable(site, pointer, pinned);
    if (!error)
        sim_heap_free(sim_region_at(pointer), site);
    return error;
}

cudaError_t sim_release(const void *site, void *pointer)
{
    return release(site, pointer, false);
}

cudaError_t cudaMalloc(void **pointer, size_t size)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return allocate(CALLER, pointer, size, GLOBAL);
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width,
                            size_t height)
{
    ONE_HOST_THREAD_AT_A_TIME;
    size_t size;
    *pitch = round_up(width, PITCH_ALIGNMENT);
    if (*pitch < width || __builtin_mul_overflow(*pitch, height, &size))
        size = SIZE_MAX;
    return allocate(CALLER, pointer, size, GLOBAL);
}

cudaError_t cudaMallocManaged(void **pointer, size_t size,
                              unsigned flags UNUSED)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return allocate(CALLER, pointer, size, MANAGED);
}

cudaError_t cudaMallocHost(void **pointer, size_t size)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return allocate(CALLER, pointer, size, PINNED);
}

cudaError_t cudaHostAlloc(void **pointer, size_t size, unsigned flags UNUSED)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return allocate(CALLER, pointer, size, PINNED);
}

cudaError_t cudaFree(void *pointer)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return release(CALLER, pointer, false);
}

cudaError_t cudaFreeHost(void *pointer)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return release(CALLER, pointer, true);
}

static cudaError_t check_ordered_stream(const void *site, cudaStream_t stream)
{
    cudaError_t error = sim_find_stream(site, &stream);
    if (!error && stream->capture)
        sim_die_at(site, "the simulator has no allocation inside a graph");
    return error;
}

cudaError_t cudaMallocAsync(void **pointer, size_t size, cudaStream_t stream)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = check_ordered_stream(CALLER, stream);
    return error ? error : allocate(CALLER, pointer, size, GLOBAL);
}

static void run_free(const struct task *task)
{
    void *pointer = *(void *const *)task->details;
    if (check_freeable(task->site, pointer, false))
        return;
    struct region *region = sim_region_at(pointer);
    if (region->records)
        sim_check_copy(&(struct access){region, 0, region->span.size,
                                        find_site(task->site, WRITE)},
                       false);
    sim_heap_free(region, task->site);
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = check_ordered_stream(CALLER, stream);
    if (!error && pointer)
        error = check_freeable(CALLER, pointer, false);
    if (error || !pointer)
        return error;
    struct task *task =
        sim_new_task(run_free, "a free", CALLER, sizeof pointer);
    *(void **)task->details = pointer;
    return sim_submit(stream, task);
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total)
{
    ONE_HOST_THREAD_AT_A_TIME;
    *available = sim_heap_available(GLOBAL);
    *total = sim_device.totalGlobalMem;
    return sim_context_error();
}
