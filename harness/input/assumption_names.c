/* What the names in an assumption stand for. */
#include "input/assumption.h"
#include "run/machine.h"

bool ord_assuming_fails(ord_assuming *a, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    a->fault = ord_vformat(a->arena, format, arguments);
    va_end(arguments);
    return false;
}

/* ---- Lists of what could be meant ---- */

typedef ORD_VEC(const char *) choices;

static const char *show_choices(ord_assuming *a, choices list)
{
    enum { MOST_SHOWN = 12 };
    ord_buffer text = {.arena = a->arena};
    for (size_t i = 0; i < ORD_MIN(list.count, MOST_SHOWN); i++)
        ord_buffer_format(&text, "%s%s", i ? ", " : "", list.items[i]);
    ord_buffer_put(&text, !list.count ? "none" : list.count > MOST_SHOWN ? " and more" : "");
    return ord_buffer_text(&text);
}

static const char *show_symbol(ord_assuming *a, const ord_op *symbol)
{
    return ord_format(a->arena, "@%s", ord_excerpt(a->arena, ord_name_of(symbol)));
}

static const char *show_name(ord_assuming *a, const ord_written_name *name)
{
    const char *text = ord_excerpt(a->arena, ord_span_of(name->text));
    return name->number ? ord_format(a->arena, "%s#%zu", text, name->number) : text;
}

/* ---- Symbols ---- */

static ord_block *top_of(const ord_assuming *a)
{
    return a->input->module->root->regions[0]->first;
}

const ord_op *ord_resolve_symbol(ord_assuming *a, ord_span name, bool is_global)
{
    const char *op_name = is_global ? "memref.global" : "func.func";
    const ord_op *symbol = ord_find_top_symbol(a->input->module, op_name, name);
    if (symbol)
        return symbol;
    choices others = {0};
    ORD_EACH_OP (op, top_of(a))
        if (ord_op_is(op, op_name))
            ORD_PUSH(a->arena, others, show_symbol(a, op));
    ord_assuming_fails(a, "there is no %s @%s; the module has %s",
                       is_global ? "global" : "function", ord_excerpt(a->arena, name),
                       show_choices(a, others));
    return NULL;
}

/* ---- Values and blocks ---- */

bool ord_region_encloses(const ord_region *region, const ord_block *block)
{
    while (block && block->region != region)
        block = block->region && block->region->op ? block->region->op->block : NULL;
    return block;
}

static ord_block *home_of(const ord_written_name *name)
{
    return name->value ? ord_value_block(name->value) : name->block;
}

static bool is_meant(const ord_written_name *name, const ord_mention *mention)
{
    return ord_span_is(mention->name, name->text) && name->number == mention->number &&
           (!mention->line || name->line == mention->line);
}

static bool is_in(const ord_written_name *name, const ord_op *function)
{
    return ord_region_encloses(function->regions[0], home_of(name));
}

/* Is there such a name in the function, and in scope at the block if that is given? */
static bool has_name(const ord_assuming *a, const ord_op *function, const ord_mention *mention,
                     const ord_block *block)
{
    const ord_written_names *names = &a->input->names;
    for (size_t i = 0; i < names->count; i++)
        if (is_meant(&names->items[i], mention) && is_in(&names->items[i], function) &&
            (!block || ord_region_encloses(home_of(&names->items[i])->region, block)))
            return true;
    return false;
}

static bool has_subjects(const ord_assuming *a, const ord_op *function, const ord_block *block)
{
    for (size_t i = 0; i < a->assumption->subjects.count; i++) {
        const ord_mention *subject = &a->assumption->subjects.items[i];
        if (!subject->is_symbol && !has_name(a, function, subject, block))
            return false;
    }
    return true;
}

/* Could this block see the subjects, or this value be seen from the block? */
static bool suits(const ord_assuming *a, const ord_written_name *name)
{
    return name->block ? has_subjects(a, a->function, name->block)
                       : !a->block || ord_region_encloses(home_of(name)->region, a->block);
}

