/* Memory that lasts for one run, strings, tables, and the way to give up. */
#ifndef LOWER_SUPPORT_H
#define LOWER_SUPPORT_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#define PRINTF_LIKE(n) __attribute__((format(printf, n, (n) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Zeroed, and freed only by release_everything. */
void *allocate(size_t size);
void release_everything(void);
void *make_room(void *array, size_t count, size_t item_size);

/* Adds an item to an array that only this macro grows. */
#define APPEND(array, count)                                            \
    (*((array) = make_room(array, count, sizeof(__typeof__(*(array)))), \
       &(array)[(count)++]))

char *format(const char *pattern, ...) PRINTF_LIKE(1);
bool starts_with(const char *text, const char *start);
/* Whether a list of words, with one space between each, has this one. */
bool is_among(const char *word, const char *list);

struct table {
    struct entry {
        const char *key;
        void *value;
    } *entries;
    size_t count, capacity;
};
void *look_up(const struct table *table, const char *key);
void enter(struct table *table, const char *key, void *value);

/* For input that clang would not write. It jumps to `failure`. */
extern jmp_buf failure;
extern const char *failure_cause;
_Noreturn void give_up(const char *cause);

static inline size_t round_up(size_t n, size_t unit)
{
    return (n + unit - 1) / unit * unit;
}

static inline size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

#endif
