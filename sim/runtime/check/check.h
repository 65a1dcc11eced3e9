/* What is remembered about memory: which bytes have been written, and up to
 * three recent accesses to each four-byte word. That is at most 6.25 bytes a
 * byte.
 *
 * A word's records lie in three planes, and most regions need only the first.
 * Writes come before reads. With more than three to remember one is dropped,
 * which can hide a race but cannot invent one. The scheme follows
 * ThreadSanitizer's shadow cells. */
#ifndef SIM_CHECK_LAYER_H
#define SIM_CHECK_LAYER_H

#include "engine/engine.h"
#include "engine/work.h"

enum { WHOLE_WORD = 0xf, PLANES = 3 };

/* A record, from its lowest bit. Time is highest, so records compare by age. */
enum {
    HAS_NEXT = 1,
    /* A plain write that stored what a rival had; a volatile one after a fence
     */
    HARMLESS = 2,
    IS_WRITE = 4,
    BYTES_SHIFT = 3,
    SITE_SHIFT = BYTES_SHIFT + WORD_BYTES
};
_Static_assert(SITE_SHIFT + SITE_BITS == THREAD_SHIFT,
               "a stamp must leave room for the rest of a record");

static inline uint64_t tick_of(uint64_t record)
{
    return record >> TICK_SHIFT;
}

static inline unsigned thread_of(uint64_t record)
{
    return (record >> THREAD_SHIFT) % MAX_BLOCK_THREADS;
}

static inline struct site *site_of(uint64_t record)
{
    return &sim_sites[(record >> SITE_SHIFT) % SITE_SLOTS];
}

static inline unsigned bytes_of(uint64_t record)
{
    return record >> BYTES_SHIFT & WHOLE_WORD;
}

static inline uint64_t **plane_of(struct region *region, int plane)
{
    return plane ? &region->more_records[plane - 1] : &region->records;
}

/* The bytes of a word that lie in [offset, end). */
static inline unsigned bytes_in_word(size_t word, size_t offset, size_t end)
{
    size_t first = word * WORD_BYTES;
    unsigned bytes = WHOLE_WORD;
    if (offset > first)
        bytes &= WHOLE_WORD << (offset - first);
    if (end < first + WORD_BYTES)
        bytes &= WHOLE_WORD >> (first + WORD_BYTES - end);
    return bytes;
}

/* history.c */
const struct work *sim_history(size_t *length);
bool sim_is_host_acting(void);
bool sim_has_unordered_work(void);
const struct work *sim_unordered_work_at(uint64_t tick);

/* order.c */
extern bool sim_any_has_acquired; /* the launch has used an atomic or a flag */
uint64_t sim_block_at(uint64_t tick);
enum relation sim_relate(uint64_t record, bool writing);
void sim_order_fence(enum sim_scope scope, const void *code);
void sim_order_global_flag(void);
void sim_order_acquire(uint64_t record);
void sim_order_acquire_unseen(void);
bool sim_was_fenced(uint64_t record);
const void *sim_narrow_fence_after(uint64_t record);
/* Whether one scope holds both the running thread and a record's. */
bool sim_is_in_scope(enum sim_scope scope, uint64_t record);

/* Atomics are atomic together only if each one's scope holds the other. */
static inline bool scopes_agree(const struct site *site, uint64_t record)
{
    enum sim_scope narrower = larger(site->scope, site_of(record)->scope);
    return narrower == SIM_SCOPE_DEVICE || sim_is_in_scope(narrower, record);
}

/* written.c */
void sim_shadow_symbols(void);
void sim_mark_written(struct region *region, size_t offset, size_t size);
void sim_copy_written(struct region *to, size_t to_offset,
                      const struct region *from, size_t from_offset,
                      size_t size);
void sim_check_written(const struct access *access);
bool sim_check_copied_back(const struct access *access);

/* races.c */
void sim_record_word(const struct access *access, size_t word, uint64_t record);
void sim_check_copy(const struct access *access, bool remember);
void sim_check_host_access(const struct access *access);
void sim_host_reads_flag(struct region *region, size_t offset);
void sim_watch_store(const struct access *access, uint64_t rival,
                     enum relation relation);
void sim_judge_store(void);

/* findings.c */
void sim_found_race(const struct access *access, uint64_t rival,
                    enum relation relation);
void sim_found_unwritten(const struct access *access);
void sim_report_findings(void);

ALWAYS_INLINE uint64_t new_record(const struct site *site,
                                  enum access_kind kind, unsigned bytes)
{
    return sim_worker->stamp | (uint64_t)site->number << SITE_SHIFT |
           bytes << BYTES_SHIFT | (writes(kind) ? IS_WRITE : 0);
}

/* Whether the running code began with a branch on what this read found. */
ALWAYS_INLINE bool was_just_tested(uint64_t read)
{
    enum { LONGEST_TEST = 64 }; /* instructions */
    const struct path *tested = site_of(read)->code;
    return tested->site->flags & SIM_IS_TESTED &&
           sim_worker->steps.last->number - tested->site->number <=
               LONGEST_TEST;
}

/* Takes a word's first access, and a read of a word that has only been read. */
ALWAYS_INLINE bool record_at_once(struct region *region, size_t word,
                                  uint64_t record)
{
    uint64_t *first = &region->records[word], old = *first;
    if (old < sim_worker->forget_before[region->space]) {
        *first = record;
        return true;
    }
    if (bytes_of(record) != WHOLE_WORD || record & IS_WRITE || old & IS_WRITE)
        return false;
    if ((old ^ record) >> THREAD_SHIFT) {
        uint64_t *second = region->more_records[0];
        if (RARELY(!second))
            return false;
        *first = old | HAS_NEXT;
        second[word] = record;
    }
    return true;
}

/* Takes those, and a thread's plain access to a word that only it has used. */
ALWAYS_INLINE bool record_quickly(struct region *region, size_t word,
                                  uint64_t record)
{
    if (record_at_once(region, word, record))
        return true;
    uint64_t *first = &region->records[word], old = *first;
    if (bytes_of(record) != WHOLE_WORD || (old ^ record) >> THREAD_SHIFT ||
        old & (HAS_NEXT | HARMLESS) || bytes_of(old) != WHOLE_WORD ||
        synchronises(site_of(old)->kind))
        return false;
    if (!(old & IS_WRITE) && RARELY(was_just_tested(old)))
        site_of(record)->guard = site_of(old);
    if (record & IS_WRITE)
        *first = record;
    return true;
}

#endif
