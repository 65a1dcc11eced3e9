/* Makes the host's CPU compute as a GPU does.
 *
 * Where the two differ only in cases that C++ leaves undefined, the runtime
 * takes those cases, and warns of them. Products are fused, and NaNs given a
 * GPU's bits. */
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
    const char *left = spell(module, binary.left),
               *right = spell(module, binary.right);
    const char *opcode = instruction->opcode->text;
    /* A divisor of 0 or -1 is one that is under 2 once 1 is added. */
    const char *is_odd =
        is_any(instruction->opcode, "shl lshr ashr")
            ? format("icmp uge %s %s, %s", type, right, type + 1)
            : format("icmp ult %s %s, 2", type,
                     define(job, instruction,
                            format("add %s %s, 1", type, right)));
    add_choice(job, &instruction->instead, instruction,
               (struct choice){
                   define(job, instruction, is_odd),
                   call(job,
                        format("%s @sim_%s%s(%s, %s, ptr, ptr)", type, opcode,
                               type + 1, type, type),
                        format("%s %s, %s %s, %s", type, left, type, right,
                               whereabouts(job, instruction, 1))),
                   format("%s %s %s, %s", opcode, type, left, right),
                   format("%s = phi %s",
                          spell_token(module, instruction->result), type)});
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
    const char *value = spell(cast->block->function->module, from.value);
    bool is_unsigned = is(cast->opcode, "fptoui");
    /* Not all that fit, but enough. A NaN fails both tests. */
    const char *is_low = define(job, cast,
                                format("fcmp ult %s %s, %s", real, value,
                                       is_unsigned ? "0.0" : "-2147483648.0"));
    const char *is_high =
        define(job, cast, format("fcmp uge %s %s, 2147483648.0", real, value));
    const char *result = new_value(job);
    add_choice(
        job, &cast->instead, cast,
        (struct choice){
            define(job, cast, format("or i1 %s, %s", is_low, is_high)),
            call(job,
                 format("%s @sim_%s_to_%s%s(%s, ptr, ptr)", wide, real,
                        is_unsigned ? "uint" : "int", wide + 1, real),
                 format("%s %s, %s", real, value, whereabouts(job, cast, 1))),
            format("fptosi %s %s to %s", real, value, wide),
            format("%s = phi %s", result, wide)});
    replace(cast,
            format("%s %s %s to %s", strcmp(whole, wide) ? "trunc" : "bitcast",
                   wide, result, whole));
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
    add_choice(
        job, &at->instead, at,
        (struct choice){
            define(job, at, format("fcmp uno float %s, 0.0", value)),
            call(job, "float @sim_settle(float)", format("float %s", value)),
            format("bitcast float %s to float", value),
            format("%s = phi float", spell_token(job->device, at->result))});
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

static const char real[] = "fadd fsub fmul fdiv frem fneg fcmp";

static struct definition *slot_used_by(const struct instruction *instruction,
                                       const char *opcode)
{
    if (!is(instruction->opcode, opcode))
        return NULL;
    const struct function *function = instruction->block->function;
    const struct instruction *slot =
        slot_at(function, operand_at(instruction, 1).value.first);
    return slot ? definition_of(function, slot->result) : NULL;
}

/* A variable's bits matter if those of any load of it do. Returns whether more
 * have been found to. */
static bool spread_interest(const struct function *function)
{
    bool has_spread = false;
    FOR_EACH_INSTRUCTION (instruction, function) {
        struct definition *loaded = slot_used_by(instruction, "load");
        struct definition *stored = slot_used_by(instruction, "store");
        if (loaded && instruction->result && !loaded->bits_matter &&
            definition_of(function, instruction->result)->bits_matter)
            has_spread = loaded->bits_matter = true;
        if (loaded || (stored && !stored->bits_matter) ||
            *instruction->opcode->text == '#' ||
            is_any(instruction->opcode, real))
            continue;
        FOR_EACH_TOKEN (token, instruction->operands) {
            if (token->kind != VALUE)
                continue;
            has_spread |= !definition_of(function, token)->bits_matter;
            definition_of(function, token)->bits_matter = true;
        }
    }
    return has_spread;
}

void imitate_arithmetic(struct job *job, struct function *function)
{
    FOR_EACH_INSTRUCTION (instruction, function)
        FOR_EACH_TOKEN (token, instruction->operands)
            if (token->kind == VALUE)
                definition_of(function, token)->use_count++;
    while (spread_interest(function))
        continue;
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
