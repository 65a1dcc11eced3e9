/* Finds out which pointers can only be to a thread's own variables.
 *
 * Unoptimised code keeps every variable in memory, so most of its accesses are
 * of this kind. Leaving them unchecked also lets them go into registers. */
#include "lower.h"

enum { LONGEST_TRAIL = 200 };

static struct instruction *local_at(const struct function *function,
                                    const struct token *address)
{
    struct instruction *maker = maker_of(function, address);
    return maker && is(maker->opcode, "alloca") ? maker : NULL;
}

struct instruction *slot_at(const struct function *function,
                            const struct token *address)
{
    struct instruction *local = local_at(function, address);
    return local && !local->is_not_slot ? local : NULL;
}

static struct token *address_used_by(const struct instruction *instruction)
{
    return is(instruction->opcode, "load") || is(instruction->opcode, "store")
               ? operand_at(instruction, 1).value.first
               : NULL;
}

static void find_slots(struct function *function)
{
    FOR_EACH_INSTRUCTION (instruction, function) {
        const struct token *address = address_used_by(instruction);
        bool is_declaration = is(instruction->opcode, "#dbg_declare");
        FOR_EACH_TOKEN (token, instruction->operands) {
            struct instruction *local = local_at(function, token);
            if (!local)
                continue;
            if (is_declaration) {
                local->variable = node_at(
                    function->module, find_kind(instruction->operands, NODE));
            } else if (token != address) {
                local->is_not_slot = true;
            } else if (is(instruction->opcode, "store")) {
                local->only_store = local->store_count++ ? NULL : instruction;
            }
        }
    }
}

struct range original_of(const struct function *function, struct range value)
{
    for (int i = 0; i < LONGEST_TRAIL; i++) {
        const struct instruction *load = maker_of(function, value.first);
        const struct instruction *slot =
            load && is(load->opcode, "load")
                ? slot_at(function, address_used_by(load))
                : NULL;
        if (!slot || !slot->only_store)
            break;
        value = operand_at(slot->only_store, 0).value;
    }
    return value;
}

static enum reach reach_of_indices(const struct instruction *element)
{
    struct range indices = element->operands;
    take_item(&indices);
    take_item(&indices);
    if (!is_empty(indices) && !is(take_item(&indices).end - 1, "0"))
        return STRAYED;
    return find_kind(indices, VALUE) ? INDEXED : WHOLE;
}

static struct pointer trace(const struct function *function, struct range value,
                            unsigned depth)
{
    if (value.first->kind != VALUE) {
        struct global *global =
            global_named(function->module, find_kind(value, GLOBAL));
        return (struct pointer){global ? WHOLE : UNKNOWN, .global = global};
    }
    const struct definition *definition = definition_of(function, value.first);
    if (definition->parameter)
        return (struct pointer){
            .reach = definition->parameter->is_safe ? WHOLE : UNKNOWN};
    struct instruction *maker = definition->instruction;
    if (!maker || depth == LONGEST_TRAIL)
        return (struct pointer){0};
    if (is(maker->opcode, "alloca"))
        return (struct pointer){WHOLE, .local = maker};
    struct pointer pointer = {0};
    if (is(maker->opcode, "getelementptr")) {
        pointer = trace(function, operand_at(maker, 1).value, depth + 1);
        enum reach step = reach_of_indices(maker);
        if (pointer.reach && step > pointer.reach)
            pointer.reach = step;
        return pointer;
    }
    struct range original = original_of(function, value);
    if (original.first != value.first)
        pointer = trace(function, original, depth + 1);
    /* &a[n] passes the check of its index, though it is past the end. */
    if (pointer.reach == INDEXED)
        pointer.reach = STRAYED;
    pointer.is_copied = true;
    return pointer;
}

struct pointer trace_pointer(const struct function *function,
                             struct range value)
{
    return trace(function, value, 0);
}

static bool is_by_value(const struct parameter *parameter)
{
    return find_word(parameter->operand.attributes, "byval");
}

/* Returns whether it has found a parameter not to be safe after all. */
static bool check_arguments(const struct instruction *call)
{
    struct function *callee = function_called(call);
    if (!callee)
        return false;
    bool changed = false;
    struct range arguments = arguments_of(call);
    for (size_t i = 0; i < callee->parameter_count && !is_empty(arguments);
         i++) {
        struct parameter *parameter = &callee->parameters[i];
        struct range argument = take_item(&arguments);
        if (!parameter->is_safe || is_by_value(parameter))
            continue;
        struct pointer pointer =
            trace_pointer(call->block->function, read_operand(argument).value);
        parameter->is_safe = pointer.reach == WHOLE && !pointer.global;
        changed |= !parameter->is_safe;
    }
    return changed;
}

static void assume_the_best(struct function *function, bool is_closed)
{
    const struct global *global = function->global;
    bool knows_callers = (is_closed || global->is_internal) &&
                         !global->is_address_taken && !function->is_kernel;
    for (size_t i = 0; i < function->parameter_count; i++) {
        struct parameter *parameter = &function->parameters[i];
        parameter->is_safe =
            is_by_value(parameter) ||
            (knows_callers && is(parameter->operand.type.first, "ptr"));
    }
}

/* A module is closed if no other can call its functions. */
void analyse_pointers(struct module *module, bool is_closed)
{
    FOR_EACH_GLOBAL (global, module) {
        if (global->is_kept && global->function) {
            find_slots(global->function);
            assume_the_best(global->function, is_closed);
        }
    }
    for (bool changed = true; changed;) {
        changed = false;
        FOR_EACH_GLOBAL (global, module)
            if (global->is_kept && global->function)
                FOR_EACH_INSTRUCTION (instruction, global->function)
                    changed |= check_arguments(instruction);
    }
}
