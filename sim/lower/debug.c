/* What the debugging information says of the source. */
#include <stdlib.h>
#include <string.h>

#include "ir.h"

/* Longer than any chain of scopes or inlined calls that does not go round. */
enum { LONGEST_CHAIN = 1000 };

node node_at(const struct module *module, const struct token *reference)
{
    return reference && reference->kind == NODE &&
                   reference->number < module->node_count
               ? &module->nodes[reference->number]
               : NULL;
}

struct token *field(node owner, const char *label)
{
    struct token *open = owner ? find_word(*owner, "(") : NULL;
    struct token *found = open ? find_word(inside(open), label) : NULL;
    return found ? found + 1 : NULL;
}

node node_field(const struct module *module, node owner, const char *label)
{
    return node_at(module, field(owner, label));
}

const char *name_in(node owner)
{
    return unescape(quoted_text(field(owner, "name:")));
}

const char *file_of(const struct module *module, node scope)
{
    const char *file = unescape(
        quoted_text(field(node_field(module, scope, "file:"), "filename:")));
    while (starts_with(file, "./"))
        file += 2;
    return file;
}

bool is_library_file(const char *file)
{
    return !*file || strstr(file, "/simcc/include/") ||
           strstr(file, "/include/c++/") || strstr(file, "/lib/clang/") ||
           starts_with(file, "/usr/include/");
}

node subprogram_around(const struct module *module, node scope)
{
    for (int i = 0; scope && i < LONGEST_CHAIN; i++) {
        if (find_word(*scope, "!DISubprogram"))
            return scope;
        scope = node_field(module, scope, "scope:");
    }
    return NULL;
}

static struct place users_place(const char *file, const struct token *line)
{
    if (!line || is(line, "0") || is_library_file(file))
        return (struct place){0};
    return (struct place){.file = file, .line = strtoul(line->text, NULL, 10)};
}

struct place place_at(const struct module *module, node location)
{
    for (int i = 0; location && i < LONGEST_CHAIN; i++) {
        struct place place =
            users_place(file_of(module, node_field(module, location, "scope:")),
                        field(location, "line:"));
        place.location = location;
        location = node_field(module, location, "inlinedAt:");
        if (place.file) {
            place.inlined_at = location;
            return place;
        }
    }
    return (struct place){0};
}

struct place place_of_declaration(const struct module *module, node declared)
{
    if (field(declared, "var:"))
        declared = node_field(module, declared, "var:");
    return users_place(file_of(module, declared), field(declared, "line:"));
}

/* An instruction with no line of its own takes that of the next in its block.
 */
struct place place_of(const struct instruction *instruction)
{
    const struct block *block = instruction->block;
    const struct module *module = block->function->module;
    for (; instruction < block->end; instruction++) {
        struct place place =
            place_at(module, node_at(module, instruction->location));
        if (place.file)
            return place;
    }
    return place_of_declaration(module, block->function->global->debug);
}

/* The first name in a mangled one, for what has no debugging information. */
static const char *first_name_in(const char *mangled)
{
    if (!starts_with(mangled, "_Z"))
        return mangled;
    char *name;
    size_t length = strtoul(mangled + strcspn(mangled, "123456789"), &name, 10);
    return length && length <= strlen(name) ? format("%.*s", (int)length, name)
                                            : mangled;
}

const char *source_name(const struct module *module,
                        const struct global *global)
{
    node variable = node_field(module, global->debug, "var:");
    const char *name = name_in(variable ? variable : global->debug);
    return *name ? name : first_name_in(global->name);
}

static node closure_of(const struct function *function)
{
    node body = function->global->debug;
    node owner = node_field(function->module, body, "scope:");
    return starts_with(name_in(body), "operator") && field(owner, "tag:") &&
                   is(field(owner, "tag:"), "DW_TAG_class_type") &&
                   !field(owner, "name:")
               ? owner
               : NULL;
}

bool is_lambda(const struct function *function)
{
    return closure_of(function) != NULL;
}

/* Only what was compiled for the device belongs to a unit. */
node host_closure_of(const struct function *function)
{
    node closure = closure_of(function);
    return field(subprogram_around(function->module, closure), "unit:")
               ? NULL
               : closure;
}
