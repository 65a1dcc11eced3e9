/* Global memory. Like the hardware, it is mapped in 2 MiB pages.
 *
 * With checks off, small allocations lie side by side and are reused. With
 * checks on, gaps part them and no address is used twice, so that every stray
 * access can be traced to its allocation. */
#include <sys/mman.h>

#include "memory/memory.h"

#define HEAP_BYTES ((size_t)1 << 38)
enum {
    PAGE_BYTES = 2 << 20,
    ALIGNMENT = 512,
    LEAST_GAP = 256 << 10,
    GAP_IN_KERNEL = 4 << 10
};

struct span sim_heap;
struct region_list sim_allocations;
static uint16_t page_users[HEAP_BYTES / PAGE_BYTES];
static size_t bytes_in_use[2]; /* on the device, and pinned */

static size_t offset_of(const void *address)
{
    return (size_t)((const char *)address - sim_heap.start);
}

static void reserve_heap(void)
{
    struct span reserved = sim_reserve(HEAP_BYTES + PAGE_BYTES);
    size_t past_page = (uintptr_t)reserved.start % PAGE_BYTES;
    sim_heap =
        (struct span){reserved.start + PAGE_BYTES - past_page, HEAP_BYTES};
}

static size_t place_after_gap(size_t size, size_t least)
{
    size_t end = 0, gap = size;
    if (sim_allocations.count) {
        struct span last =
            sim_allocations.items[sim_allocations.count - 1]->span;
        end = offset_of(last.start) + last.size;
        gap = last.size;
    }
    return round_up(end + larger(gap, least), ALIGNMENT);
}

static size_t place_in_first_hole(size_t size)
{
    size_t offset = PAGE_BYTES;
    for (size_t i = 0; i < sim_allocations.count; i++) {
        struct span next = sim_allocations.items[i]->span;
        if (offset + size <= offset_of(next.start))
            break;
        offset = round_up(offset_of(next.start) + next.size, ALIGNMENT);
        if (offset % PAGE_BYTES + size > PAGE_BYTES)
            offset = round_up(offset, PAGE_BYTES);
    }
    return offset;
}

static struct region *allocate(size_t size, enum space space, size_t least_gap,
                               const void *site)
{
    if (size > sim_heap_available(space))
        return NULL;
    if (!sim_heap.start)
        reserve_heap();
    size_t offset = sim_checks_on() ? place_after_gap(size, least_gap)
                                    : place_in_first_hole(size);
    if (offset + size > HEAP_BYTES)
        sim_die("the program has used up the simulator's %zu GiB of device "
                "addresses; SIM_CHECK=off reuses them",
                HEAP_BYTES >> 30);
    for (size_t page = offset / PAGE_BYTES; page * PAGE_BYTES < offset + size;
         page++)
        if (page_users[page]++ == 0)
            sim_commit(sim_heap.start + page * PAGE_BYTES, PAGE_BYTES);

    struct span span = {sim_heap.start + offset, size};
    sim_prefer_huge_pages(span.start, size);
    struct region *region = sim_region_add(
        &sim_allocations,
        (struct region){.span = span, .space = space, .made_at = site});
    TELL_WATCHER(allocated, region);
    bytes_in_use[space == PINNED] += size;
    return region;
}

struct region *sim_heap_allocate(size_t size, enum space space,
                                 const void *site)
{
    return allocate(size, space, LEAST_GAP, site);
}

struct region *sim_heap_allocate_in_kernel(size_t size, const void *site)
{
    return allocate(size, GLOBAL, GAP_IN_KERNEL, site);
}

void sim_heap_free(struct region *allocation, const void *site)
{
    size_t offset = offset_of(allocation->span.start);
    size_t end = offset + allocation->span.size;
    for (size_t page = offset / PAGE_BYTES; page * PAGE_BYTES < end; page++)
        if (--page_users[page] == 0)
            madvise(sim_heap.start + page * PAGE_BYTES, PAGE_BYTES,
                    MADV_DONTNEED);
    bytes_in_use[allocation->space == PINNED] -= allocation->span.size;
    sim_region_retire(allocation, site);
    if (!sim_checks_on())
        sim_region_remove(&sim_allocations, allocation);
}

void sim_heap_free_all(const void *site)
{
    for (size_t i = sim_allocations.count; i-- > 0;)
        if (!sim_allocations.items[i]->freed_at)
            sim_heap_free(sim_allocations.items[i], site);
}

bool sim_heap_is_mapped(const void *address)
{
    return span_holds(sim_heap, address, 1) &&
           page_users[offset_of(address) / PAGE_BYTES] > 0;
}

size_t sim_heap_available(enum space space)
{
    return sim_device.totalGlobalMem - bytes_in_use[space == PINNED];
}
