/* The commonest accesses, dealt with as check_at_site would. These call
 * nothing, so a hook that gets no further has few registers to save. */
#ifndef SIM_SHORTCUTS_H
#define SIM_SHORTCUTS_H

#include "device/access.h"

/* A whole word, in the region that this site used last, with nothing to report.
 * When it returns false it has changed nothing. */
ALWAYS_INLINE bool took_plain_word(const void *address, enum access_kind kind,
                                   const struct site *site)
{
    if (RARELY(!site || sim_profiling ||
               (uintptr_t)address & site->misaligned_bits))
        return false;
    struct region *region = site->region;
    size_t offset = (uintptr_t)address - (uintptr_t)region->span.start;
    size_t word = offset / WORD_BYTES;
    if (RARELY(word >= region->usable / WORD_BYTES || offset % WORD_BYTES ||
               !region->records))
        return false;
    uint8_t *written = region->written;
    bool needs_a_look =
        writes(kind)
            ? sim_store_is_watched || sim_thread->junk_from
            : sim_reads_left <= 1 || (written && written[word] != WHOLE_WORD);
    if (RARELY(
            needs_a_look ||
            !record_quickly(region, word, new_record(site, kind, WHOLE_WORD))))
        return false;
    if (!writes(kind)) {
        sim_reads_left--;
        return true;
    }
    note_store(site->code);
    if (written)
        written[word] = WHOLE_WORD;
    return true;
}

ALWAYS_INLINE bool took_shortcut(const void *address, size_t size,
                                 enum access_kind kind,
                                 const struct sim_site *at,
                                 const struct path *caller)
{
    if (size == WORD_BYTES && (kind == READ || kind == WRITE) &&
        took_plain_word(address, kind, known_site(at, caller, kind)))
        return true;
    if (span_holds(sim_stack, address, 1))
        return !sim_margin_salt;
    return kind == READ && is_built_in(address);
}

#endif
