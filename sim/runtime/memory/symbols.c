/* __device__, __constant__ and __managed__ variables, which register
 * themselves, and host memory that the program has registered. */
#include "memory/memory.h"

struct region_list sim_symbols;
struct span sim_symbol_space;

struct region *sim_add_symbol(struct region symbol)
{
    struct region *added = sim_region_add(&sim_symbols, symbol);
    struct span last = sim_symbols.items[sim_symbols.count - 1]->span;
    sim_symbol_space.start = sim_symbols.items[0]->span.start;
    sim_symbol_space.size =
        (uintptr_t)last.start + last.size - (uintptr_t)sim_symbol_space.start;
    return added;
}

int sim_register_symbol(const volatile void *address, size_t size,
                        const char *name, int kind)
{
    static const enum space spaces[] = {[SIM_DEVICE] = GLOBAL,
                                        [SIM_CONSTANT] = CONSTANT,
                                        [SIM_MANAGED] = MANAGED};
    /* A variable in a header is registered by each file that includes it. */
    if (!sim_region_at((const void *)address))
        sim_add_symbol((struct region){.span = {(char *)address, size},
                                       .space = spaces[kind],
                                       .name = name});
    return 0;
}
