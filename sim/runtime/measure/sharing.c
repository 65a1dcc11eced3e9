/* For SIM_COUNTS: how a warp's lanes share its work, and whether it makes
 * anything new.
 *
 * Work is the words that a block or a lane touches. A word counts again only
 * once it has passed between threads, so a loop that idles adds nothing. A lane
 * is lone if it does several times as much as all but the busiest eighth of its
 * warp. */
#include <stdlib.h>
#include <string.h>

#include "engine/events.h"
#include "measure/measure.h"
#include "measure/sharing.h"
#include "measure/tallies.h"

enum effort { READING, WRITING, STEPPING, EFFORTS };
enum { LONE_RATIO = 4, FEWEST_ENTRIES = 256 };

/* In a block of one thread, this many words are one element's worth. */
enum { ONE_ELEMENT = 8 };

/* The code is that which wins a running vote (Boyer and Moore). */
static struct load {
    uint64_t count, votes;
    const void *code;
} loads[MAX_BLOCK_THREADS][EFFORTS];

struct entry {
    uint64_t key[2];
    bool is_used, was_passed_on, was_read;
    unsigned version, lanes, writer;
    struct access store; /* the last, if it was to global memory */
};

static struct table {
    struct entry *entries;
    size_t count, capacity;
} words, touches, loaded_values;

static bool has_loads;

static struct entry *slot_for(const struct table *table, const uint64_t key[2])
{
    uint64_t hash =
        (key[0] ^ key[1] * 0xbf58476d1ce4e5b9U) * 0x9e3779b97f4a7c15U;
    for (size_t i = hash >> 32;; i++) {
        struct entry *entry = &table->entries[i & (table->capacity - 1)];
        if (!entry->is_used || !memcmp(entry->key, key, sizeof entry->key))
            return entry;
    }
}

static void grow(struct table *table)
{
    struct table old = *table;
    table->capacity = larger(2 * old.capacity, FEWEST_ENTRIES);
    table->entries = sim_zeroed(table->capacity * sizeof *old.entries);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].is_used)
            *slot_for(table, old.entries[i].key) = old.entries[i];
    sim_free_zeroed(old.entries, old.capacity * sizeof *old.entries);
}

static struct entry *enter(struct table *table, uint64_t first, uint64_t second)
{
    if (2 * table->count >= table->capacity)
        grow(table);
    struct entry *entry = slot_for(table, (uint64_t[]){first, second});
    if (!entry->is_used) {
        *entry = (struct entry){.key = {first, second}, .is_used = true};
        table->count++;
    }
    return entry;
}

static void clear(struct table *table)
{
    sim_free_zeroed(table->entries, table->capacity * sizeof *table->entries);
    *table = (struct table){0};
}

static void add_load(enum effort effort, const void *code)
{
    struct load *load = &loads[sim_thread->number][effort];
    has_loads = true;
    load->count++;
    if (!load->votes)
        load->code = code;
    load->votes = load->code == code ? load->votes + 1 : load->votes - 1;
}

void sim_share_step(const void *code)
{
    add_load(STEPPING, code);
}

void sim_share_print(const void *code)
{
    add_load(WRITING, code);
    sim_tally(WORDS_TOUCHED, code, 1);
    sim_tally(NEW_WORDS, code, 1);
}

static char *address_of(const struct access *word)
{
    return word->region->span.start + word->offset;
}

static struct entry *enter_value(const struct access *word)
{
    uint32_t value = 0;
    memcpy(&value, address_of(word), word->size);
    return enter(&loaded_values, word->offset, value);
}

/* Returns a number that rises whenever a thread's write may be news. */
static unsigned follow_word(const struct access *word)
{
    struct entry *entry = enter(&words, (uintptr_t)address_of(word), 0);
    bool is_write = writes(word->site->kind);
    entry->was_passed_on |= entry->writer != sim_thread->number;
    if (is_write && (entry->was_passed_on || !entry->version)) {
        entry->version++;
        entry->writer = sim_thread->number;
        entry->was_passed_on = entry->was_read = false;
        sim_tally(WORDS_TOUCHED, word->site->code, 1);
    } else if (!is_write && !entry->was_read) {
        entry->was_read = true;
        sim_tally(WORDS_TOUCHED, word->site->code, 1);
    }
    if (word->region->space == SHARED || word->region->made_by_kernel)
        return entry->version;
    if (is_write)
        entry->store = *word;
    else if (!entry->store.region)
        enter_value(word)->lanes = 1;
    return entry->version;
}

static void touch(const struct access *word)
{
    unsigned version = follow_word(word), thread = sim_thread->number;
    enum effort effort = writes(word->site->kind) ? WRITING : READING;
    struct entry *entry = enter(&touches, (uintptr_t)address_of(word),
                                thread / WARP_SIZE * EFFORTS + effort);
    if (entry->version != version)
        entry->lanes = 0;
    entry->version = version;
    unsigned lane = 1U << thread % WARP_SIZE;
    if (!(entry->lanes & lane))
        add_load(effort, word->site->code);
    entry->lanes |= lane;
}

void sim_share_access(const struct access *access)
{
    for (size_t done = 0; done < access->size; done += WORD_BYTES) {
        struct access word = *access;
        word.offset += done;
        word.size = smaller(access->size - done, WORD_BYTES);
        touch(&word);
    }
}

static int compare_counts(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a < b) - (a > b);
}

/* The most that a lane of this warp may do without being lone. */
static uint64_t fair_load(unsigned first, unsigned lanes, enum effort effort)
{
    if (lanes == 1)
        return effort == STEPPING ? UINT64_MAX : ONE_ELEMENT;
    uint64_t counts[WARP_SIZE];
    for (unsigned lane = 0; lane < lanes; lane++)
        counts[lane] = loads[first + lane][effort].count;
    qsort(counts, lanes, sizeof *counts, compare_counts);
    return LONE_RATIO * counts[(lanes + 7) / 8];
}

static void tally_lone_lanes(unsigned first, enum effort effort)
{
    unsigned lanes =
        (unsigned)smaller(sim_block.thread_count - first, WARP_SIZE);
    uint64_t fair = fair_load(first, lanes, effort);
    for (unsigned thread = first; thread < first + lanes; thread++) {
        const struct load *load = &loads[thread][effort];
        if (load->count > fair)
            sim_tally(effort == STEPPING ? LONE_STEPS : LONE_WORDS, load->code,
                      load->count);
    }
}

/* A store is not new if the block loaded that value from the same offset. */
static void tally_new_words(void)
{
    for (size_t i = 0; i < words.capacity; i++) {
        const struct access *store = &words.entries[i].store;
        if (store->region && !enter_value(store)->lanes)
            sim_tally(NEW_WORDS, store->site->code, 1);
    }
}

static void finish_block(void)
{
    if (!has_loads)
        return;
    for (unsigned first = 0; first < sim_block.thread_count; first += WARP_SIZE)
        for (int effort = 0; effort < EFFORTS; effort++)
            tally_lone_lanes(first, effort);
    tally_new_words();
    memset(loads, 0, sim_block.thread_count * sizeof *loads);
    has_loads = false;
    clear(&words);
    clear(&touches);
    clear(&loaded_values);
}
SUBSCRIBE(block_left, finish_block)
