/* Lists of memory regions, searched by address. A region's own structure is
 * never freed, since access sites remember the last one that they used. */
#include <string.h>

#include "memory/memory.h"

struct region_watcher sim_region_watcher;

static size_t count_starting_by(const struct region_list *list,
                                const void *address)
{
    size_t low = 0, high = list->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if ((uintptr_t)list->items[middle]->span.start <= (uintptr_t)address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct region *sim_region_add(struct region_list *list, struct region region)
{
    struct region *added = sim_grow(NULL, sizeof region);
    *added = region;
    added->usable = region.span.size;
    size_t at = count_starting_by(list, region.span.start);
    APPEND(list->items, list->count) = NULL;
    for (size_t i = list->count - 1; i > at; i--)
        list->items[i] = list->items[i - 1];
    return list->items[at] = added;
}

void sim_region_retire(struct region *region, const void *site)
{
    TELL_WATCHER(retired, region);
    region->usable = 0;
    region->freed_at = site;
}

void sim_region_remove(struct region_list *list, struct region *region)
{
    for (size_t i = count_starting_by(list, region->span.start);
         i < list->count; i++)
        list->items[i - 1] = list->items[i];
    list->count--;
}

/* The region that holds the address, or else the closest; NULL if none. */
struct region *sim_region_nearest(const struct region_list *list,
                                  const void *address)
{
    size_t before = count_starting_by(list, address);
    if (before == 0)
        return list->count ? list->items[0] : NULL;
    struct region *below = list->items[before - 1];
    uintptr_t at = (uintptr_t)address;
    uintptr_t end = (uintptr_t)below->span.start + below->span.size;
    if (at < end || before == list->count)
        return below;
    struct region *above = list->items[before];
    return at - end < (uintptr_t)above->span.start - at ? below : above;
}

/* The allocation or variable that holds the address, even if freed. */
struct region *sim_region_at(const void *address)
{
    struct region *region = sim_region_nearest(
        span_holds(sim_heap, address, 1) ? &sim_allocations : &sim_symbols,
        address);
    return region && span_holds(region->span, address, 1) ? region : NULL;
}

struct phrase sim_describe_region(const struct region *region)
{
    static const char *const qualifiers[] = {[GLOBAL] = "__device__",
                                             [CONSTANT] = "__constant__",
                                             [MANAGED] = "__managed__",
                                             [SHARED] = "__shared__"};
    size_t size = region->span.size;
    if (region->name)
        return sim_phrase("the %s variable '%s', which has %zu bytes",
                          qualifiers[region->space], region->name, size);
    if (region->space == SHARED)
        return sim_phrase("dynamic shared memory, which has %zu bytes", size);
    return sim_phrase("the %zu %sbytes allocated at %s", size,
                      region->space == MANAGED  ? "managed "
                      : region->space == PINNED ? "pinned "
                                                : "",
                      sim_place(region->made_at).text);
}
