/* Shared memory. One block runs at a time, so each declaration keeps one
 * address, far from the others, and is filled with rubbish for each block. */
#include <stdlib.h>
#include <string.h>

#include "memory/memory.h"

enum { SLOT_BYTES = 1 << 20, MAX_SLOTS = 4096, WORD = 4 };

struct span sim_shared_space;
struct region_list sim_shared_arrays;

static struct block_memory {
    unsigned long long number;
    size_t bytes, declared_count;
} block;
static struct sim_shared_slot *declared[MAX_SLOTS];

struct saved_shared {
    struct block_memory block;
    char bytes[]; /* `declared`, then each array's contents and written bits */
};

static struct region *add_array(size_t size, size_t most, const char *name)
{
    if (sim_shared_arrays.count == MAX_SLOTS)
        sim_die("the program has over %d __shared__ variables", MAX_SLOTS - 1);
    char *start = sim_shared_space.start +
                  sim_shared_arrays.count * SLOT_BYTES + SLOT_BYTES / 2;
    sim_commit(start, SLOT_BYTES / 2);
    struct region *array = sim_region_add(
        &sim_shared_arrays,
        (struct region){.span = {start, size}, .space = SHARED, .name = name});
    array->words = round_up(most, WORD) / WORD;
    return array;
}

static struct region *array_of(const struct sim_shared_slot *slot)
{
    size_t offset = (size_t)((char *)slot->address - sim_shared_space.start);
    return sim_shared_arrays.items[offset / SLOT_BYTES];
}

static size_t words_in_use(const struct region *array)
{
    return round_up(array->span.size, WORD) / WORD;
}

static void fill_with_rubbish(struct region *array)
{
    memset(array->span.start, 0xff, array->span.size);
    TELL_WATCHER(renewed, array);
}

/* The first array is the dynamic one. */
void *sim_dynamic_shared(void)
{
    if (!sim_shared_space.start) {
        sim_shared_space = sim_reserve((size_t)MAX_SLOTS * SLOT_BYTES);
        add_array(0, sim_device.sharedMemPerBlockOptin, NULL);
    }
    return sim_shared_arrays.items[0]->span.start;
}

void *sim_shared_array(struct sim_shared_slot *slot, size_t size,
                       const char *name)
{
    if (!slot->address) {
        sim_dynamic_shared();
        slot->address = add_array(size, size, name)->span.start;
    }
    return slot->address;
}

/* Gives the running block the array, if it does not have it yet. */
void sim_shared_declare(struct sim_shared_slot *slot)
{
    if (slot->last_block == block.number)
        return;
    slot->last_block = block.number;
    declared[block.declared_count++] = slot;
    fill_with_rubbish(array_of(slot));
    block.bytes += array_of(slot)->span.size;
}

void sim_shared_begin_block(size_t dynamic_bytes)
{
    static unsigned long long blocks;
    sim_dynamic_shared();
    struct region *dynamic = sim_shared_arrays.items[0];
    dynamic->span.size = dynamic->usable = dynamic_bytes;
    fill_with_rubbish(dynamic);
    block = (struct block_memory){++blocks, dynamic_bytes, 0};
}

size_t sim_shared_bytes_in_use(void)
{
    return block.bytes;
}

static struct region *array_in_use(size_t i)
{
    if (i == 0)
        return sim_shared_arrays.items[0];
    return i <= block.declared_count ? array_of(declared[i - 1]) : NULL;
}

struct saved_shared *sim_shared_save(void)
{
    struct region *array;
    size_t list_bytes = block.declared_count * sizeof(void *),
           size = list_bytes;
    for (size_t i = 0; (array = array_in_use(i)); i++)
        size += array->span.size + words_in_use(array);
    struct saved_shared *saved = sim_grow(NULL, sizeof *saved + size);
    saved->block = block;
    char *to = mempcpy(saved->bytes, declared, list_bytes);
    for (size_t i = 0; (array = array_in_use(i)); i++) {
        to = mempcpy(to, array->span.start, array->span.size);
        if (array->written)
            to = mempcpy(to, array->written, words_in_use(array));
    }
    return saved;
}

/* Records of accesses are not kept, and another block's must not be seen. */
void sim_shared_restore(struct saved_shared *saved)
{
    struct region *array;
    block = saved->block;
    size_t list_bytes = block.declared_count * sizeof(void *);
    memcpy(declared, saved->bytes, list_bytes);
    for (size_t i = 0; i < block.declared_count; i++)
        declared[i]->last_block = block.number;
    const char *from = saved->bytes + list_bytes;
    for (size_t i = 0; (array = array_in_use(i)); i++) {
        memcpy(array->span.start, from, array->span.size);
        from += array->span.size;
        if (!array->written)
            continue;
        memcpy(array->written, from, words_in_use(array));
        from += words_in_use(array);
        memset(array->records, 0, words_in_use(array) * sizeof(uint64_t));
    }
    free(saved);
}
