/* Shuffles and atomics. */
#include "../device_atomic_functions.h"
#include "../sim_warp.h"

/* A template gives way to the version that programs bring for older cards. */
#define SIM_ATOMIC_ADD(type, add)                                             \
    template <int = 0> SIM_BUILT_IN type atomicAdd(type *address, type value) \
    {                                                                         \
        const type old =                                                      \
            __sim::atomic_load(address, SIM_ATOMIC_COUNTS, SIM_SCOPE_DEVICE); \
        __sim::atomic_store(address, add(old, value));                        \
        return old;                                                           \
    }
SIM_ATOMIC_ADD(SIM_SINGLE, __hadd)
SIM_ATOMIC_ADD(SIM_PAIR, __hadd2)
#undef SIM_ATOMIC_ADD

SIM_SHUFFLES(SIM_SINGLE)
SIM_SHUFFLES(SIM_PAIR)
