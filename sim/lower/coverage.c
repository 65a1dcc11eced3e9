/* For --coverage. Each line that has code is listed now, with a 0, which the
 * program changes to a 1 when the line runs. */
#include "lower.h"

/* Returns where the line's digit is in the file. */
static const char *record_for(struct job *job, struct place place)
{
    const char *row = format("%s\t%u\t", place.file, place.line);
    const char *record = look_up(&job->lines, row);
    if (record)
        return record;
    if (!job->lines.count)
        fputs("@$lines = private global ptr null\n", job->out);
    fputs(row, job->coverage);
    record = format("%ld", ftell(job->coverage));
    fputs("0\n", job->coverage);
    enter(&job->lines, row, (void *)record);
    return record;
}

static const char *count(struct job *job, struct place place)
{
    return call(job, "void @sim_line_ran(ptr, ptr, i64)",
                format("ptr @$lines, ptr %s, i64 %s",
                       string_constant(job, job->options.coverage_file),
                       record_for(job, place)));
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
