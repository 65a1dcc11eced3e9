/* Our lanes run one at a time, but a GPU's print in step. So each keeps a list
 * of its output, and of the turns it takes round loops that print. When the
 * warp stops, the lists are merged: the earliest place in the code goes first.
 */
#include <stdlib.h>

#include "device/output.h"

enum { LONGEST_LIST = 1024 };

struct entry {
    const void *code;
    char *text;
    size_t length, times;
};

static struct list {
    struct entry *entries;
    size_t count, merged;
} lists[WARP_SIZE];
static unsigned lanes_waiting;

static struct entry *next_of(unsigned lane)
{
    return &lists[lane].entries[lists[lane].merged];
}

static void merge_at(const void *code)
{
    size_t times = SIZE_MAX;
    FOR_EACH_LANE (lane, lanes_waiting)
        if (next_of(lane)->code == code)
            times = smaller(times, next_of(lane)->times);
    FOR_EACH_LANE (lane, lanes_waiting) {
        struct entry *entry = next_of(lane);
        if (entry->code != code)
            continue;
        entry->times -= times;
        if (entry->times)
            continue;
        if (entry->text)
            sim_hold_output(code, entry->text, entry->length);
        free(entry->text);
        if (++lists[lane].merged == lists[lane].count) {
            free(lists[lane].entries);
            lists[lane] = (struct list){0};
            lanes_waiting &= ~(1U << lane);
        }
    }
}

void sim_merge_lane_output(void)
{
    while (lanes_waiting) {
        const void *earliest = NULL;
        FOR_EACH_LANE (lane, lanes_waiting)
            if (!earliest || sim_comes_before(next_of(lane)->code, earliest))
                earliest = next_of(lane)->code;
        merge_at(earliest);
    }
}

void sim_add_lane_output(const void *code, char *text, size_t length)
{
    unsigned lane = sim_thread->number % WARP_SIZE;
    struct list *list = &lists[lane];
    if (!text && list->count && list->entries[list->count - 1].code == code) {
        list->entries[list->count - 1].times++;
        return;
    }
    APPEND(list->entries, list->count) = (struct entry){code, text, length, 1};
    lanes_waiting |= 1U << lane;
    if (list->count == LONGEST_LIST)
        sim_merge_lane_output();
}

static void merge_warp(unsigned warp UNUSED)
{
    sim_merge_lane_output();
}

SUBSCRIBE(warp_stalled, merge_warp)
SUBSCRIBE(faulted, sim_merge_lane_output)
