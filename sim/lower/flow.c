/* Tells the runtime where a thread is: at each call, so that a report can name
 * the line and its callers, and at each branch, for the profile. */
#include <string.h>

#include "lower.h"

static void announce(struct job *job, struct instruction *instruction,
                     const char *hook, struct instruction *position)
{
    add_line(&instruction->before, instruction,
             call(job, format("void @%s(ptr, ptr)", hook),
                  whereabouts(job, position, 1)));
}

/* The runtime's arithmetic, like the C library's, has nothing to report. */
static bool may_report(const struct global *callee)
{
    const char *name = callee->spelling + strlen("@\"");
    return (starts_with(name, "sim_") && !callee->is_pure &&
            !starts_with(name, "sim_fm") &&
            !starts_with(name, "sim_llround")) ||
           starts_with(name, "__sync") || starts_with(name, "__trap") ||
           starts_with(name, "__ubsan");
}

/* A function from our headers may call the runtime several times running. */
static bool is_announced(const struct instruction *call,
                         const struct instruction **last)
{
    const struct instruction *earlier = *last;
    *last = call;
    return earlier && earlier->block == call->block &&
           place_of(call).location &&
           place_of(call).location == place_of(earlier).location;
}

static void follow_device_call(struct job *job, struct instruction *instruction,
                               const struct instruction **last)
{
    const struct module *module = instruction->block->function->module;
    struct token *name = callee_of(instruction);
    const struct global *callee = global_named(module, name);
    if (callee && strcmp(callee->name, "sim_needs_architecture") == 0) {
        instruction->instead = "";
        return;
    }
    if (callee && is_provided(callee)) {
        if (may_report(callee) && !is_announced(instruction, last))
            announce(job, instruction, "sim_call", instruction);
        return;
    }
    *last = NULL;
    announce(job, instruction, "sim_enter", instruction);
    if (!callee)
        add_line(&instruction->before, instruction,
                 call(job, "void @sim_check_callee(ptr)",
                      format("ptr %s", spell_token(module, name))));
    if (!is_recursive_call(instruction))
        return;
    struct frame frame = frame_at(job, instruction);
    add_line(&instruction->before, instruction,
             call(job, "void @sim_push_frame(i64, i32)",
                  format("i64 %zu, i32 %d", frame.bytes, frame.is_measured)));
    add_line(
        &instruction->after, instruction,
        call(job, "void @sim_pop_frame(i64)", format("i64 %zu", frame.bytes)));
}

/* A library's own calls leave the program's call as the one to blame. */
static void follow_call(struct job *job, struct instruction *instruction,
                        const struct instruction **last)
{
    const struct function *function = instruction->block->function;
    if (is(callee_of(instruction), "asm"))
        return;
    if (function->module->is_device)
        follow_device_call(job, instruction, last);
    else if (!starts_with(callee_name(instruction), "llvm.") &&
             place_of(instruction).file)
        announce(job, instruction, "sim_call", instruction);
}

/* The last branch back to the head of the loop that this branch repeats. */
static struct instruction *end_of_loop(const struct instruction *branch,
                                       const struct block **head)
{
    const struct block *block = branch->block;
    struct block *last = NULL;
    FOR_EACH_TOKEN (token, branch->operands) {
        if (!is(token, "label"))
            continue;
        const struct block *target =
            definition_of(block->function, token + 1)->block;
        for (size_t i = 0;
             target && target <= block && i < target->source_count; i++)
            if (!last || target->sources[i] > last) {
                last = target->sources[i];
                *head = target;
            }
    }
    return last ? last->end - 1 : NULL;
}

static bool prints_between(const struct instruction *first,
                           const struct instruction *end)
{
    for (; first->block->function->prints && first < end; first++) {
        const struct function *callee = function_called(first);
        if (callee ? callee->prints : !strcmp(callee_name(first), "vprintf"))
            return true;
    }
    return false;
}

static const char *define(struct job *job, struct instruction *at,
                          const char *expression)
{
    const char *value = new_value(job);
    add_line(&at->before, at, format("%s = %s", value, expression));
    return value;
}

