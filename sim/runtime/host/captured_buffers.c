/* A captured copy keeps the address of its host memory, and not the contents.
 * This watches that pageable memory is still there when the graph runs. */
#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "host/graphs.h"

enum { MOST_COMPARED = 256 };

struct buffer_watch {
    struct buffer_watch *next, **link;
    const void *site;
    const char *start;
    unsigned long long capture, thread;
    struct frame frame; /* all zero unless it is a local variable */
    bool is_source;
    atomic_bool is_freed;
    size_t compared;
    char first_bytes[MOST_COMPARED];
};

/* Any thread may free memory, outside the runtime's lock. */
static pthread_mutex_t list_lock = PTHREAD_MUTEX_INITIALIZER;
static struct buffer_watch *watches;
static atomic_size_t watch_count;

void sim_note_host_free(void *start)
{
    if (!watch_count || !start)
        return;
    struct span block = {start, malloc_usable_size(start)};
    pthread_mutex_lock(&list_lock);
    for (struct buffer_watch *watch = watches; watch; watch = watch->next)
        if (span_holds(block, watch->start, 1))
            watch->is_freed = true;
    pthread_mutex_unlock(&list_lock);
}

/* A loop's variable has the same address each time round. */
static void check_not_refilled(const struct buffer_watch *watch)
{
    const struct buffer_watch *old = watch->next;
    while (old && !(old->capture == watch->capture &&
                    old->start == watch->start && old->is_source))
        old = old->next;
    if (!old || old->is_freed ||
        memcmp(old->first_bytes, watch->first_bytes,
               smaller(old->compared, watch->compared)) == 0)
        return;
    if (sim_warn(watch->site,
                 "this captured copy's source has changed since it was "
                 "captured at %s",
                 sim_place(old->site).text)) {
        sim_note("a graph reads host memory when it runs, so both copies will "
                 "send the same bytes");
        sim_note(
            "Give each copy its own memory, and keep it as long as the graph.");
    }
}

struct buffer_watch *sim_watch_buffer(const void *site,
                                      const struct capture *capture,
                                      const char *start, size_t size,
                                      bool is_source)
{
    if (!sim_checks_on())
        return NULL;
    struct buffer_watch *watch = sim_zeroed(sizeof *watch);
    *watch = (struct buffer_watch){
        .link = &watches,
        .site = site,
        .start = start,
        .capture = capture->id,
        .thread = sim_host_thread(),
        .frame = sim_frame_holding(start),
        .is_source = is_source,
        .compared = is_source ? smaller(size, MOST_COMPARED) : 0};
    memcpy(watch->first_bytes, start, watch->compared);
    pthread_mutex_lock(&list_lock);
    watch->next = watches;
    if (watches)
        watches->link = &watch->next;
    watches = watch;
    watch_count++;
    pthread_mutex_unlock(&list_lock);
    check_not_refilled(watch);
    return watch;
}

void sim_stop_watching(struct buffer_watch *watch)
{
    if (!watch)
        return;
    pthread_mutex_lock(&list_lock);
    *watch->link = watch->next;
    if (watch->next)
        watch->next->link = watch->link;
    watch_count--;
    pthread_mutex_unlock(&list_lock);
    free(watch);
}

static bool function_has_returned(const struct buffer_watch *watch)
{
    if (!watch->frame.end || watch->thread != sim_host_thread())
        return false;
    struct frame now = sim_frame_holding(watch->start);
    return now.end != watch->frame.end || now.function != watch->frame.function;
}

/* Reports it too. */
bool sim_buffer_is_gone(const struct buffer_watch *watch)
{
    if (!watch || !(watch->is_freed || function_has_returned(watch)))
        return false;
    if (sim_is_first_report_at(watch->site)) {
        sim_error(watch->site,
                  "the %s of this captured copy is gone by the time that the "
                  "graph runs",
                  watch->is_source ? "source" : "destination");
        sim_note(
            watch->is_freed
                ? "it was host memory that has been freed"
                : "it was a local variable of a function that has returned");
        sim_note("A graph keeps only the address. Keep the memory as long as "
                 "the graph.");
    }
    return true;
}
