/* Which kind of memory an address is in. */
#include "sim_spaces.h"
#include "engine/engine.h"

unsigned __isShared(const void *address)
{
    return span_holds(sim_shared_space, address, 1);
}
unsigned __isLocal(const void *address)
{
    return span_holds(sim_stack, address, 1);
}

unsigned __isConstant(const void *address)
{
    const struct region *region = sim_region_at(address);
    return region && region->space == CONSTANT;
}

unsigned __isGlobal(const void *address)
{
    return !__isShared(address) && !__isLocal(address) &&
           !__isConstant(address);
}
