/* Messages to the user, each with the source line that caused it. */
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"

static bool reported_error;

#define PRINT(origin, kind, format)                \
    do {                                           \
        va_list arguments;                         \
        va_start(arguments, format);               \
        fflush(stdout);                            \
        fprintf(stderr, "%s%s", (origin), (kind)); \
        vfprintf(stderr, (format), arguments);     \
        fputc('\n', stderr);                       \
        va_end(arguments);                         \
    } while (0)

struct phrase sim_phrase(const char *format, ...)
{
    struct phrase phrase;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase.text, sizeof phrase.text, format, arguments);
    va_end(arguments);
    return phrase;
}

struct phrase sim_with_commas(double number)
{
    struct phrase digits = sim_phrase("%.0f", number), grouped = {""};
    char *to = grouped.text;
    for (const char *from = digits.text; *from; from++) {
        if (from != digits.text && strlen(from) % 3 == 0)
            *to++ = ',';
        *to++ = *from;
    }
    return grouped;
}

bool sim_is_first_report_at(const void *site)
{
    static const void **sites;
    static size_t count;
    for (size_t i = 0; i < count; i++)
        if (sites[i] == site)
            return false;
    APPEND(sites, count) = site;
    return true;
}

/* Returns whether it spoke, and so whether notes should follow. */
bool sim_warn(const void *site, const char *format, ...)
{
    if (!sim_checks_on() || !sim_is_first_report_at(site))
        return false;
    PRINT(sim_place(site).text, ": warning: ", format);
    return true;
}

void sim_error(const void *site, const char *format, ...)
{
    reported_error = true;
    PRINT(sim_place(site).text, ": error: ", format);
}

void sim_note(const char *format, ...)
{
    PRINT("", "    ", format);
}

bool sim_reported_error(void)
{
    return reported_error;
}

/* Ends the program after an error that it could not survive. */
void sim_stop(void)
{
    sim_flush_device_output();
    fflush(stdout);
    _exit(EXIT_FAILURE);
}

void sim_die(const char *format, ...)
{
    PRINT("simulator", ": error: ", format);
    _exit(EXIT_FAILURE);
}

void sim_die_at(const void *site, const char *format, ...)
{
    sim_flush_device_output();
    PRINT(sim_place(site).text, ": error: ", format);
    _exit(EXIT_FAILURE);
}

void sim_unsupported(const char *feature)
{
    sim_die_at(CALLER, "the simulator has no %s", feature);
}
