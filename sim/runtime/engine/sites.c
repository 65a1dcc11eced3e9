/* The table of sites, an open-addressed hash that never shrinks. */
#include "engine/sites.h"

struct site sim_sites[SITE_SLOTS];

struct site *sim_add_site(const void *code, enum access_kind kind)
{
    static struct region nowhere;
    static unsigned count;
    size_t slot = first_site_slot(code);
    for (; sim_sites[slot].key; slot = (slot + 1) % SITE_SLOTS)
        if (sim_sites[slot].key == site_key(code, kind))
            return &sim_sites[slot];
    if (++count == SITE_SLOTS)
        sim_die_at(code,
                   "the simulator's limit is %d different loads and stores",
                   SITE_SLOTS - 1);
    sim_sites[slot] = (struct site){.key = site_key(code, kind),
                                    .region = &nowhere,
                                    .code = code,
                                    .number = slot,
                                    .kind = kind};
    return &sim_sites[slot];
}
