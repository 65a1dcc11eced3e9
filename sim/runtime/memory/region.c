/* Lists of memory regions, searched by address. A region's own structure is
 * used again but never freed, since access sites remember their last region. */
#include <string.h>

#include "memory/memory.h"

struct region_watcher sim_region_watcher;
static struct region_list spare;

size_t sim_regions_starting_by(const struct region_list *list,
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
    struct region *added = spare.count ? spare.items[--spare.count]
                                       : sim_grow(NULL, sizeof region);
    *added = region;
    added->usable = region.span.size;
    size_t at = sim_regions_starting_by(list, region.span.start);
    APPEND(list->items, list->count) = NULL;
    memmove(list->items + at + 1, list->items + at,
            (list->count - 1 - at) * sizeof(void *));
    return list->items[at] = added;
}

void sim_region_retire(struct region *region, const void *site)
{
    TELL_WATCHER(retired, region);
    region->usable = 0;
    region->freed_at = site;
}

static void recycle(struct region *region)
{
    if (!region->is_in_report)
        APPEND(spare.items, spare.count) = region;
}

/* It must have been retired. */
void sim_region_remove(struct region_list *list, struct region *region)
{
    for (size_t i = sim_regions_starting_by(list, region->span.start);
         i < list->count; i++)
        list->items[i - 1] = list->items[i];
    list->count--;
    recycle(region);
}

void sim_region_remove_freed(struct region_list *list, uint64_t before_number)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        struct region *region = list->items[i];
        if (region->freed_at && region->free_number < before_number)
            recycle(region);
        else
            list->items[kept++] = region;
    }
    list->count = kept;
}

/* The region that holds the address, or else the closest; NULL if none. */
struct region *sim_region_nearest(const struct region_list *list,
                                  const void *address)
{
    size_t before = sim_regions_starting_by(list, address);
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
