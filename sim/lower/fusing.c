/* Finds the products that nvcc would fuse with a sum: those that have no other
 * use, with no branch between the two, even across statements. */
#include <string.h>

#include "lower.h"

enum { MOST_NEGATIONS = 4 };

/* Arithmetic on 16-bit floats is done by calls of the runtime. */
static bool is_narrow(const struct instruction *instruction, const char *name)
{
    return strcmp(callee_name(instruction), name) == 0;
}

static struct range own_term(const struct instruction *instruction,
                             size_t index)
{
    if (is_call(instruction))
        return argument_at(instruction, index).value;
    return index ? item_at(instruction->operands, 1)
                 : operand_at(instruction, 0).value;
}

/* For a call of a function such as square(x), which nvcc would inline: which
 * argument is this factor of its result. -1 for any other. */
static int argument_for(const struct instruction *call, size_t factor)
{
    const struct function *callee = function_called(call);
    if (!callee || callee->block_count != 1)
        return -1;
    const struct instruction *last = callee->blocks->end - 1;
    const struct instruction *product =
        is(last->opcode, "ret") ? maker_of(callee, last->operands.end - 1)
                                : NULL;
    if (!product || !is(product->opcode, "fmul"))
        return -1;
    const struct token *term =
        original_of(callee, own_term(product, factor)).first;
    return term->kind == VALUE && term->number < callee->parameter_count
               ? (int)term->number
               : -1;
}

bool is_product(const struct instruction *instruction)
{
    return is(instruction->opcode, "fmul") ||
           is_narrow(instruction, "sim_narrow_multiply") ||
           (argument_for(instruction, 0) >= 0 &&
            argument_for(instruction, 1) >= 0);
}

static struct range term_of(const struct instruction *instruction, size_t index)
{
    return own_term(instruction, function_called(instruction)
                                     ? (size_t)argument_for(instruction, index)
                                     : index);
}

static const char *type_of(const struct instruction *instruction)
{
    if (function_called(instruction))
        return callee_of(instruction)[-1].text;
    return is_call(instruction) ? "i16"
                                : operand_at(instruction, 0).type.first->text;
}

struct product {
    const struct instruction *multiplication;
    bool is_negated;
};

static struct product product_in(const struct instruction *sum, size_t index)
{
    const struct function *function = sum->block->function;
    const char *type = type_of(sum);
    size_t size = is_call(sum) ? 2 : strcmp(type, "float") == 0 ? 4 : 8;
    struct range value = term_of(sum, index);
    for (int negations = 0; negations < MOST_NEGATIONS; negations++) {
        struct source source = source_of(function, value, size);
        const struct instruction *maker = source.maker;
        if (!maker || source.has_other_uses || !maker->result ||
            definition_of(function, maker->result)->use_count > 1)
            break;
        if (is_product(maker) && strcmp(type_of(maker), type) == 0)
            return (struct product){maker, negations % 2};
        if (!is(maker->opcode, "fneg"))
            break;
        value = term_of(maker, 0);
    }
    return (struct product){0};
}

static bool are_alike(const struct instruction *a, size_t in_a,
                      const struct instruction *b, size_t in_b)
{
    const struct function *function = a->block->function;
    const struct instruction *x = maker_of(function, term_of(a, in_a).first);
    const struct instruction *y = maker_of(function, term_of(b, in_b).first);
    if (!x || !y || !is(x->opcode, "load") || !is(y->opcode, "load"))
        return false;
    const struct instruction *slot =
        slot_at(function, operand_at(x, 1).value.first);
    return slot && slot == slot_at(function, operand_at(y, 1).value.first) &&
           !is(x->opcode + 1, "volatile");
}

/* nvcc works such a product out once, and then it has two uses. */
static bool is_same_product(const struct instruction *a,
                            const struct instruction *b)
{
    return a && b &&
           ((are_alike(a, 0, b, 0) && are_alike(a, 1, b, 1)) ||
            (are_alike(a, 0, b, 1) && are_alike(a, 1, b, 0)));
}

/* Of two products, the left one is fused. */
struct fusion fusion_of(const struct instruction *sum)
{
    bool subtracts =
        is(sum->opcode, "fsub") || is_narrow(sum, "sim_narrow_subtract");
    if ((!subtracts && !is(sum->opcode, "fadd") &&
         !is_narrow(sum, "sim_narrow_add")) ||
        !is_among(type_of(sum), "i16 float double"))
        return (struct fusion){0};
    struct product left = product_in(sum, 0), right = product_in(sum, 1);
    bool is_left = left.multiplication;
    struct product product = is_left ? left : right;
    if (!product.multiplication ||
        is_same_product(left.multiplication, right.multiplication))
        return (struct fusion){0};
    return (struct fusion){.type = type_of(sum),
                           .a = term_of(product.multiplication, 0),
                           .b = term_of(product.multiplication, 1),
                           .c = term_of(sum, is_left),
                           .negates_product =
                               product.is_negated != (subtracts && !is_left),
                           .negates_addend = subtracts && is_left};
}
