/* -fsanitize=thread turns the host's atomic operations into calls. The C++
 * library and gcov's counters need them to do just what they did before. */
#include "host/host.h"

#define ORDER __ATOMIC_SEQ_CST

static void *noted(void *address)
{
    struct region *region =
        span_holds(sim_heap, address, 1) ? sim_region_at(address) : NULL;
    if (region)
        region->has_host_atomics = true;
    return address;
}

#define UPDATE(bits, name, builtin)                                      \
    uint##bits##_t __tsan_atomic##bits##_##name(                         \
        uint##bits##_t *address, uint##bits##_t value, int order UNUSED) \
    {                                                                    \
        return builtin((uint##bits##_t *)noted(address), value, ORDER);  \
    }

#define COMPARE(bits, name)                                                 \
    bool __tsan_atomic##bits##_##name(                                      \
        uint##bits##_t *address, uint##bits##_t *expected,                  \
        uint##bits##_t value, int order UNUSED, int failure_order UNUSED)   \
    {                                                                       \
        return __atomic_compare_exchange_n(address, expected, value, false, \
                                           ORDER, ORDER);                   \
    }

#define ATOMICS(bits)                                                        \
    uint##bits##_t __tsan_atomic##bits##_load(const uint##bits##_t *address, \
                                              int order UNUSED)              \
    {                                                                        \
        return __atomic_load_n(address, ORDER);                              \
    }                                                                        \
    UPDATE(bits, store, __atomic_exchange_n)                                 \
    UPDATE(bits, exchange, __atomic_exchange_n)                              \
    UPDATE(bits, fetch_add, __atomic_fetch_add)                              \
    UPDATE(bits, fetch_sub, __atomic_fetch_sub)                              \
    UPDATE(bits, fetch_and, __atomic_fetch_and)                              \
    UPDATE(bits, fetch_or, __atomic_fetch_or)                                \
    UPDATE(bits, fetch_xor, __atomic_fetch_xor)                              \
    COMPARE(bits, compare_exchange_strong)                                   \
    COMPARE(bits, compare_exchange_weak)

ATOMICS(8)
ATOMICS(16)
ATOMICS(32)
ATOMICS(64)

void __tsan_atomic_thread_fence(int order UNUSED)
{
    __atomic_thread_fence(ORDER);
}
