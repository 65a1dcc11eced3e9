/* Shared memory. A launch lays its arrays out, far apart, as its threads come
 * to them. They hold the running block's data; a block that waits takes its own
 * away with it. */
#include <stdlib.h>
#include <string.h>

#include "memory/memory.h"

enum {
    ARENA_BYTES = 4 << 20,
    ALIGNMENT = 1024,
    WIDE_GAP = 256 << 10,
    NARROW_GAP = 512,
    WIDE_GAPS = 8
};

struct array {
    struct region region;
    struct sim_shared_slot *slot; /* NULL for the dynamic one */
    uint64_t owner; /* the number of the block whose data it has */
};

struct saved_array {
    struct array *array;
    void *data, *notes;
};

struct span sim_shared_space;
struct region_list sim_shared_arrays;
static struct span arena;
static size_t arrays_made; /* those past the list's count wait for a launch */
static uint64_t blocks_begun;

static struct array *array_at(size_t position)
{
    return (struct array *)sim_shared_arrays.items[position];
}

/* The arena lies in the middle of its space, where wild indices can be traced.
 */
static void make_arena(void)
{
    struct span spare = sim_spare_addresses();
    size_t size = smaller(spare.size / 4, (uint64_t)1 << 32);
    sim_shared_space = (struct span){span_end(spare) - size, size};
    arena = (struct span){sim_shared_space.start + size / 2, ARENA_BYTES};
    sim_map(arena);
}

static struct array *add_array(struct sim_shared_slot *slot, size_t size,
                               const char *name)
{
    size_t position = sim_shared_arrays.count++;
    char *start = arena.start;
    if (position) {
        char *end = span_end(array_at(position - 1)->region.span);
        size_t gap = position <= WIDE_GAPS ? WIDE_GAP : NARROW_GAP;
        start = (char *)round_up((uintptr_t)end + gap, ALIGNMENT);
    }
    if (!span_holds(arena, start, size))
        sim_die("the kernel has too many __shared__ variables, at '%s'", name);
    if (position == arrays_made)
        APPEND(sim_shared_arrays.items, arrays_made) =
            sim_zeroed(sizeof(struct array));
    struct array *array = array_at(position);
    array->slot = slot;
    array->owner = 0;
    array->region.span = (struct span){start, size};
    array->region.usable = size;
    array->region.space = SHARED;
    array->region.name = name;
    return array;
}

void sim_shared_begin_launch(size_t dynamic_bytes)
{
    if (!arena.start)
        make_arena();
    while (sim_shared_arrays.count)
        array_at(--sim_shared_arrays.count)->region.usable = 0;
    add_array(NULL, dynamic_bytes, NULL);
}

static void give_to(struct block_memory *block, struct array *array)
{
    array->owner = block->number;
    block->bytes += array->region.span.size;
    memset(array->region.span.start, 0xff, array->region.span.size);
    TELL_WATCHER(renewed, &array->region);
}

void sim_shared_begin_block(struct block_memory *block)
{
    *block = (struct block_memory){.number = ++blocks_begun};
    give_to(block, array_at(0));
}

/* The slot's address is for gdb. */
void *sim_dynamic_shared(struct sim_shared_slot *slot)
{
    return slot->address = arena.start;
}

void *sim_shared_declare(struct block_memory *block,
                         struct sim_shared_slot *slot)
{
    if (RARELY(slot->position >= sim_shared_arrays.count ||
               array_at(slot->position)->slot != slot)) {
        slot->position = sim_shared_arrays.count;
        slot->address =
            add_array(slot, slot->size, slot->name)->region.span.start;
    }
    struct array *array = array_at(slot->position);
    if (array->owner != block->number)
        give_to(block, array);
    return slot->address;
}

void sim_shared_put_aside(struct block_memory *block)
{
    block->saved = NULL;
    block->saved_count = 0;
    for (size_t i = 0; i < sim_shared_arrays.count; i++) {
        struct array *array = array_at(i);
        struct span span = array->region.span;
        if (array->owner != block->number || span.size == 0)
            continue;
        APPEND(block->saved, block->saved_count) = (struct saved_array){
            array, memcpy(sim_grow(NULL, span.size), span.start, span.size),
            sim_region_watcher.put_aside
                ? sim_region_watcher.put_aside(&array->region)
                : NULL};
    }
}

void sim_shared_bring_back(struct block_memory *block)
{
    for (size_t i = 0; i < block->saved_count; i++) {
        struct saved_array saved = block->saved[i];
        struct region *region = &saved.array->region;
        saved.array->owner = block->number;
        memcpy(region->span.start, saved.data, region->span.size);
        free(saved.data);
        TELL_WATCHER(brought_back, region, saved.notes);
    }
    free(block->saved);
}
