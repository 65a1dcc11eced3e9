/* What lies among the host's own memory: __device__, __constant__ and
 * __managed__ variables, registered memory, and the program's other objects. */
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

/* The device's are looked for as kernels run, so they are kept apart. */
static struct objects {
    const struct sim_object **items;
    size_t count;
} on_device, on_host;

void sim_add_object(const struct sim_object *object)
{
    static const enum space spaces[] = {[SIM_DEVICE] = GLOBAL,
                                        [SIM_CONSTANT] = CONSTANT,
                                        [SIM_MANAGED] = MANAGED};
    struct objects *list = object->kind < SIM_HOST ? &on_device : &on_host;
    if (object->kind > SIM_MANAGED)
        APPEND(list->items, list->count) = object;
    /* With -rdc, each file that has a template's variable lists it. */
    else if (!sim_region_at(object->address))
        sim_add_symbol((struct region){.span = {object->address, object->size},
                                       .space = spaces[object->kind],
                                       .name = object->name,
                                       .is_handed_out = object->is_handed_out});
}

static const struct sim_object *find_object(struct objects list,
                                            const void *address)
{
    for (size_t i = 0; i < list.count; i++)
        if (span_holds(
                (struct span){list.items[i]->address, list.items[i]->size},
                address, 1))
            return list.items[i];
    return NULL;
}

const struct sim_object *sim_object_at(const void *address)
{
    const struct sim_object *object = find_object(on_device, address);
    return object ? object : find_object(on_host, address);
}
