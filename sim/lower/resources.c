/* What a kernel needs of a GPU. Only ptxas knows its registers and its stack
 * frames, so they come from what `ptxas -v` printed, or else are estimated. */
#include <stdlib.h>
#include <string.h>

#include "lower.h"

enum {
    WORD_BYTES = 4,
    MOST_REGISTERS = 255,
    /* With no more than this, any block fits in an SM's registers. */
    ALWAYS_FITS = 64,
    SPARE_REGISTERS = 16,
    SMALLEST_FRAME = 16,
    /* More than unoptimised code spills, on the host, for an instruction. */
    SPILL_BYTES = 16
};

/* The number before or after `words`, in what ptxas said of a function. */
static bool find_measurement(const struct job *job, const struct global *global,
                             const char *after, size_t *number)
{
    const char *said = job->options.measurements;
    said =
        said ? strstr(said, format("properties for %s\n", global->name)) : NULL;
    said = said ? strstr(said, after) : NULL;
    if (said)
        *number = strtoul(said + strlen(after), NULL, 10);
    return said;
}

struct locals {
    size_t array_bytes, unrolled_words, scalars, host_bytes;
};

static bool asks_for_unrolling(const struct function *function)
{
    FOR_EACH_INSTRUCTION (instruction, function) {
        const struct token *loop = find_word(instruction->all, "!llvm.loop");
        node hints = loop ? node_at(function->module, loop + 1) : NULL;
        if (!hints)
            continue;
        FOR_EACH_TOKEN (reference, *hints) {
            node hint = node_at(function->module, reference);
            const char *text =
                hint ? quoted_text(find_kind(*hint, STRING)) : "";
            if (is_among(text, "llvm.loop.unroll.enable llvm.loop.unroll.full"))
                return true;
        }
    }
    return false;
}

static struct locals locals_of(const struct function *function)
{
    struct locals locals = {.host_bytes =
                                SPILL_BYTES * function->instruction_count};
    FOR_EACH_INSTRUCTION (instruction, function) {
        if (!is(instruction->opcode, "alloca"))
            continue;
        struct layout layout = layout_of_local(instruction);
        /* It may be copied once, to pass it by value. */
        locals.host_bytes += 2 * (layout.size + layout.alignment + SIM_MARGIN);
        if (!place_of_declaration(function->module, instruction->variable).file)
            continue;
        size_t words = round_up(layout.size, WORD_BYTES) / WORD_BYTES;
        if (!layout.has_array) {
            locals.scalars += words;
            continue;
        }
        locals.array_bytes += layout.size;
        if (words <= MOST_REGISTERS)
            locals.unrolled_words += words;
    }
    return locals;
}

size_t shared_bytes_of(struct function *kernel)
{
    size_t bytes = 0;
    for (struct global **global = reach_of(kernel); *global; global++)
        if ((*global)->space == SHARED_SPACE && (*global)->is_defined)
            bytes = round_up(bytes, (*global)->alignment) +
                    layout_of(kernel->module, (*global)->type.first).size;
    return bytes;
}

static bool is_recursive(const struct function *function)
{
    for (size_t i = 0; i < function->callee_count; i++)
        if (function->callees[i]->cycle == function->cycle)
            return true;
    return false;
}

static bool has_fixed_frame(const struct function *function)
{
    FOR_EACH_INSTRUCTION (instruction, function)
        if (is(instruction->opcode, "alloca") &&
            instruction->block != function->blocks)
            return false;
    return !function->calls_unknown && !is_recursive(function);
}

struct resources resources_of(struct job *job, struct function *kernel)
{
    struct resources needs = {.shared_bytes = shared_bytes_of(kernel)};
    size_t array_words = 0, scalars = 0;
    bool is_bounded = true;
    for (struct global **global = reach_of(kernel); *global; global++) {
        const struct function *function = (*global)->function;
        if (!function)
            continue;
        struct locals locals = locals_of(function);
        needs.stack_bytes += locals.host_bytes;
        needs.local_bytes = larger(needs.local_bytes, locals.array_bytes);
        array_words += locals.unrolled_words;
        scalars = larger(scalars, locals.scalars);
        if (locals.unrolled_words > needs.likely_registers &&
            asks_for_unrolling(function))
            needs.likely_registers = locals.unrolled_words;
        is_bounded &= has_fixed_frame(function);
    }
    needs.stack_bytes *= is_bounded;
    /* ptxas keeps within the launch bounds, so only without them need we ask.
     */
    if (kernel->max_threads)
        needs.likely_registers = 0;
    else if (SPARE_REGISTERS + array_words + scalars > ALWAYS_FITS)
        job->wants_measurements = true;
    needs.likely_registers = needs.likely_registers < MOST_REGISTERS
                                 ? needs.likely_registers
                                 : MOST_REGISTERS;
    if (!find_measurement(job, kernel->global, "Used ", &needs.registers))
        needs.local_bytes *= needs.local_bytes > MOST_REGISTERS * WORD_BYTES;
    else
        find_measurement(job, kernel->global, "\n", &needs.local_bytes);
    return needs;
}

/* Whether no more follows a call than nvcc can do in a loop: moving its result
 * about, and one associative operation. */
static bool may_become_a_loop(const struct instruction *call)
{
    const struct function *function = call->block->function;
    const struct instruction *next = call + 1;
    unsigned operations = 0;
    for (size_t left = function->instruction_count; left--;) {
        if (next ==
            call->block->function->instructions + function->instruction_count)
            return false;
        const struct token *opcode = next->opcode;
        if (is(opcode, "ret"))
            return true;
        if (is(opcode, "br") && is(opcode + 1, "label")) {
            next = definition_of(function, opcode + 2)->block->first;
            continue;
        }
        bool is_move = *opcode->text == '#' ||
                       is_any(opcode, "phi zext sext trunc getelementptr") ||
                       (is_any(opcode, "load store") &&
                        slot_at(function, operand_at(next, 1).value.first));
        if (!is_move && (!is_any(opcode, "add mul and or xor") || operations++))
            return false;
        next++;
    }
    return false;
}

struct frame frame_at(struct job *job, const struct instruction *call)
{
    const struct function *function = call->block->function;
    struct frame frame = {0};
    if (may_become_a_loop(call))
        return frame;
    job->wants_measurements = true;
    frame.is_measured =
        find_measurement(job, function->global, "\n", &frame.bytes);
    if (!frame.is_measured)
        frame.bytes = SMALLEST_FRAME + locals_of(function).array_bytes;
    return frame;
}

size_t lay_out_parameters(const struct function *kernel,
                          struct sim_parameter *places)
{
    size_t end = 0;
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        struct operand parameter = kernel->parameters[i].operand;
        struct token *by_value = find_word(parameter.attributes, "byval");
        struct layout layout =
            layout_of(kernel->module, by_value ? inside(by_value + 1).first
                                               : parameter.type.first);
        end = round_up(end, by_value ? alignment_in(parameter.attributes)
                                     : layout.alignment);
        if (places)
            places[i] = (struct sim_parameter){
                end, layout.size, !by_value && is(parameter.type.first, "ptr")};
        end += layout.size;
    }
    return end;
}
