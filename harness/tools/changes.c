/* What printing and parsing has done to a module, as a real verifier prints it in generic syntax.
 */
#include "ir/walk.h"
#include "system/fatal.h"
#include "text/print.h"
#include "tools/judge.h"

static const char *show(ord_arena *arena, const ord_term *term)
{
    return term ? ord_term_show(arena, term) : "nothing";
}

/* A printer leaves out a property that has its default value, and a parser may fill one in. With
 * no definition, only an attribute that belongs to no definition is sure to be missed. */
static const char *compare_attributes(ord_arena *arena, const ord_term *dictionary,
                                      const ord_op *other, bool may_go)
{
    if (!dictionary || dictionary->kind != ORD_ATTR_DICTIONARY)
        return NULL;
    for (size_t i = 0; i < dictionary->num_children; i += 2) {
        const ord_term *key = dictionary->children[i], *value = dictionary->children[i + 1];
        const ord_term *now = ord_op_peek_attr(other, key->text);
        if (now ? !ord_term_equal(value, now) : !may_go)
            return ord_format(arena, "its attribute %s was %s, and is %s",
                              ord_excerpt(arena, ord_term_span(key)), show(arena, value),
                              show(arena, now));
    }
    return NULL;
}

typedef struct comparing {
    ord_arena *arena;
    const ord_value **counterparts; /* By the id of a value of the first module. */
} comparing;

static const char *compare_values(comparing *c, const char *noun, ord_value *const *a, size_t num_a,
                                  ord_value *const *b, size_t num_b)
{
    if (num_a != num_b)
        return ord_format(c->arena, "it had %zu of its %ss, and has %zu", num_a, noun, num_b);
    for (size_t i = 0; i < num_a; i++) {
        const ord_value **counterpart = &c->counterparts[a[i]->id];
        if (!ord_term_equal(a[i]->type, b[i]->type))
            return ord_format(c->arena, "its %s #%zu had type %s, and has %s", noun, i,
                              show(c->arena, a[i]->type), show(c->arena, b[i]->type));
        if (*counterpart && *counterpart != b[i])
            return ord_format(c->arena, "its %s #%zu is another value", noun, i);
        *counterpart = b[i];
    }
    return NULL;
}

static const char *compare_step(comparing *c, const ord_walk *a, const ord_walk *b)
{
    if (a->event != b->event ||
        (a->event == ORD_ENTER_OP && !ord_term_equal(a->op->name, b->op->name)))
        return "its regions hold other blocks or ops";
    if (a->event == ORD_ENTER_BLOCK)
        return compare_values(c, "block argument", a->block->arguments, a->block->num_arguments,
                              b->block->arguments, b->block->num_arguments);
    if (a->event != ORD_ENTER_OP)
        return NULL;
    const ord_op *was = a->op, *is = b->op;
    const char *change = compare_values(c, "operand", was->operands, was->num_operands,
                                        is->operands, is->num_operands);
    change = change ? change
                    : compare_values(c, "result", was->results, was->num_results, is->results,
                                     is->num_results);
    change = change ? change : compare_attributes(c->arena, was->properties, is, true);
    return change ? change : compare_attributes(c->arena, was->attributes, is, false);
}

/* An op that the custom syntax does not show was made anew by the parser of one around it. */
static const ord_op *shown_around(const ord_op *op, ord_span printed)
{
    for (const ord_op *each = op; ord_op_owner(each); each = ord_op_owner(each)) {
        const char *dot = strchr(each->name->text, '.');
        if (!ord_span_find(printed, dot && dot[1] ? dot + 1 : each->name->text))
            op = ord_op_owner(each);
    }
    return op;
}

static ord_change compare_modules(ord_arena *arena, const ord_module *before,
                                  const ord_module *after, ord_span printed)
{
    comparing c = {arena, ORD_NEW(arena, const ord_value *, before->num_values)};
    ord_walk other = {.op = after->root, .root = after->root};
    ORD_WALK (walk, before->root) {
        const char *what = compare_step(&c, &walk, &other);
        if (what) {
            bool is_in_list =
                walk.event == ORD_ENTER_OP && ord_op_owner(walk.op) &&
                (other.event != ORD_ENTER_OP || !ord_term_equal(walk.op->name, other.op->name));
            const ord_op *op = is_in_list ? ord_op_owner(walk.op) : walk.op;
            const ord_op *shown = shown_around(op, printed);
            return (ord_change){ord_excerpt(arena, ord_term_span(shown->name)),
                                shown == op ? what : "its region is not printed, and is made anew",
                                shown != op};
        }
        ord_walk_advance(&other);
    }
    return (ord_change){0};
}

ord_change ord_find_change(ord_arena *arena, ord_span before, ord_span after, ord_span printed)
{
    ord_change change = {0};
    if (ord_span_equal(before, after))
        return change;
    /* No op needs a definition here. */
    ord_context *context = ord_context_create();
    if (!context)
        ord_die("out of memory");
    ord_report *report = ord_fatal_report();
    ord_module *first, *second;
    ord_module_parse(context, (ord_source){before.text, before.length, 1}, report, &first);
    ord_module_parse(context, (ord_source){after.text, after.length, 1}, report, &second);
    if (first && second)
        change = compare_modules(arena, first, second, printed);
    ord_module_destroy(first);
    ord_module_destroy(second);
    ord_report_destroy(report);
    ord_context_destroy(context);
    return change;
}
