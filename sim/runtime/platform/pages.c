/* The simulator's own memory. Running out of it ends the program. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "platform/platform.h"

enum { LEAST_MAPPED = 64 << 10 };

void sim_out_of_memory(void)
{
    fflush(stdout);
    fputs("simulator: error: the host is out of memory, or 'ulimit -v' allows "
          "no more\n",
          stderr);
    _exit(EXIT_FAILURE);
}

static void *must_have(void *memory)
{
    if (!memory || memory == MAP_FAILED)
        sim_out_of_memory();
    return memory;
}

void *sim_grow(void *memory, size_t size)
{
    return must_have(realloc(memory, size ? size : 1));
}

/* The capacity is never stored: it is the next power of two. */
void *sim_make_room(void *array, size_t count, size_t item_size)
{
    bool is_full = (count & (count - 1)) == 0;
    return is_full ? sim_grow(array, larger(1, 2 * count) * item_size) : array;
}

/* They save page faults, but would waste too much of a vast, sparse array. */
void sim_prefer_huge_pages(void *start, size_t size)
{
    enum { PAGE = 4096, LEAST = 4 << 20, MOST = 512 << 20 };
    if (size >= LEAST && size <= MOST)
        madvise((char *)start - (uintptr_t)start % PAGE, size, MADV_HUGEPAGE);
}

/* Large pieces cost nothing until they are touched. */
void *sim_zeroed(size_t size)
{
    if (size < LEAST_MAPPED)
        return must_have(calloc(1, larger(size, 1)));
    void *memory =
        must_have(mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
    sim_prefer_huge_pages(memory, size);
    return memory;
}

void sim_free_zeroed(void *memory, size_t size)
{
    if (size < LEAST_MAPPED)
        free(memory);
    else if (memory)
        munmap(memory, size);
}

/* Claims addresses only. sim_commit makes part of them usable. */
struct span sim_reserve(size_t size)
{
    void *start = mmap(NULL, size, PROT_NONE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED)
        sim_out_of_memory();
    return (struct span){start, size};
}

void sim_commit(void *start, size_t size)
{
    if (mprotect(start, size, PROT_READ | PROT_WRITE) != 0)
        sim_out_of_memory();
}
