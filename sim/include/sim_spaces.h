/* Which kind of memory an address is in. */
#ifndef SIM_SPACES_H
#define SIM_SPACES_H

#include "sim_sides.h"

#ifdef __cplusplus
extern "C" {
#endif
SIM_BEGIN_DEVICE_FUNCTIONS

unsigned __isGlobal(const void *address);
unsigned __isShared(const void *address);
unsigned __isConstant(const void *address);
unsigned __isLocal(const void *address);

SIM_END_DEVICE_FUNCTIONS
#ifdef __cplusplus
}
#endif

#endif
