/* SIM_COUNTS: what a whole program's kernels cost, and which lines to blame. */
#include <stdlib.h>
#include <string.h>

#include "measure/measure.h"
#include "measure/tallies.h"

enum measure {
    STEPS,
    STEPS_BY_ONE_THREAD,
    ACCESSES_BY_ONE_THREAD,
    GLOBAL_REQUESTS,
    SHARED_REQUESTS,
    SECTORS,
    BANK_CONFLICTS,
    ATOMICS,
    KERNELS_IN_A_ROW,
    ROUND_TRIPS,
    MEASURES
};

static const char *const names[MEASURES] = {
    [STEPS] = "steps",
    [STEPS_BY_ONE_THREAD] = "steps by one thread",
    [ACCESSES_BY_ONE_THREAD] = "accesses by one thread",
    [GLOBAL_REQUESTS] = "global requests",
    [SHARED_REQUESTS] = "shared requests",
    [SECTORS] = "sectors",
    [BANK_CONFLICTS] = "bank conflicts",
    [ATOMICS] = "atomics",
    [KERNELS_IN_A_ROW] = "kernels in a row",
    [ROUND_TRIPS] = "copies to the host and back"};

static struct tallies {
    struct tally {
        const void *code;
        uint64_t count;
    } * items;
    size_t count;
    uint64_t record;
} measures[MEASURES];

static FILE *file;
static const void *launch_site;

static void add(enum measure measure, const void *code, uint64_t count)
{
    struct tallies *tallies = &measures[measure];
    size_t t = tallies->count;
    while (t > 0 && tallies->items[t - 1].code != code)
        t--;
    if (t > 0)
        tallies->items[t - 1].count += count;
    else if (count)
        APPEND(tallies->items, tallies->count) = (struct tally){code, count};
}

/* For the longest of anything: a line is charged if it lengthens the record. */
static void add_if_record(enum measure measure, const void *code,
                          uint64_t length)
{
    if (length <= measures[measure].record)
        return;
    measures[measure].record = length;
    add(measure, code, 1);
}

bool sim_wants_tallies(void)
{
    static bool known;
    if (!known)
        file = sim_open_table("SIM_COUNTS");
    known = true;
    return file;
}

void sim_tally_launch(const struct launch *launch)
{
    launch_site = launch->site;
    measures[STEPS_BY_ONE_THREAD].record = 0;
    measures[ACCESSES_BY_ONE_THREAD].record = 0;
}

void sim_tally_step(const void *code)
{
    if (!file)
        return;
    add(STEPS, launch_site, 1);
    add_if_record(STEPS_BY_ONE_THREAD, code, ++sim_thread->steps);
}

void sim_tally_access(const struct site *site)
{
    if (!file)
        return;
    add_if_record(ACCESSES_BY_ONE_THREAD, site->code, ++sim_thread->accesses);
    if (is_atomic(site->kind))
        add(ATOMICS, site->code, 1);
}

void sim_tally_request(const struct request *request, unsigned transactions)
{
    const void *code = request->site->code;
    if (!file)
        return;
    if (request->is_shared) {
        add(SHARED_REQUESTS, code, 1);
        add(BANK_CONFLICTS, code,
            transactions - sim_fewest_wavefronts(request));
    } else {
        add(GLOBAL_REQUESTS, code, 1);
        add(SECTORS, code, transactions);
    }
}

void sim_tally_chain(const void *site, uint64_t kernels)
{
    add_if_record(KERNELS_IN_A_ROW, site, kernels);
}

void sim_tally_crossing(const void *site, bool is_to_device)
{
    static const void *copied_out_at;
    if (is_to_device && copied_out_at)
        add(ROUND_TRIPS, copied_out_at, 1);
    copied_out_at = is_to_device ? NULL : site;
}

static void write_measure(enum measure measure)
{
    const struct tallies *tallies = &measures[measure];
    for (size_t t = 0; t < tallies->count; t++) {
        struct place place = sim_place(tallies->items[t].code);
        *strrchr(place.text, ':') = '\t';
        fprintf(file, "%s\t%s\t%zu\n", names[measure], place.text,
                (size_t)tallies->items[t].count);
    }
}

static void look_up_all_places(void)
{
    const void **sites = NULL;
    size_t count = 0;
    for (int measure = 0; measure < MEASURES; measure++)
        for (size_t t = 0; t < measures[measure].count; t++)
            APPEND(sites, count) = measures[measure].items[t].code;
    sim_look_up_places(sites, count);
    free(sites);
}

void sim_write_tallies(void)
{
    if (!sim_wants_tallies())
        return;
    look_up_all_places();
    fputs("measure\tfile\tline\tcount\n", file);
    for (int measure = 0; measure < MEASURES; measure++)
        write_measure(measure);
    if (fflush(file) != 0)
        sim_die("cannot write the counts; is the disk full?");
}
