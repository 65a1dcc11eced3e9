/* The parts of an instruction. */
#include <stdlib.h>

#include "ir.h"

static bool starts_type(const struct token *token)
{
    if (token->kind == WORD && *token->text == 'i')
        return token->text[1] >= '1' && token->text[1] <= '9';
    return token->kind == TYPE_NAME || is(token, "[") || is(token, "{") ||
           is(token, "<") ||
           is_any(token, "ptr void float double half bfloat x86_fp80 fp128 "
                         "ppc_fp128 label metadata token");
}

struct token *end_of_type(struct token *type)
{
    if (!starts_type(type))
        give_up("a type is missing");
    return step_over(type);
}

/* Attributes change from one LLVM to the next, so it is values that we know. */
static bool starts_value(const struct token *token)
{
    if (token->kind != WORD)
        return !is(token, "(");
    return *token->text < 'A' || starts_with(token->text, "f0x") ||
           is_any(token, "null true false undef poison zeroinitializer splat "
                         "getelementptr bitcast ptrtoint inttoptr trunc add "
                         "sub mul xor shl blockaddress nan qnan snan inf");
}

struct operand read_operand(struct range item)
{
    struct token *type = item.first;
    while (type < item.end && !starts_type(type))
        type = step_over(type);
    if (type >= item.end)
        give_up("an operand has no type");
    struct token *attributes = end_of_type(type), *value = attributes;
    while (value < item.end && !starts_value(value))
        value = step_over(is(value, "align") ? value + 1 : value);
    struct token *end = value;
    while (end < item.end && !is_any(end, "to syncscope unordered monotonic "
                                          "acquire release acq_rel seq_cst"))
        end = step_over(end);
    return (struct operand){
        {type, attributes}, {attributes, value}, {value, end}};
}

struct operand operand_at(const struct instruction *instruction, size_t index)
{
    return read_operand(item_at(instruction->operands, index));
}

struct global *global_named(const struct module *module,
                            const struct token *name)
{
    return name && name->kind == GLOBAL
               ? look_up(&module->globals_by_name, name->text)
               : NULL;
}

struct definition *definition_of(const struct function *function,
                                 const struct token *value)
{
    if (value->kind != VALUE || value->number >= function->value_count)
        give_up("a value is not defined");
    return &function->values[value->number];
}

struct instruction *maker_of(const struct function *function,
                             const struct token *value)
{
    return value->kind == VALUE ? definition_of(function, value)->instruction
                                : NULL;
}

bool is_call(const struct instruction *instruction)
{
    return is(instruction->opcode, "call") || is(instruction->opcode, "invoke");
}

/* A function, a value, the word "asm", or a constant such as null. */
struct token *callee_of(const struct instruction *call)
{
    for (struct token *at = call->operands.first; at < call->operands.end;
         at = step_over(at))
        if (at->kind == GLOBAL || at->kind == VALUE ||
            is_any(at, "asm null undef poison"))
            return at;
    give_up("a call has no function");
}

const char *callee_name(const struct instruction *instruction)
{
    if (!is_call(instruction))
        return "";
    const struct token *callee = callee_of(instruction);
    return callee->kind == GLOBAL ? callee->text : "";
}

struct range arguments_of(const struct instruction *call)
{
    return inside(
        find_word((struct range){callee_of(call), call->operands.end}, "("));
}

struct operand argument_at(const struct instruction *call, size_t index)
{
    return read_operand(item_at(arguments_of(call), index));
}

size_t alignment_in(struct range range)
{
    const struct token *word = find_word(range, "align");
    return word ? larger(strtoul(word[1].text, NULL, 10), 1) : 1;
}
