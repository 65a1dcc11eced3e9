/* The table of sites, an open-addressed hash that never shrinks. */
#include "engine/sites.h"

struct site sim_sites[SITE_SLOTS];

struct site *sim_add_site(const struct sim_site *at, const struct path *caller,
                          enum access_kind kind)
{
    static struct region nowhere;
    static unsigned count;
    size_t slot = hash_of_path(at, caller) % SITE_SLOTS;
    for (; sim_sites[slot].key; slot = (slot + 1) % SITE_SLOTS)
        if (sim_sites[slot].key == site_key(at, kind) &&
            sim_sites[slot].caller == caller)
            return &sim_sites[slot];
    const void *code = path_to(at, caller);
    if (++count == SITE_SLOTS)
        sim_die_at(code,
                   "the simulator's limit is %d different loads and stores",
                   SITE_SLOTS - 1);
    sim_sites[slot] = (struct site){.key = site_key(at, kind),
                                    .caller = caller,
                                    .region = &nowhere,
                                    .code = code,
                                    .number = slot,
                                    .misaligned_bits = at->alignment - 1,
                                    .kind = kind};
    return &sim_sites[slot];
}
