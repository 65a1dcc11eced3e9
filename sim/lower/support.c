#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "support.h"

enum { CHUNK_BYTES = 1 << 20 };

jmp_buf failure;
const char *failure_cause;

static struct chunk {
    struct chunk *earlier;
    size_t used, size;
    _Alignas(max_align_t) char bytes[];
} *newest;

void give_up(const char *cause)
{
    failure_cause = cause;
    longjmp(failure, 1);
}

void *allocate(size_t size)
{
    size = round_up(size, _Alignof(max_align_t));
    if (!newest || size > newest->size - newest->used) {
        size_t room = larger(size, CHUNK_BYTES);
        struct chunk *chunk = calloc(1, sizeof *chunk + room);
        if (!chunk)
            give_up("out of memory");
        *chunk = (struct chunk){.earlier = newest, .size = room};
        newest = chunk;
    }
    newest->used += size;
    return newest->bytes + newest->used - size;
}

void release_everything(void)
{
    while (newest) {
        struct chunk *earlier = newest->earlier;
        free(newest);
        newest = earlier;
    }
}

/* An array is full when its count is a power of two. */
void *make_room(void *array, size_t count, size_t item_size)
{
    if (count & (count - 1))
        return array;
    void *grown = allocate(larger(2 * count, 1) * item_size);
    return count ? memcpy(grown, array, count * item_size) : grown;
}

char *format(const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    size_t size = (size_t)vsnprintf(NULL, 0, pattern, arguments) + 1;
    va_end(arguments);
    char *text = allocate(size);
    va_start(arguments, pattern);
    vsnprintf(text, size, pattern, arguments);
    va_end(arguments);
    return text;
}

bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool is_among(const char *word, const char *list)
{
    size_t length = strlen(word);
    for (const char *at = list; length && (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return true;
    return false;
}

static struct entry *find_entry(const struct table *table, const char *key)
{
    size_t slot = 0;
    for (const char *at = key; *at; at++)
        slot = slot * 31 + (unsigned char)*at;
    for (slot *= 0x9e3779b1U;; slot++) {
        struct entry *entry = &table->entries[slot % table->capacity];
        if (!entry->key || strcmp(entry->key, key) == 0)
            return entry;
    }
}

void *look_up(const struct table *table, const char *key)
{
    return table->count ? find_entry(table, key)->value : NULL;
}

void enter(struct table *table, const char *key, void *value)
{
    if (2 * table->count >= table->capacity) {
        struct table old = *table;
        table->capacity = 4 * old.capacity + 61;
        table->entries = allocate(table->capacity * sizeof(struct entry));
        for (size_t i = 0; i < old.capacity; i++)
            if (old.entries[i].key)
                *find_entry(table, old.entries[i].key) = old.entries[i];
    }
    struct entry *entry = find_entry(table, key);
    table->count += !entry->key;
    *entry = (struct entry){key, value};
}
