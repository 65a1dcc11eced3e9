/* Atomics. Threads take turns on one core, so an update needs no lock. */
#include <string.h>

#include "device/access.h"

unsigned long long sim_atomic_load(const volatile void *target, size_t size,
                                   enum sim_atomic_kind kind)
{
    const void *address = (const void *)target;
    if (!sim_running)
        sim_die_at(CALLER, "host code cannot call a device atomic");
    if ((uintptr_t)address % size)
        sim_fault(CALLER, cudaErrorMisalignedAddress,
                  "Check any cast that made this pointer.",
                  "misaligned atomic: the address is not a multiple of %zu",
                  size);
    if (span_holds(sim_stack, address, 1))
        sim_fault(CALLER, cudaErrorInvalidAddressSpace,
                  "Atomics work only on global and shared memory.",
                  "atomic update of a thread's own variable");
    sim_poll(address, CALLER);
    if (kind == SIM_ATOMIC_OVERWRITES)
        find_site(CALLER, REPLACING_ATOMIC)->read_unwritten = true;
    check_device_access(
        address, size,
        kind == SIM_ATOMIC_COUNTS ? COUNTING_ATOMIC : REPLACING_ATOMIC, CALLER);
    unsigned long long bits = 0;
    memcpy(&bits, address, size);
    return bits;
}

void sim_atomic_store(volatile void *target, size_t size,
                      unsigned long long bits)
{
    void *address = (void *)target;
    if (memcmp(address, &bits, size) == 0)
        return;
    memcpy(address, &bits, size);
    sim_thread->polls = 0;
    sim_reads_left = READS_BETWEEN_LOOKS;
    sim_progress++;
}
