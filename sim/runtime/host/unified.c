/* Calls about memory that the host and the device share. There is one copy of
 * it here, so hints are checked and have no effect. */
#include "device/access.h"
#include "host/host.h"
#include "measure/tallies.h"

static const struct region *live_region_at(const void *pointer)
{
    const struct region *region = sim_region_at(pointer);
    return region && !region->freed_at ? region : NULL;
}

cudaError_t cudaHostRegister(void *pointer, size_t size, unsigned flags UNUSED)
{
    ONE_HOST_THREAD_AT_A_TIME;
    if (!pointer || !size || span_holds(sim_heap, pointer, 1))
        return sim_refuse(CALLER, cudaErrorInvalidValue,
                          "only ordinary host memory can be registered");
    if (sim_region_at(pointer) || sim_region_at((char *)pointer + size - 1))
        return sim_refuse(CALLER, cudaErrorHostMemoryAlreadyRegistered,
                          "some of this memory is already registered");
    sim_add_symbol((struct region){
        .span = {pointer, size}, .space = PINNED, .made_at = CALLER});
    return sim_context_error();
}

cudaError_t cudaHostUnregister(void *pointer)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = sim_wait();
    struct region *region = sim_region_at(pointer);
    if (!region || region->span.start != pointer || region->name ||
        span_holds(sim_heap, pointer, 1))
        return sim_refuse(CALLER, cudaErrorHostMemoryNotRegistered,
                          "this pointer was not given to cudaHostRegister");
    sim_region_retire(region, CALLER);
    sim_region_remove(&sim_symbols, region);
    return error;
}

cudaError_t cudaHostGetDevicePointer(void **on_device, void *on_host,
                                     unsigned flags UNUSED)
{
    ONE_HOST_THREAD_AT_A_TIME;
    const struct region *region = live_region_at(on_host);
    if (!region || region->space != PINNED)
        return sim_refuse(CALLER, cudaErrorInvalidValue,
                          "only pinned memory has a device address; allocate "
                          "it with cudaHostAlloc");
    *on_device = on_host;
    return sim_context_error();
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes,
                                     const void *pointer)
{
    ONE_HOST_THREAD_AT_A_TIME;
    const struct region *region = live_region_at(pointer);
    *attributes = (struct cudaPointerAttributes){
        .type = !region                    ? cudaMemoryTypeUnregistered
                : region->space == PINNED  ? cudaMemoryTypeHost
                : region->space == MANAGED ? cudaMemoryTypeManaged
                                           : cudaMemoryTypeDevice,
        .device = region ? 0 : cudaInvalidDeviceId,
        .devicePointer = region ? (void *)pointer : NULL,
        .hostPointer =
            !region || host_may_use(region) ? (void *)pointer : NULL};
    return sim_context_error();
}

static cudaError_t check_managed(const void *site, const void *pointer,
                                 size_t size, cudaStream_t stream)
{
    const struct region *region = live_region_at(pointer);
    if (!region || region->space != MANAGED ||
        !span_holds(region->span, pointer, size))
        return sim_refuse(site, cudaErrorInvalidValue,
                          "these %zu bytes are not all in one allocation from "
                          "cudaMallocManaged",
                          size);
    return sim_find_stream(site, &stream);
}

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size,
                                 struct cudaMemLocation location UNUSED,
                                 unsigned flags UNUSED, cudaStream_t stream)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return check_managed(CALLER, pointer, size, stream);
}

cudaError_t cudaMemAdvise(const void *pointer, size_t size,
                          enum cudaMemoryAdvise advice UNUSED,
                          struct cudaMemLocation location UNUSED)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return check_managed(CALLER, pointer, size, NULL);
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer,
                                     size_t size, unsigned flags UNUSED)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return check_managed(CALLER, pointer, size, stream);
}

/* A load or store by host code, in or near the device's memory. */
void sim_host_access(const void *address, size_t size, enum access_kind kind,
                     const void *code)
{
    ONE_HOST_THREAD_AT_A_TIME;
    struct region *region = sim_locate_for_host(address, size, kind, code);
    if (region && !region->records)
        sim_shadow_symbols();
    /* A volatile read polls for the device, and a volatile write signals it. */
    if (kind == VOLATILE_READ)
        sim_run_queue();
    if (!region || !span_holds(region->span, address, size) || !region->records)
        return;
    size_t offset = (size_t)((const char *)address - region->span.start);
    if (region->space == MANAGED)
        sim_tally_host_access(code, size, writes(kind));
    if (kind == VOLATILE_READ)
        sim_host_reads_flag(region, offset);
    if (!is_volatile(kind) && !region->has_host_atomics && sim_host_may_race())
        sim_check_host_access(
            &(struct access){region, offset, size, find_site(code, kind)});
    if (writes(kind))
        sim_mark_written(region, offset, size);
}
