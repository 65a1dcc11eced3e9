/* Each thread's queue of unfinished asynchronous copies. Everything travels in
 * registers, so that the checks see only the copy's own load and store. */
#ifndef SIM_ASYNC_COPY_H
#define SIM_ASYNC_COPY_H

#include <stddef.h>

#include "sim_sides.h"

#ifdef __cplusplus
extern "C" {
#endif
SIM_BEGIN_DEVICE_FUNCTIONS

void sim_async_copy_start(void *to, size_t bytes, __uint128_t bits);
/* Closes a batch. */
void sim_async_copy_commit(void);
/* The oldest copy's size, or 0 if it need not finish for at most `unfinished`
 * closed batches to remain. */
size_t sim_async_copy_due(size_t unfinished);
void *sim_async_copy_destination(void);
/* Drops the oldest copy, and returns what it is to store. */
__uint128_t sim_async_copy_finish(void);

SIM_END_DEVICE_FUNCTIONS
#ifdef __cplusplus
}
#endif

#endif
