/* The scopes of value and block names, as MLIR has them in generic syntax.
 *
 * A value's name lasts until its region closes and is seen in nested regions, isolated or not. A
 * use may come first, and then takes the next definition anywhere. A block's name belongs to its
 * region alone. */
#include "text/parser.h"

struct ord_forward_use {
    ord_token name;
    size_t index;
    const ord_term *type;
    ord_value **slot;
    ord_forward_use *next;
    bool resolved, is_first;
};

struct ord_value_name {
    ord_value **values; /* NULL while it is out of scope. */
    size_t count;
    ord_position at;
    ord_forward_use *waiting, *last_waiting;
};

struct ord_block_name {
    ord_token name; /* Its definition, or until then its first use. */
    ord_block *block;
    const ord_region *region;
    ord_block_name *shadowed;
    bool defined, is_closed; /* A closed one stays in the map until its name is next looked up. */
};

static void name_error(ord_parser *p, const char *code, ord_token name, const char *wanted,
                       const char *actual, const ord_position *definition)
{
    const char *kind = name.kind == ORD_TOKEN_VALUE ? "value" : "block";
    ord_report_add(p->report, &p->report->entries, code, name.at,
                   ord_format(&p->scratch, "%s %s", kind, ord_parse_quote(p, name.span)), wanted,
                   actual);
    if (definition)
        ord_report_note(p->report, &p->report->entries, *definition, "defined here");
    p->has_name_errors = true;
}

/* The place among the numbered values of a name that printers give, else SIZE_MAX. */
static size_t place_of(const ord_parser *p, ord_span text)
{
    enum { MOST_DIGITS = 8 };
    bool is_argument = ord_span_starts(text, "%arg");
    size_t first = is_argument ? 4 : 1, number = 0;
    if (text.length == first || text.length > first + MOST_DIGITS ||
        (text.text[first] == '0' && text.length > first + 1))
        return SIZE_MAX;
    for (size_t i = first; i < text.length; i++) {
        if (!ord_is_digit(text.text[i]))
            return SIZE_MAX;
        number = 10 * number + (size_t)(text.text[i] - '0');
    }
    return number < p->most_numbered ? 2 * number + is_argument : SIZE_MAX;
}

ORD_APART static void make_room(ord_parser *p, size_t place)
{
    size_t count = p->numbered_values.count;
    ORD_RESERVE(&p->scratch, p->numbered_values, place + 32 - count);
    p->numbered_values.count = ORD_MIN(p->numbered_values.capacity, place + 1024);
    for (; count < p->numbered_values.count; count++)
        p->numbered_values.items[count] = NULL;
}

static ord_value_name *value_name(ord_parser *p, ord_span text)
{
    size_t place = place_of(p, text);
    if (place != SIZE_MAX && place >= p->numbered_values.count)
        make_room(p, place);
    void **slot =
        place == SIZE_MAX ? ord_map_at(&p->value_names, text) : &p->numbered_values.items[place];
    if (!*slot)
        *slot = ORD_NEW(&p->scratch, ord_value_name, 1);
    return *slot;
}

static void bind(ord_parser *p, const ord_value_name *name, const ord_forward_use *use)
{
    if (use->index >= name->count) {
        name_error(p, ORD_E_UNDEFINED_VALUE, use->name,
                   ord_format(&p->scratch, "a result number below %zu", name->count),
                   ord_format(&p->scratch, "%zu", use->index), &name->at);
        return;
    }
    ord_value *value = *use->slot = name->values[use->index];
    if (value->type != use->type && !ord_term_equal(value->type, use->type))
        name_error(p, ORD_E_VALUE_TYPE, use->name,
                   ord_format(&p->scratch, "its own type, %s", ord_parse_show(p, value->type)),
                   ord_parse_show(p, use->type), &name->at);
}

void ord_names_define_values(ord_parser *p, ord_token token, ord_value **values, size_t count)
{
    ord_value_name *name = value_name(p, token.span);
    if (name->values) {
        name_error(p, ORD_E_REDEFINED_VALUE, token, "one definition", "a second", &name->at);
    } else {
        name->at = token.at;
        ORD_PUSH(&p->scratch, p->open_values, name);
    }
    if (p->written)
        ord_written_add_values(p->written, p->module, token, values, count);
    /* Later uses most likely mean the later definition. */
    name->values = values;
    name->count = count;
    for (ord_forward_use *use = name->waiting; use; use = use->next) {
        use->resolved = true;
        bind(p, name, use);
    }
    name->waiting = NULL;
}

void ord_names_use_value(ord_parser *p, ord_token token, size_t index, const ord_term *type,
                         ord_value **slot)
{
    ord_value_name *name = value_name(p, token.span);
    ord_forward_use use = {token, index, type, slot, .is_first = !name->waiting};
    if (name->values) {
        bind(p, name, &use);
        return;
    }
    ord_forward_use *kept = ord_arena_copy(&p->scratch, &use, 1, sizeof use);
    *(name->waiting ? &name->last_waiting->next : &name->waiting) = kept;
    name->last_waiting = kept;
    ORD_PUSH(&p->scratch, p->forward_uses, kept);
}

static ord_block_name *block_name(ord_parser *p, ord_token token, const ord_region *region)
{
    void **slot = ord_map_at(&p->block_names, token.span);
    ord_block_name *nearest = *slot;
    while (nearest && nearest->is_closed)
        nearest = nearest->shadowed;
    if (nearest && nearest->region == region)
        return *slot = nearest;
    ord_block_name *name = ORD_NEW(&p->scratch, ord_block_name, 1);
    *name = (ord_block_name){token, ord_block_create(p->module), region, .shadowed = nearest};
    ORD_PUSH(&p->scratch, p->open_blocks, name);
    return *slot = name;
}

ord_block *ord_names_use_block(ord_parser *p, ord_token token, const ord_region *region)
{
    return block_name(p, token, region)->block;
}

ord_block *ord_names_define_block(ord_parser *p, ord_token token, const ord_region *region)
{
    ord_block_name *name = block_name(p, token, region);
    if (name->defined) {
        name_error(p, ORD_E_REDEFINED_BLOCK, token, "one definition", "a second", &name->name.at);
        return ord_block_create(p->module);
    }
    name->defined = true;
    name->name = token;
    ord_written_add_block(p->written, p->module, token, name->block);
    return name->block;
}

ord_scope ord_names_open(const ord_parser *p)
{
    return (ord_scope){p->open_values.count, p->open_blocks.count};
}

void ord_names_close(ord_parser *p, ord_scope scope)
{
    while (p->open_values.count > scope.values)
        p->open_values.items[--p->open_values.count]->values = NULL;
    for (size_t i = scope.blocks; i < p->open_blocks.count; i++) {
        ord_block_name *name = p->open_blocks.items[i];
        if (!name->defined)
            name_error(p, ORD_E_UNDEFINED_BLOCK, name->name, "a definition in this region", "none",
                       NULL);
        name->is_closed = true;
    }
    p->open_blocks.count = scope.blocks;
}

void ord_names_finish(ord_parser *p)
{
    for (size_t i = 0; i < p->forward_uses.count; i++) {
        const ord_forward_use *use = p->forward_uses.items[i];
        if (use->resolved || !use->is_first)
            continue;
        const ord_position *ended = &value_name(p, use->name.span)->at;
        name_error(p, ORD_E_UNDEFINED_VALUE, use->name, "a definition in scope",
                   ended->line ? "one in a region that has ended" : "none",
                   ended->line ? ended : NULL);
    }
}
