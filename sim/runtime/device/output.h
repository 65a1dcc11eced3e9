/* Puts what a warp's lanes print into the order that a GPU would give it. */
#ifndef SIM_OUTPUT_H
#define SIM_OUTPUT_H

#include "engine/engine.h"

/* Takes over `text`, which is NULL to mark the end of a turn of a loop. */
void sim_add_lane_output(const void *code, char *text, size_t length);
void sim_merge_lane_output(void);

#endif
