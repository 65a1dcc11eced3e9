/* What is checked and printed when the program ends. */
#include <stdlib.h>

#include "measure/measure.h"
#include "measure/tallies.h"
#include "host/host.h"

static bool is_leak(const struct region *region)
{
    return !region->freed_at && !region->made_by_kernel &&
           !region->ordered.given_back_at;
}

static void report_leaks(void)
{
    struct region **all = sim_allocations.items;
    for (size_t i = 0; i < sim_allocations.count; i++) {
        size_t count = 0, bytes = 0;
        if (!is_leak(all[i]))
            continue;
        for (size_t j = i; j < sim_allocations.count; j++) {
            if (is_leak(all[j]) && sim_users_site(all[j]->made_at) ==
                                       sim_users_site(all[i]->made_at)) {
                count++;
                bytes += all[j]->span.size;
                all[j]->freed_at = all[j]->made_at;
            }
        }
        sim_tally(LEAKED_BYTES, all[i]->made_at, bytes);
        sim_warn(all[i]->made_at,
                 "leak: %zu bytes, in %zu allocation%s made here, were never "
                 "given to %s",
                 bytes, count, count == 1 ? "" : "s",
                 all[i]->space == PINNED ? "cudaFreeHost" : "cudaFree");
    }
}

static void check_program(int status)
{
    sim_run_queue();
    const struct work *kernel = sim_unawaited_work(NULL, true);
    bool is_sound = status == 0 && !sim_reported_error();
    if (kernel && (is_sound || sim_has_device_output()))
        sim_warn(kernel->site,
                 "the program ended without waiting for this kernel%s; call "
                 "cudaDeviceSynchronize",
                 sim_has_device_output() ? ", so what it printed is lost" : "");
    /* A program that gave up has better things to hear about. */
    if (status == 0 && !sim_context_is_broken())
        report_leaks();
}

/* Runs after the program's own exit handlers and destructors. */
static void finish(int status, void *unused UNUSED)
{
    ONE_HOST_THREAD_AT_A_TIME;
    if (!sim_running && sim_checks_on())
        check_program(status);
    sim_print_profile();
    if (sim_reported_error() && status == 0) {
        /* glibc runs the remaining handlers, and the last status wins. */
        exit(EXIT_FAILURE);
    }
}

void sim_check_at_exit(void)
{
    on_exit(finish, NULL);
}
