/* Barriers, fences, and the other ways that a thread stops or waits. */
#ifndef SIM_BARRIERS_H
#define SIM_BARRIERS_H

#include "sim_abi.h"

/* __syncthreads is built into clang. */
extern "C" {
SIM_BEGIN_DEVICE_FUNCTIONS
void __syncwarp(unsigned mask = ~0U);
void __trap(void) __attribute__((noreturn));
long long clock64(void);
SIM_END_DEVICE_FUNCTIONS
}

/* Sleeping changes nothing: polls alone decide when others run. */
SIM_BUILT_IN void __nanosleep(unsigned) {}

SIM_BUILT_IN void __threadfence_block(void)
{
    sim_fence(SIM_SCOPE_BLOCK);
}

SIM_BUILT_IN void __threadfence(void)
{
    sim_fence(SIM_SCOPE_DEVICE);
}

SIM_BUILT_IN void __threadfence_system(void)
{
    sim_fence(SIM_SCOPE_DEVICE);
}

SIM_BUILT_IN int __syncthreads_count(int predicate)
{
    return (int)sim_block_barrier(predicate != 0);
}

SIM_BUILT_IN int __syncthreads_and(int predicate)
{
    return sim_block_barrier(predicate == 0) == 0;
}

SIM_BUILT_IN int __syncthreads_or(int predicate)
{
    return sim_block_barrier(predicate != 0) != 0;
}

#endif
