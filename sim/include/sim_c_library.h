/* The parts of the C and C++ libraries that a kernel may call. Each is declared
 * before the library's own header, whose `using` then takes it into std. */
#ifndef SIM_C_LIBRARY_H
#define SIM_C_LIBRARY_H

#include <stddef.h>

#include "sim_sides.h"

extern "C" {
SIM_BEGIN_DEVICE_FUNCTIONS
int printf(const char *format, ...);
void *malloc(size_t size);
void free(void *pointer);
long clock(void);
void __assert_fail(const char *condition, const char *file, unsigned line,
                   const char *function) __attribute__((noreturn));
SIM_END_DEVICE_FUNCTIONS
}

SIM_BUILT_IN void *memcpy(void *to, const void *from, size_t size)
{
    return __builtin_memmove(to, from, size);
}

SIM_BUILT_IN void *memset(void *to, int byte, size_t size)
{
    return __builtin_memset(to, byte, size);
}

#define SIM_ABS(name, type)        \
    SIM_BUILT_IN type name(type x) \
    {                              \
        return x < 0 ? -x : x;     \
    }
SIM_ABS(abs, int)
SIM_ABS(labs, long)
SIM_ABS(llabs, long long)
namespace std
{
SIM_ABS(abs, long)
SIM_ABS(abs, long long)
} // namespace std
#undef SIM_ABS

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* The host's mathematical functions serve the device too. This macro has
 * libstdc++ give us the C header alone, with none of its own. */
#define _GLIBCXX_INCLUDE_NEXT_C_HEADERS
SIM_BEGIN_EITHER_SIDE
#include <math.h>
SIM_END_EITHER_SIDE
#undef _GLIBCXX_INCLUDE_NEXT_C_HEADERS
#include <math.h>
#include <new>

#endif