/* Steps are many, so the runtime is called only if it wants to be. */
static void take_step(struct job *job, struct instruction *at,
                      struct instruction *position, bool turns_back)
{
    const char *site = own_site(job, position, 1), *is_wanted = "%$profiling";
    add_line(&at->before, at, format("store ptr %s, ptr %%$steps", site));
    if (turns_back) {
        const char *turns = define(job, at, "load i32, ptr %$turns");
        const char *left = define(job, at, format("sub i32 %s, 1", turns));
        add_line(&at->before, at, format("store i32 %s, ptr %%$turns", left));
        const char *is_due =
            define(job, at, format("icmp slt i32 %s, 0", left));
        is_wanted = define(job, at, format("or i1 %s, %%$profiling", is_due));
    }
    add_choice(
        job, &at->before, at,
        (struct choice){is_wanted,
                        .rare = call(job, "void @sim_step(ptr, ptr)",
                                     with_caller(at->block->function, site))});
}

/* Lanes are put in step by their places in the code, so each that goes round a
 * loop is seen to pass its end, even one that took a `continue`. */
static void follow_block(struct job *job, struct block *block)
{
    struct instruction *first = block->first, *last = block->end - 1;
    while (first < last &&
           (is_any(first->opcode, "phi alloca") || *first->opcode->text == '#'))
        first++;
    const struct block *head = NULL;
    struct instruction *loop_end = end_of_loop(last, &head);
    if (!block->is_sanitizer && (first < last || !is(last->opcode, "br")))
        take_step(job, first, first, false);
    if (loop_end && prints_between(head->first, loop_end))
        announce(job, last, "sim_repeat_printing", loop_end);
    if (loop_end)
        take_step(job, last, loop_end, true);
}

/* The race checker asks whether a store depends on a test of what was read. */
static void mark_tested(const struct function *function, struct range value,
                        int depth)
{
    const struct instruction *maker = source_of(function, value, 1).maker;
    if (!maker)
        return;
    if (is(maker->opcode, "load"))
        function->instructions[maker - function->instructions].is_tested = true;
    else if (depth && !is_call(maker) && !is(maker->opcode, "phi"))
        FOR_EACH_TOKEN (token, maker->operands)
            mark_tested(function, (struct range){token, token + 1}, depth - 1);
}

void follow_blocks(struct job *job, struct function *function)
{
    enum { DEEPEST_TEST = 4 };
    add_line(&function->entry, NULL,
             "%$profiling = load i1, ptr @sim_profiling");
    add_line(&function->entry, NULL, "%$steps = load ptr, ptr @sim_worker");
    add_line(&function->entry, NULL,
             format("%%$turns = getelementptr i8, ptr %%$steps, i64 %zu",
                    offsetof(struct sim_steps, turns_left)));
    for (size_t b = 0; b < function->block_count; b++) {
        const struct instruction *last = function->blocks[b].end - 1;
        if (is(last->opcode, "br") && is(last->opcode + 1, "i1") &&
            !last->is_sanitizer)
            mark_tested(function, operand_at(last, 0).value, DEEPEST_TEST);
    }
    for (size_t b = 0; b < function->block_count; b++)
        follow_block(job, &function->blocks[b]);
}

void follow_calls(struct job *job, struct function *function)
{
    const struct instruction *last = NULL;
    FOR_EACH_INSTRUCTION (instruction, function) {
        if (is_call(instruction))
            follow_call(job, instruction, &last);
        else if (is(instruction->opcode, "unreachable"))
            announce(job, instruction, "sim_unreachable", instruction);
    }
    /* The C library may call the program again, and it will not say from where.
     */
    FOR_EACH_INSTRUCTION (instruction, function)
        if (!function->module->is_device && function->needs_caller &&
            is(instruction->opcode, "ret") &&
            (instruction == instruction->block->first ||
             !is(instruction[-1].opcode - 1, "musttail")))
            add_line(&instruction->before, instruction,
                     "store ptr %$caller, ptr @sim_here");
}
