/* The functions that g++ calls from code built with -fsanitize=thread,
 * bounds-strict and alignment, and -fsanitize-coverage=trace-pc. They stand in
 * for libtsan and libubsan. */
#include <stdlib.h>
#include <string.h>

#include "device/shortcuts.h"
#include "host/host.h"

ALWAYS_INLINE void check_any_access(const void *address, size_t size,
                                    enum access_kind kind, const void *code)
{
    if (sim_running)
        check_access(address, size, kind, code);
    else if (is_device_address(address))
        sim_host_access(address, size, kind, code);
}

#define HOOK(name, size, kind)                                                 \
    static __attribute__((noinline)) void check_##name##size(void *address,    \
                                                             const void *code) \
    {                                                                          \
        check_any_access(address, size, kind, code);                           \
    }                                                                          \
    void __tsan_##name##size(void *address)                                    \
    {                                                                          \
        if (!took_shortcut(address, size, kind, CALLER))                       \
            check_##name##size(address, CALLER);                               \
    }
#define ACCESS_HOOKS(size)                   \
    HOOK(read, size, READ)                   \
    HOOK(write, size, WRITE)                 \
    HOOK(volatile_read, size, VOLATILE_READ) \
    HOOK(volatile_write, size, VOLATILE_WRITE)

ACCESS_HOOKS(1)
ACCESS_HOOKS(2)
ACCESS_HOOKS(4)
ACCESS_HOOKS(8)
ACCESS_HOOKS(16)

static void check_range(const void *address, size_t size, bool is_write,
                        const void *code)
{
    enum access_kind kind = is_write ? WRITE : READ;
    if (sim_profiling && sim_running)
        find_site(code, kind)->is_range = true;
    if (size)
        check_any_access(address, size, kind, code);
}

void __tsan_read_range(void *address, size_t size)
{
    check_range(address, size, false, CALLER);
}
void __tsan_write_range(void *address, size_t size)
{
    check_range(address, size, true, CALLER);
}

/* cuda_runtime.h sends these C library functions here. */
void *sim_memcpy(void *to, const void *from, size_t size)
{
    check_range(from, size, false, CALLER);
    check_range(to, size, true, CALLER);
    return memmove(to, from, size);
}

void *sim_memset(void *to, int byte, size_t size)
{
    check_range(to, size, true, CALLER);
    return memset(to, byte, size);
}

int sim_memcmp(const void *a, const void *b, size_t size)
{
    check_range(a, size, false, CALLER);
    check_range(b, size, false, CALLER);
    return memcmp(a, b, size);
}

size_t sim_fwrite(const void *from, size_t size, size_t count, FILE *file)
{
    check_range(from, size * count, false, CALLER);
    return fwrite(from, size, count, file);
}

/* Checked afterwards, as a file may be shorter than what was asked for. */
size_t sim_fread(void *to, size_t size, size_t count, FILE *file)
{
    count = fread(to, size, count, file);
    check_range(to, size * count, true, CALLER);
    return count;
}

int sim_rand(void)
{
    if (sim_running)
        sim_fault(CALLER, cudaErrorLaunchFailure,
                  "Make random numbers on the host, and copy them.",
                  "a kernel cannot call rand");
    return rand(); // NOLINT(cert-msc30-c,cert-msc50-cpp)
}

void sim_host_only(const char *name, const void *caller)
{
    if (sim_running)
        sim_fault(caller, cudaErrorLaunchFailure,
                  "Mark it __device__, or __host__ __device__.",
                  "a kernel cannot call the host function '%s'", name);
}

/* Every instrumented file calls this before any of its constructors. */
void __tsan_init(void)
{
    static bool done;
    if (!done)
        sim_check_at_exit();
    done = true;
}

void __tsan_func_entry(void *caller)
{
    if (RARELY(sim_profiling) && sim_running)
        sim_log_call(caller);
}

void __tsan_func_exit(void)
{
    if (RARELY(sim_profiling) && sim_running)
        sim_log_return();
}

/* Called at the head of each stretch of straight code. */
void __sanitizer_cov_trace_pc(void)
{
    sim_last_code = CALLER;
    if (RARELY(sim_profiling) && sim_running)
        sim_log_step(sim_last_code);
    COUNT_STEP(CALLER);
}

void __tsan_vptr_update(void **slot, void *table UNUSED)
{
    check_any_access(slot, sizeof *slot, WRITE, CALLER);
}

/* The records that g++ passes to the undefined-behaviour hooks. */
struct ubsan_location {
    const char *file;
    uint32_t line, column;
};

struct ubsan_type {
    uint16_t kind, info;
    char name[];
};

struct ubsan_bounds {
    struct ubsan_location location;
    const struct ubsan_type *array, *index;
};

struct ubsan_alignment {
    struct ubsan_location location;
    const struct ubsan_type *type;
    unsigned char log_alignment;
};

void __ubsan_handle_out_of_bounds(const struct ubsan_bounds *bounds,
                                  uintptr_t index)
{
    if (!sim_running || !sim_checks_on())
        return;
    bool is_int = bounds->index->info == (5 << 1 | 1); /* signed, 2^5 bits */
    sim_fault(CALLER, cudaErrorIllegalAddress,
              "Check the index against the array's declared size.",
              "out-of-bounds index %lld into an array of type %s",
              is_int ? (int)index : (long long)index, bounds->array->name);
}

void __ubsan_handle_type_mismatch_v1(const struct ubsan_alignment *access,
                                     uintptr_t address)
{
    unsigned alignment = 1U << access->log_alignment;
    if (sim_running)
        sim_fault(
            CALLER, cudaErrorMisalignedAddress,
            "Check any cast that made this pointer.",
            "misaligned access: the address is %u bytes past a multiple of %u",
            (unsigned)(address % alignment), alignment);
}