static void fail_as_unknown(ord_assuming *a, const ord_mention *mention)
{
    const ord_written_names *names = &a->input->names;
    choices others = {0};
    for (size_t i = 0; i < names->count; i++)
        if (*names->items[i].text == *mention->name.text && is_in(&names->items[i], a->function))
            ORD_PUSH(a->arena, others, show_name(a, &names->items[i]));
    ord_assuming_fails(a, "%s has no %s; it has %s", show_symbol(a, a->function), mention->spelling,
                       show_choices(a, others));
}

/* If none suits, any will do: its condition is then refused for where it stands. */
static const ord_written_name *resolve(ord_assuming *a, const ord_mention *mention)
{
    const ord_written_name *any = NULL, *suited = NULL;
    choices rivals = {0};
    for (size_t i = 0; i < a->input->names.count; i++) {
        const ord_written_name *name = &a->input->names.items[i];
        if (!is_meant(name, mention) || !is_in(name, a->function))
            continue;
        any = name;
        if (!suits(a, name))
            continue;
        suited = name;
        ORD_PUSH(a->arena, rivals,
                 ord_format(a->arena, "%s:%u", show_name(a, name), (unsigned)name->line));
    }
    if (rivals.count > 1) {
        ord_assuming_fails(a, "%s has more than one %s; add the line of the one that is meant: %s",
                           show_symbol(a, a->function), mention->spelling, show_choices(a, rivals));
        return NULL;
    }
    if (!any)
        fail_as_unknown(a, mention);
    return suited ? suited : any;
}

/* ---- The function ---- */

static bool is_half_of_pair(const ord_assuming *a, const ord_op *function)
{
    for (size_t i = 0; i < a->all->count; i++) {
        const ord_assumption *pair = &a->all->items[i];
        if (pair->verify.spelling && (ord_span_equal(pair->symbol.name, ord_name_of(function)) ||
                                      ord_span_equal(pair->verify.name, ord_name_of(function))))
            return true;
    }
    return false;
}

static bool take_function(ord_assuming *a, ord_span name)
{
    a->function = ord_resolve_symbol(a, name, false);
    return a->function && (ord_function_has_body(a->function) ||
                           ord_assuming_fails(a, "%s has no body", show_symbol(a, a->function)));
}

static bool has_all_names(const ord_assuming *a, const ord_op *function)
{
    const ord_mention *block = &a->assumption->block;
    return has_subjects(a, function, NULL) &&
           (!block->spelling || has_name(a, function, block, NULL));
}

/* Where no function has the names, the likeliest is taken, so that the missing one is told. */
static bool choose_function(ord_assuming *a)
{
    if (a->assumption->function.spelling)
        return take_function(a, a->assumption->function.name);
    if (a->entry && !take_function(a, ord_span_of(a->entry)))
        return false;
    if (a->entry && has_all_names(a, a->function))
        return true;
    choices all = {0}, fitting = {0};
    const ord_op *last = NULL, *last_fitting = NULL;
    ORD_EACH_OP (op, top_of(a)) {
        if (!ord_function_has_body(op) || is_half_of_pair(a, op))
            continue;
        ORD_PUSH(a->arena, all, show_symbol(a, last = op));
        if (has_all_names(a, op))
            ORD_PUSH(a->arena, fitting, show_symbol(a, last_fitting = op));
    }
    if (fitting.count > 1)
        return ord_assuming_fails(a, "it could be in any of %s; add `in @NAME`",
                                  show_choices(a, fitting));
    a->function = last_fitting     ? last_fitting
                  : a->entry       ? a->function
                  : all.count == 1 ? last
                                   : NULL;
    return a->function ||
           ord_assuming_fails(a, "no function has all that it names; those with a body are: %s",
                              show_choices(a, all));
}

bool ord_resolve_names(ord_assuming *a)
{
    const ord_assumption *assumption = a->assumption;
    const ord_written_name *name;
    if (!choose_function(a))
        return false;
    if (assumption->block.spelling) {
        if (!(name = resolve(a, &assumption->block)))
            return false;
        a->block = name->block;
    }
    a->subjects = ORD_NEW(a->arena, ord_value *, assumption->subjects.count);
    for (size_t i = 0; i < assumption->subjects.count; i++) {
        if (assumption->subjects.items[i].is_symbol)
            continue;
        if (!(name = resolve(a, &assumption->subjects.items[i])))
            return false;
        a->subjects[i] = name->value;
    }
    return true;
}
