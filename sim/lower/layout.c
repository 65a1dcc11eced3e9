/* The sizes of types, which a GPU shares with any 64-bit host. */
#include <stdlib.h>

#include "ir.h"

enum { DEEPEST = 200 };

static struct layout measure(const struct module *module, struct token *type,
                             unsigned depth);

static size_t power_of_two_from(size_t n)
{
    size_t power = 1;
    while (power < n && power < 1 << 20)
        power *= 2;
    return power;
}

static struct layout measure_structure(const struct module *module,
                                       struct range members, bool is_packed,
                                       unsigned depth)
{
    struct layout whole = {.alignment = 1};
    while (!is_empty(members)) {
        struct layout member =
            measure(module, take_item(&members).first, depth);
        size_t alignment = is_packed ? 1 : member.alignment;
        whole.size = round_up(whole.size, alignment) + member.size;
        whole.alignment = larger(whole.alignment, alignment);
        whole.has_array |= member.has_array;
    }
    whole.size = round_up(whole.size, whole.alignment);
    return whole;
}

/* Of an array or a vector: "4 x float". */
static struct token *element_of(struct token *bracket)
{
    struct range row = inside(bracket);
    if (row.end - row.first < 3)
        give_up("an array has no type");
    return row.first + 2;
}

static struct token *body_of(const struct module *module,
                             const struct token *name)
{
    const struct range *named = look_up(&module->types_by_name, name->text);
    if (!named)
        give_up("a type is not defined");
    return named->first + 1;
}

static struct layout measure_row(const struct module *module,
                                 struct token *bracket, unsigned depth)
{
    struct layout whole = measure(module, element_of(bracket), depth);
    whole.size *= strtoull(bracket[1].text, NULL, 10);
    if (is(bracket, "<"))
        whole.size = whole.alignment = power_of_two_from(whole.size);
    else
        whole.has_array = true;
    return whole;
}

static size_t size_of_scalar(const struct token *type)
{
    if (*type->text == 'i')
        return power_of_two_from((strtoul(type->text + 1, NULL, 10) + 7) / 8);
    if (is_any(type, "half bfloat"))
        return 2;
    return is(type, "float") ? 4 : is_any(type, "ptr double") ? 8 : 16;
}

static struct layout measure(const struct module *module, struct token *type,
                             unsigned depth)
{
    if (++depth > DEEPEST)
        give_up("a type holds itself");
    if (type->kind == TYPE_NAME)
        return measure(module, body_of(module, type), depth);
    if (is(type, "{"))
        return measure_structure(module, inside(type), false, depth);
    if (is(type, "<") && is(type + 1, "{"))
        return measure_structure(module, inside(type + 1), true, depth);
    if (is(type, "<") || is(type, "["))
        return measure_row(module, type, depth);
    size_t size = size_of_scalar(type);
    return (struct layout){size, size, false};
}

struct layout layout_of(const struct module *module, struct token *type)
{
    return measure(module, type, 0);
}

size_t offset_within(const struct module *module, struct token *type,
                     struct range indices)
{
    size_t offset = 0;
    while (!is_empty(indices)) {
        size_t index = strtoull(take_item(&indices).end[-1].text, NULL, 10);
        if (type->kind == TYPE_NAME)
            type = body_of(module, type);
        bool is_packed = is(type, "<") && is(type + 1, "{");
        struct range members = inside(type + is_packed);
        if (!is_packed && !is(type, "{")) {
            type = element_of(type);
            offset += index * layout_of(module, type).size;
            continue;
        }
        size_t start = 0;
        for (size_t end = 0, i = 0; i <= index && !is_empty(members); i++) {
            type = take_item(&members).first;
            struct layout member = layout_of(module, type);
            start = round_up(end, is_packed ? 1 : member.alignment);
            end = start + member.size;
        }
        offset += start;
    }
    return offset;
}

/* One with a count, as from alloca(), has a size of 0. */
struct layout layout_of_local(const struct instruction *alloca)
{
    struct layout layout =
        layout_of(alloca->block->function->module, alloca->operands.first);
    struct range count = item_at(alloca->operands, 1);
    if (!is_empty(count) && !is(count.first, "align"))
        layout.size = 0;
    layout.alignment = alignment_in(alloca->operands);
    return layout;
}
