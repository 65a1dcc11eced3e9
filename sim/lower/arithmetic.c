/* Makes the host's CPU compute as a GPU does.
 *
 * Where the two differ only in cases that C++ leaves undefined, the runtime
 * does the operation, and warns of them. Products are fused, and NaNs given a
 * GPU's bits, in line. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "lower.h"

struct binary {
    const char *type;
    struct range left, right;
};

static struct binary read_binary(const struct instruction *instruction)
{
    struct operand first = operand_at(instruction, 0);
    return (struct binary){first.type.first->text, first.value,
                           item_at(instruction->operands, 1)};
}

static void replace(struct instruction *instruction, const char *expression)
{
    add_line(&instruction->instead, instruction,
             format("%s = %s",
                    spell_token(instruction->block->function->module,
                                instruction->result),
                    expression));
}

static const char *define(struct job *job, struct instruction *instruction,
                          const char *expression)
{
    const char *value = new_value(job);
    add_line(&instruction->instead, instruction,
             format("%s = %s", value, expression));
    return value;
}

static bool is_always_defined(const struct instruction *instruction,
                              struct binary binary)
{
    struct range right =
        original_of(instruction->block->function, binary.right);
    const struct instruction *load =
        maker_of(instruction->block->function, right.first);
    if (load && is(load->opcode, "load") && find_kind(load->operands, GLOBAL) &&
        strcmp(find_kind(load->operands, GLOBAL)->text, "warpSize") == 0)
        return !is_any(instruction->opcode, "shl lshr ashr");
    if (!is_integer(right.first))
        return false;
    long long value = strtoll(right.first->text, NULL, 10);
    return is_any(instruction->opcode, "shl lshr ashr")
               ? value >= 0 && value < strtol(binary.type + 1, NULL, 10)
               : value != 0 && value != -1;
}

static void delegate_integers(struct job *job, struct instruction *instruction)
{
    const struct module *module = instruction->block->function->module;
    struct binary binary = read_binary(instruction);
    const char *type = binary.type;
    if (!is_among(type, "i32 i64") || is_always_defined(instruction, binary))
        return;
    replace(instruction,
            call(job,
                 format("%s @sim_%s%s(%s, %s, ptr, ptr)", type,
                        instruction->opcode->text, type + 1, type, type),
                 format("%s %s, %s %s, %s", type, spell(module, binary.left),
                        type, spell(module, binary.right),
                        whereabouts(job, instruction, 1))));
}

/* A GPU converts to 32 bits or 64, and keeps the low ones of a narrower type.
 */
static void delegate_cast(struct job *job, struct instruction *cast)
{
    struct operand from = operand_at(cast, 0);
    const char *real = from.type.first->text,
               *whole = cast->operands.end[-1].text;
    if (!is_among(real, "float double") || !is_among(whole, "i8 i16 i32 i64"))
        return;
    const char *wide = strcmp(whole, "i64") == 0 ? "i64" : "i32";
    const char *conversion = call(
        job,
        format("%s @sim_%s_to_%s%s(%s, ptr, ptr)", wide, real,
               is(cast->opcode, "fptoui") ? "uint" : "int", wide + 1, real),
        format("%s %s, %s", real,
               spell(cast->block->function->module, from.value),
               whereabouts(job, cast, 1)));
    replace(cast, strcmp(whole, wide) == 0
                      ? conversion
                      : format("trunc i32 %s to %s",
                               define(job, cast, conversion), whole));
}

static const char *flushed(struct job *job, struct instruction *instruction,
                           const char *type, const char *value)
{
    if (!job->options.flushes_denormals || strcmp(type, "float") != 0)
        return value;
    return define(
        job, instruction,
        call(job, "float @sim_flush(float)", format("float %s", value)));
}

static const char *input(struct job *job, struct instruction *instruction,
                         const char *type, struct range value, bool is_negated)
{
    const char *text =
        flushed(job, instruction, type,
                spell(instruction->block->function->module, value));
    if (!is_negated)
        return text;
    return define(job, instruction,
                  *type == 'i' ? format("xor i16 %s, -32768", text)
                               : format("fneg %s %s", type, text));
}

