/* Turns code addresses into FILE:LINE with addr2line, which comes with g++. */
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/base.h"

enum { BATCH = 256, FIXED_ARGUMENTS = 4 };

static struct known_place {
    const void *site;
    struct place place; /* empty if the site is not in the user's source */
} * known;
static size_t known_count;

static struct known_place *find_known(const void *site)
{
    for (size_t i = 0; i < known_count; i++)
        if (known[i].site == site)
            return &known[i];
    return NULL;
}

static FILE *start_addr2line(const struct known_place *places, size_t count,
                             pid_t *child)
{
    static char program[64], addresses[BATCH][24];
    snprintf(program, sizeof program, "/proc/%d/exe", (int)getpid());
    char *argv[FIXED_ARGUMENTS + BATCH + 1] = {"addr2line", "-ai", "-e",
                                               program};
    for (size_t i = 0; i < count; i++) {
        /* A return address belongs to the instruction after the call. */
        snprintf(addresses[i], sizeof addresses[i], "%zx",
                 (size_t)places[i].site - 1);
        argv[FIXED_ARGUMENTS + i] = addresses[i];
    }

    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return NULL;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    int failed = posix_spawnp(child, argv[0], &actions, NULL, argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (failed) {
        close(ends[0]);
        return NULL;
    }
    return fdopen(ends[0], "r");
}

static bool is_users_line(const char *line)
{
    return strchr(line, ':') && *line != '?' &&
           !strstr(line, "/simcc/include/") && !strstr(line, "sim/runtime/");
}

static void set_place(struct place *place, char *line)
{
    char *colon = strrchr(line, ':');
    colon[1 + strspn(colon + 1, "0123456789")] = '\0';
    while (strncmp(line, "./", 2) == 0)
        line += 2;
    snprintf(place->text, sizeof place->text, "%s", line);
}

/* Each address is echoed, and followed by its inline frames, innermost first.
 */
static void look_up(struct known_place *places, size_t count)
{
    pid_t child;
    FILE *frames = count ? start_addr2line(places, count, &child) : NULL;
    if (!frames)
        return;
    char line[sizeof places->place.text];
    for (size_t seen = 0; fgets(line, sizeof line, frames);) {
        if (strncmp(line, "0x", 2) == 0 && !strchr(line, ':'))
            seen++;
        else if (seen - 1 < count && !*places[seen - 1].place.text &&
                 is_users_line(line))
            set_place(&places[seen - 1].place, line);
    }
    fclose(frames);
    waitpid(child, NULL, 0);
}

/* Starting addr2line is slow, so ask at once for all that will be needed. */
void sim_look_up_places(const void *const *sites, size_t count)
{
    size_t first = known_count;
    for (size_t i = 0; i < count; i++) {
        if (!find_known(sites[i]))
            APPEND(known, known_count) = (struct known_place){.site = sites[i]};
        if (known_count - first == BATCH || i + 1 == count) {
            look_up(known + first, known_count - first);
            first = known_count;
        }
    }
}

bool sim_has_place(const void *site)
{
    sim_look_up_places(&site, 1);
    return *find_known(site)->place.text;
}

struct place sim_place(const void *site)
{
    return sim_has_place(site) ? find_known(site)->place
                               : (struct place){"(unknown):0"};
}
