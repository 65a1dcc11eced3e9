/* For --coverage. Each line that has code is listed now, with a 0, and the
 * program lists it again, with a 1, when it first runs. */
#include "lower.h"

static const char *record_for(struct job *job, struct place place)
{
    const char *row = format("%s\t%u\t", place.file, place.line);
    const char *record = look_up(&job->lines, row);
    if (record)
        return record;
    record = format("@$line%u", ++job->last_number);
    enter(&job->lines, row, (void *)record);
    fprintf(job->coverage, "%s0\n", row);
    const char *text = string_constant(job, format("%s1\n", row));
    fprintf(job->out, "%s = private global ptr %s\n", record, text);
    return record;
}

static const char *count(struct job *job, struct place place)
{
    const char *record = record_for(job, place);
    return call(job, "void @sim_line_ran(ptr, ptr)",
                format("ptr %s, ptr %s", record,
                       string_constant(job, job->options.coverage_file)));
}

/* Returns false if the block has counted this line already. */
static bool count_once(struct job *job, struct instruction *instruction,
                       struct place place, struct table *counted)
{
    const char *record = place.file ? record_for(job, place) : NULL;
    if (!record || look_up(counted, record) == instruction->block)
        return false;
    enter(counted, record, instruction->block);
    add_line(&instruction->before, instruction, count(job, place));
    return true;
}

/* An inlined function counts for its call, and for its own first line. */
static void count_instruction(struct job *job, struct instruction *instruction,
                              struct table *counted)
{
    const struct module *module = instruction->block->function->module;
    node location = node_at(module, instruction->location);
    for (struct place place = place_at(module, location);
         count_once(job, instruction, place, counted);
         place = place_at(module, location)) {
        node body =
            subprogram_around(module, node_field(module, location, "scope:"));
        count_once(job, instruction, place_of_declaration(module, body),
                   counted);
        location = place.inlined_at;
    }
}

void count_lines(struct job *job, struct function *function)
{
    struct table counted = {0};
    FOR_EACH_INSTRUCTION (instruction, function)
        if (!is_any(instruction->opcode, "phi landingpad alloca unreachable") &&
            !instruction->is_sanitizer)
            count_instruction(job, instruction, &counted);
}