/* Returns NULL if there is nothing to fuse. */
static const char *fuse(struct job *job, struct instruction *sum)
{
    struct fusion fusion = fusion_of(sum);
    const char *type = fusion.type;
    if (!type)
        return NULL;
    const char *a = input(job, sum, type, fusion.a, fusion.negates_product);
    const char *b = input(job, sum, type, fusion.b, false);
    const char *c = input(job, sum, type, fusion.c, fusion.negates_addend);
    const char *terms =
        format("%s %s, %s %s, %s %s", type, a, type, b, type, c);
    if (is_call(sum))
        return call(job, "i16 @sim_narrow_fused(i16, i16, i16, i32)",
                    format("%s, i32 %s", terms,
                           spell(job->device, argument_at(sum, 2).value)));
    return call(job,
                format("%s @llvm.fma.f%d(%s, %s, %s)", type,
                       *type == 'f' ? 32 : 64, type, type, type),
                terms);
}

static const char *as_written(struct job *job, struct instruction *instruction)
{
    const struct module *module = instruction->block->function->module;
    struct range operands = instruction->operands;
    if (job->options.flushes_denormals)
        FOR_EACH_TOKEN (token, operands)
            if (token->kind == VALUE &&
                (is(token - 1, "float") ||
                 (is(token - 1, ",") && !is_call(instruction) &&
                  find_word(operands, "float"))))
                token->instead = flushed(job, instruction, "float",
                                         spell_token(module, token));
    return spell(module, (struct range){instruction->opcode, operands.end});
}

/* A call that works its result out, and does not just pass bits on. */
static bool is_mathematical(const struct instruction *instruction)
{
    const char *name = callee_name(instruction);
    return *name && !function_called(instruction) && instruction->result &&
           is(callee_of(instruction) - 1, "float") &&
           !strstr(name, "copysign") && !strstr(name, "_as_") &&
           !is_among(name, "nanf sim_widen sim_atomic_float_sum");
}

static bool gives_float(const struct instruction *instruction)
{
    if (is_any(instruction->opcode, "fadd fsub fmul fdiv frem fneg"))
        return is(operand_at(instruction, 0).type.first, "float");
    return is_mathematical(instruction);
}

/* Every NaN that a GPU works out in single precision has the same bits. */
static void settle(struct job *job, struct instruction *at, const char *value)
{
    const char *is_nan =
        define(job, at, format("fcmp uno float %s, 0.0", value));
    const char *bits =
        define(job, at, format("bitcast float %s to i32", value));
    const char *is_plain =
        define(job, at, format("icmp ne i32 %s, %d", bits, (int)SIM_JUNK));
    const char *changes =
        define(job, at, format("and i1 %s, %s", is_nan, is_plain));
    replace(at,
            format("select i1 %s, float bitcast (i32 %d to float), float %s",
                   changes, INT_MAX, value));
}

static void compute(struct job *job, struct instruction *instruction)
{
    const struct function *function = instruction->block->function;
    const char *fused = job->options.fuses ? fuse(job, instruction) : NULL;
    bool is_float = gives_float(instruction);
    bool settles =
        is_float && definition_of(function, instruction->result)->bits_matter;
    if (!fused && !settles && !job->options.flushes_denormals)
        return;
    const char *expression = fused ? fused : as_written(job, instruction);
    if (!is_float || (!settles && !job->options.flushes_denormals)) {
        replace(instruction, expression);
        return;
    }
    settle(job, instruction,
           flushed(job, instruction, "float",
                   define(job, instruction, expression)));
}

void imitate_arithmetic(struct job *job, struct function *function)
{
    const char *real = "fadd fsub fmul fdiv frem fneg fcmp";
    FOR_EACH_INSTRUCTION (instruction, function) {
        FOR_EACH_TOKEN (token, instruction->operands) {
            if (token->kind != VALUE)
                continue;
            struct definition *definition = definition_of(function, token);
            definition->use_count++;
            definition->bits_matter |= !is_any(instruction->opcode, real);
        }
    }
    FOR_EACH_INSTRUCTION (instruction, function) {
        const struct token *opcode = instruction->opcode;
        if (!instruction->result)
            continue;
        if (is_any(opcode, "shl lshr ashr sdiv udiv srem urem"))
            delegate_integers(job, instruction);
        else if (is_any(opcode, "fptosi fptoui"))
            delegate_cast(job, instruction);
        else if (is_any(opcode, real) || is(opcode, "fpext") ||
                 starts_with(callee_name(instruction), "sim_narrow_") ||
                 is_mathematical(instruction))
            compute(job, instruction);
    }
}
