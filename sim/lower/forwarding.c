/* Follows a value back through a thread's own variables, to what computed it.
 *
 * It keeps within one stretch of straight code, and stops at anything that
 * might have changed the variable in a way that it cannot see. */
#include <stdlib.h>

#include "lower.h"

enum { LONGEST_SEARCH = 400, DEEPEST = 50 };

/* Some bytes of a local variable. */
struct cell {
    const struct instruction *local; /* NULL if they are not known to be */
    size_t offset, size;
};

static struct cell cell_at(const struct function *function,
                           struct range address, unsigned depth)
{
    const struct instruction *maker =
        maker_of(function, original_of(function, address).first);
    if (maker && is(maker->opcode, "alloca"))
        return (struct cell){.local = maker};
    if (!maker || !is(maker->opcode, "getelementptr") || depth == DEEPEST)
        return (struct cell){0};
    struct range indices = maker->operands;
    struct token *type = take_item(&indices).first;
    struct cell cell =
        cell_at(function, read_operand(take_item(&indices)).value, depth + 1);
    if (!cell.local || find_kind(indices, VALUE) ||
        !is(take_item(&indices).end - 1, "0"))
        return (struct cell){0};
    cell.offset += offset_within(function->module, type, indices);
    return cell;
}

static bool is_copy(const struct instruction *instruction)
{
    return starts_with(callee_name(instruction), "llvm.memcpy") &&
           is_integer(argument_at(instruction, 2).value.first);
}

static struct cell cell_used_by(const struct instruction *instruction,
                                bool is_written)
{
    const struct function *function = instruction->block->function;
    struct cell cell = {0};
    if (is(instruction->opcode, is_written ? "store" : "load")) {
        cell = cell_at(function, operand_at(instruction, 1).value, 0);
        cell.size =
            layout_of(function->module, operand_at(instruction, 0).type.first)
                .size;
    } else if (is_copy(instruction)) {
        cell =
            cell_at(function, argument_at(instruction, !is_written).value, 0);
        cell.size =
            strtoull(argument_at(instruction, 2).value.first->text, NULL, 10);
    }
    return cell;
}

static bool overlap(struct cell a, struct cell b)
{
    return a.local == b.local && a.offset < b.offset + b.size &&
           b.offset < a.offset + a.size;
}

static bool covers(struct cell whole, struct cell part)
{
    return whole.local == part.local && whole.offset <= part.offset &&
           part.offset + part.size <= whole.offset + whole.size;
}

/* The checks of indices divide blocks that nvcc would have whole. */
static bool begins_stretch(const struct instruction *instruction)
{
    return instruction == instruction->block->first &&
           !instruction->block->is_sanitizer;
}

static bool may_write_anywhere(const struct instruction *instruction)
{
    if (is_any(instruction->opcode, "store") || is_copy(instruction))
        return !cell_used_by(instruction, true).local;
    if (!is_call(instruction) || instruction->is_sanitizer)
        return is_any(instruction->opcode, "atomicrmw cmpxchg");
    const struct global *callee = global_named(
        instruction->block->function->module, callee_of(instruction));
    return !callee || !is_provided(callee) ||
           find_word(arguments_of(instruction), "ptr");
}

/* What the compiler and the headers make for themselves is read only once. */
static bool is_read_later(const struct instruction *reader, struct cell cell)
{
    const struct function *function = reader->block->function;
    if (!place_of_declaration(function->module, cell.local->variable).file)
        return false;
    bool is_straight = true;
    for (const struct instruction *at = reader + 1;
         at < function->instructions + function->instruction_count; at++) {
        is_straight &= !begins_stretch(at);
        if (overlap(cell_used_by(at, false), cell))
            return true;
        if (is_straight && covers(cell_used_by(at, true), cell))
            return false;
    }
    return false;
}

static const struct instruction *writer_of(const struct instruction *reader,
                                           struct cell cell, bool *is_shared)
{
    const struct instruction *at = reader;
    for (int left = LONGEST_SEARCH;
         left && at > reader->block->function->instructions &&
         !begins_stretch(at);
         left--) {
        at--;
        if (overlap(cell_used_by(at, true), cell))
            return covers(cell_used_by(at, true), cell) ? at : NULL;
        if (cell.local->is_not_slot && may_write_anywhere(at))
            break;
        *is_shared |= overlap(cell_used_by(at, false), cell);
    }
    return NULL;
}

/* `part` is the bytes wanted of what `at` loads, copies or extracts. */
static struct source follow(const struct instruction *at, struct cell part,
                            unsigned depth)
{
    const struct function *function = at->block->function;
    struct source source = {.maker = at};
    bool is_shared = false;
    const struct instruction *earlier = NULL;
    struct cell cell = cell_used_by(at, false);
    if (is(at->opcode, "extractvalue")) {
        struct range indices = at->operands;
        struct operand whole = read_operand(take_item(&indices));
        part.offset +=
            offset_within(function->module, whole.type.first, indices);
        earlier = maker_of(function, whole.value.first);
    } else if (cell.local && !is(at->opcode + 1, "volatile")) {
        cell = (struct cell){cell.local, cell.offset + part.offset, part.size};
        earlier = writer_of(at, cell, &is_shared);
        if (earlier)
            part.offset = cell.offset - cell_used_by(earlier, true).offset;
        if (earlier && !is_copy(earlier))
            earlier = maker_of(function, operand_at(earlier, 0).value.first);
    }
    if (!earlier || depth == DEEPEST)
        return source;
    source = follow(earlier, part, depth + 1);
    /* The search ahead is long, and only fusing needs it. */
    source.has_other_uses |=
        is_shared ||
        (cell.local && is_product(source.maker) && is_read_later(at, cell));
    return source;
}

struct source source_of(const struct function *function, struct range value,
                        size_t size)
{
    const struct instruction *maker = maker_of(function, value.first);
    return maker ? follow(maker, (struct cell){.size = size}, 0)
                 : (struct source){0};
}
