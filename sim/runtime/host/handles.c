/* Streams, events, graphs and arrays. Their structures are never freed, so a
 * stale handle can be named. A GPU's driver often crashes on one instead. */
#include <search.h>

#include "host/host.h"

static void *handles;
static const void **reset_sites;
static size_t reset_count;

static int compare_addresses(const void *a, const void *b)
{
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

void *sim_new_handle(enum handle_kind kind, size_t size)
{
    struct handle *handle = sim_zeroed(size);
    *handle = (struct handle){.kind = kind, .resets_before = reset_count};
    if (!tsearch(handle, &handles, compare_addresses))
        sim_out_of_memory();
    return handle;
}

cudaError_t sim_check_handle(const void *site, enum handle_kind kind,
                             const void *handle)
{
    static const char *const names[] = {[STREAM] = "stream",
                                        [EVENT] = "event",
                                        [GRAPH] = "graph",
                                        [RUNNABLE_GRAPH] = "executable graph",
                                        [ARRAY] = "array"};
    const struct handle *found = handle;
    cudaError_t error = kind == GRAPH || kind == RUNNABLE_GRAPH
                            ? cudaErrorInvalidValue
                            : cudaErrorInvalidResourceHandle;
    if (!handle)
        return sim_refuse(site, error, "the %s is NULL", names[kind]);
    if (!tfind(handle, &handles, compare_addresses))
        return sim_refuse(site, error, "this %s was never created",
                          names[kind]);
    if (found->kind != kind)
        return sim_refuse(site, error, "this is no %s's handle, but some %s's",
                          names[kind], names[found->kind]);
    if (found->destroyed_at)
        return sim_refuse(site, error, "this %s was destroyed at %s",
                          names[kind], sim_place(found->destroyed_at).text);
    /* A graph is only a description, and belongs to no device. */
    if (found->resets_before < reset_count && kind != GRAPH)
        return sim_refuse(
            site, kind == RUNNABLE_GRAPH ? error : cudaErrorContextIsDestroyed,
            "this %s was destroyed by cudaDeviceReset at %s", names[kind],
            sim_place(reset_sites[found->resets_before]).text);
    return cudaSuccess;
}

void sim_reset_handles(const void *site)
{
    APPEND(reset_sites, reset_count) = site;
}
