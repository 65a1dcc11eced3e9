/* Shared memory belongs to a block, so a function asks for the address of each
 * __shared__ variable on entry. Constants made from one become instructions. */
#include "lower.h"

enum { DEEPEST = 100 };

static bool has_shared_in(const struct module *module, struct range range)
{
    FOR_EACH_TOKEN (token, range) {
        const struct global *global = global_named(module, token);
        if (global && global->space == SHARED_SPACE)
            return true;
    }
    return false;
}

/* Such as the initial value of `float *buffers[] = {even, odd}`. */
bool holds_shared_address(const struct module *module,
                          const struct global *global)
{
    return global->is_constant && has_shared_in(module, global->initialiser);
}

struct placing {
    struct job *job;
    struct function *function;
    struct table addresses;
};

static const char *define(struct placing *placing, const char *instruction)
{
    const char *value = new_value(placing->job);
    add_line(&placing->function->entry, NULL,
             format("%s = %s", value, instruction));
    return value;
}

static void hoist_all(struct placing *placing, struct range range);

static void store_members(struct placing *placing, const char *element,
                          struct operand constant, unsigned depth)
{
    const struct module *module = placing->function->module;
    struct token *open = constant.value.first;
    if (depth == DEEPEST)
        give_up("a constant is nested too deeply");
    if (!open->partner) {
        hoist_all(placing, constant.value);
        add_line(
            &placing->function->entry, NULL,
            format("store %s %s, ptr %s, align 1", spell(module, constant.type),
                   spell(module, constant.value), define(placing, element)));
        return;
    }
    struct range members = inside(open + (is(open, "<") && is(open + 1, "{")));
    for (unsigned i = 0; !is_empty(members); i++)
        store_members(placing, format("%s, i32 %u", element, i),
                      read_operand(take_item(&members)), depth + 1);
}

static const char *build_constant(struct placing *placing,
                                  const struct global *global)
{
    const char *type = spell(placing->function->module, global->type);
    const char *copy = define(placing, format("alloca %s, align 16", type));
    store_members(
        placing, format("getelementptr %s, ptr %s, i32 0", type, copy),
        (struct operand){.type = global->type, .value = global->initialiser},
        0);
    /* Another function may need to build it too. */
    FOR_EACH_TOKEN (token, global->initialiser) {
        token->instead = NULL;
        token->last = NULL;
    }
    return copy;
}

static const char *address_of(struct placing *placing,
                              const struct global *global)
{
    const char *address = look_up(&placing->addresses, global->name);
    if (address)
        return address;
    enter(&placing->addresses, global->name, "null");
    if (global->space != SHARED_SPACE)
        address = build_constant(placing, global);
    else
        address = define(placing, call(placing->job,
                                       global->is_defined
                                           ? "ptr @sim_static_shared(ptr)"
                                           : "ptr @sim_dynamic_shared(ptr)",
                                       format("ptr %s", global->spelling)));
    enter(&placing->addresses, global->name, (void *)address);
    return address;
}

/* `add (i64 a, i64 b)` becomes `add i64 a, b`; the rest just lose brackets. */
static const char *as_instruction(const struct module *module,
                                  struct token *opcode, struct token *open)
{
    struct range operands = inside(open);
    if (!is_any(opcode, "add sub mul xor shl"))
        return format("%s %s", opcode->text, spell(module, operands));
    return format("%s %s, %s", opcode->text,
                  spell(module, item_at(operands, 0)),
                  spell(module, read_operand(item_at(operands, 1)).value));
}

static void hoist_all(struct placing *placing, struct range range)
{
    const struct module *module = placing->function->module;
    FOR_EACH_TOKEN (token, range) {
        const struct global *global = global_named(module, token);
        struct token *open = token + 1;
        if (global && (global->space == SHARED_SPACE ||
                       holds_shared_address(module, global))) {
            token->instead = address_of(placing, global);
        } else if (is(open, "(") &&
                   is_any(token, "getelementptr bitcast ptrtoint inttoptr "
                                 "trunc add sub mul xor shl") &&
                   has_shared_in(module, inside(open))) {
            hoist_all(placing, inside(open));
            token->instead =
                define(placing, as_instruction(module, token, open));
            token = token->last = open->partner;
        }
    }
}

void place_shared(struct job *job, struct function *function)
{
    struct placing placing = {.job = job, .function = function};
    FOR_EACH_INSTRUCTION (instruction, function)
        hoist_all(&placing, instruction->operands);
}
