/* Edits that leave a program with conditions valid, and give the specialiser another problem.
 *
 * A condition may be false, so any claim that fits will do. None adds a pair or a stream: those
 * come with promises that the verifier cannot check. */
#include "run/numbers.h"
#include "spec/sites.h"

/* The site only picks the function, so that modules without the dialect stay so. */
static bool is_source_op(const ord_mutation *m, const ord_op *op)
{
    return ord_is_spec_source(op->info) && ord_is_in_function(m, op);
}

static bool is_condition(const ord_mutation *m, const ord_op *op)
{
    return ord_is_condition(op) && ord_is_in_function(m, op);
}

static ord_op *any_op_near(ord_mutation *m, const ord_op *op)
{
    const ord_op *function = ord_facts(m, op)->isolated;
    ord_op *chosen = NULL;
    size_t seen = 0;
    ORD_EACH_NESTED (other, function)
        if (ord_facts(m, other)->isolated == function && ord_is_in_function(m, other) &&
            ord_random_keeps(m->e.random, &seen))
            chosen = other;
    return chosen;
}

/* A symbol of this kind of op that the place can name, whose attribute `key` is `type` if that is
 * given. It is one in use already, so it is not the `assume` of a pair. */
static const ord_op *any_symbol(ord_mutation *m, const ord_op *place, const char *kind,
                                const char *key, const ord_term *type)
{
    const ord_op *chosen = NULL;
    for (size_t i = 0, seen = 0; i < m->ops.count; i++) {
        const ord_op_facts *facts = ord_facts(m, m->ops.items[i]);
        if (facts->table != ord_facts(m, place)->table || !facts->is_under_known)
            continue;
        for (size_t k = 0; k < facts->references.count; k++) {
            ord_reference reference = facts->references.items[k];
            if (ord_op_is(reference.target, kind) &&
                strcmp(reference.use->attribute, "assume") != 0 &&
                (!type || ord_op_peek_attr(reference.target, key) == type) &&
                ord_random_keeps(m->e.random, &seen))
                chosen = reference.target;
        }
    }
    return chosen;
}

static const ord_term *reference_to(const ord_op *symbol)
{
    return symbol ? ord_reference_to(symbol) : NULL;
}

/* ---- Claims ---- */

typedef struct claim {
    const char *attribute;
    const ord_term *value; /* NULL if none fits. */
    int64_t length;
} claim;

/* Mostly a small one, which has a chance to be true. NULL if the type has no numbers. */
static const ord_term *any_number(ord_mutation *m, const ord_term *type)
{
    ord_numeric format;
    if (!ord_numeric_of(type, &format))
        return NULL;
    int64_t number =
        ord_one_in(m->e.random, 4) ? ord_random_boundary(&m->e, 0) : (int64_t)ord_below(m, 5);
    uint64_t bits = format.fraction ? ord_float_bits(format, (double)number) : (uint64_t)number;
    if (format.fraction && ord_one_in(m->e.random, 4))
        bits ^= ord_bits_top(format.width);
    return ord_make_number(m->e.module, type, bits);
}

static claim number_or_address(ord_mutation *m, const ord_op *place, const ord_term *type)
{
    const ord_op *function = type == ord_int_type(&m->e, 64) && ord_one_in(m->e.random, 2)
                                 ? any_symbol(m, place, "func.func", NULL, NULL)
                                 : NULL;
    return function ? (claim){"function", reference_to(function), 1}
                    : (claim){"value", any_number(m, type), 1};
}

static claim claim_of_value(ord_mutation *m, const ord_op *place, const ord_term *type)
{
    if (type->kind == ORD_TYPE_FUNCTION)
        return (claim){"function",
                       reference_to(any_symbol(m, place, "func.func", "function_type", type)), 1};
    if (type->kind == ORD_TYPE_MEMREF)
        return (claim){"global", reference_to(any_symbol(m, place, "memref.global", "type", type)),
                       1};
    return number_or_address(m, place, type);
}

static const ord_term *any_string(ord_mutation *m)
{
    static const char *const strings[] = {"", "a", "hi", "\xFF\x01"};
    return ord_make_string(m->e.module, ord_span_of(ORD_PICK(m->e.random, strings)));
}

static claim claim_of_memory(ord_mutation *m, const ord_op *place, const ord_term *element)
{
    if (element == ord_int_type(&m->e, 8) && ord_one_in(m->e.random, 2)) {
        const ord_term *string = any_string(m);
        return (claim){"value", string, (int64_t)string->length + 1};
    }
    claim single = number_or_address(m, place, element);
    if (!single.value || !ord_one_in(m->e.random, 4))
        return single;
    const ord_term *type = ord_shaped_type(&m->e, ORD_TYPE_TENSOR, ORD_INTS(2), element);
    return (claim){"value", ord_constant_of(&m->e, type, (int64_t)ord_below(m, 5)), 2};
}

/* Gives a condition on a value or on memory a new claim, or leaves it alone if none fits. */
static bool draw_claim(ord_mutation *m, const ord_op *place, ord_op *condition)
{
    enum { DYNAMIC_ROOM = 4 };
    const ord_term *type = condition->operands[0]->type;
    bool is_memory = ord_op_is(condition, ORD_SPEC_ASSUME_MEMORY);
    claim drawn = is_memory ? claim_of_memory(m, place, ord_type_element(type))
                            : claim_of_value(m, place, type);
    int64_t room = is_memory && ord_static_size(type) >= 0 ? ord_static_size(type) : DYNAMIC_ROOM;
    if (!drawn.value || drawn.length > room)
        return false;
    ord_copy_claim(condition, NULL);
    ord_op_set_attr(condition, drawn.attribute, drawn.value);
    if (is_memory)
        ord_op_set_int(condition, "offset",
                       (int64_t)ord_below(m, (size_t)(room - drawn.length) + 1));
    return true;
}

/* ---- The edits ---- */

static ord_value *any_value(ord_mutation *m, const ord_op *place)
{
    ord_value_list values = ord_visible_values(&m->e, place);
    const ord_block *entry = ord_facts(m, place)->isolated->regions[0]->first;
    for (size_t i = 0; i < entry->num_arguments; i++)
        ORD_PUSH(m->e.scratch, values, entry->arguments[i]);
    return values.count ? values.items[ord_below(m, values.count)] : NULL;
}

static bool assume_unmodified(ord_mutation *m, ord_op *place)
{
    const ord_op *global = any_symbol(m, place, "memref.global", NULL, NULL);
    const ord_term *initial = global ? ord_op_peek_attr(global, "initial_value") : NULL;
    if (!initial || initial->kind != ORD_ATTR_DENSE ||
        !ord_contents_of_value(initial, m->e.scratch, &(ord_contents){0}))
        return false;
    ord_op_set_attr(ord_add_op(&m->e, place->block, place, ORD_SPEC_ASSUME_UNMODIFIED), "global",
                    reference_to(global));
    return true;
}

static bool assume_of_value(ord_mutation *m, ord_op *place)
{
    ord_value *subject = any_value(m, place);
    if (!subject)
        return false;
    bool is_memory = subject->type->kind == ORD_TYPE_MEMREF && !ord_one_in(m->e.random, 4);
    ord_op *condition =
        ord_emit(ord_place_before(place),
                 is_memory ? ORD_SPEC_ASSUME_MEMORY : ORD_SPEC_ASSUME_VALUE, ORD_USING(subject));
    if (draw_claim(m, place, condition))
        return true;
    ord_op_detach(condition);
    return false;
}

static bool add_condition(ord_mutation *m, ord_op *op)
{
    ord_op *place = any_op_near(m, op);
    return (ord_one_in(m->e.random, 6) ? assume_unmodified(m, place) : assume_of_value(m, place)) &&
           ord_rely_on_surroundings(m, place);
}

static bool has_claim(const ord_mutation *m, const ord_op *op)
{
    return is_condition(m, op) && op->num_operands && !ord_op_is(op, ORD_SPEC_ASSUME_PAIR);
}

static bool change_claim(ord_mutation *m, ord_op *op)
{
    if (ord_op_is(op, ORD_SPEC_ASSUME_STREAM))
        ord_op_set_attr(op, "contents", any_string(m));
    else if (!draw_claim(m, op, op))
        return false;
    return ord_rely_on_surroundings(m, op);
}

static bool add_yield(ord_mutation *m, ord_op *op)
{
    ord_op *place = any_op_near(m, op);
    ord_op *yield = ord_add_op(&m->e, place->block, place, ORD_SPEC_YIELD);
    if (ord_one_in(m->e.random, 2)) {
        const ord_term *global = reference_to(any_symbol(m, place, "memref.global", NULL, NULL));
        ord_op_set_attr(
            yield, "domain",
            ORD_TERM(m->e.module, .kind = ORD_ATTR_ARRAY, .children = {&global, global != NULL}));
    }
    return ord_rely_on_surroundings(m, place);
}

static bool can_sink(const ord_mutation *m, const ord_op *op)
{
    return is_condition(m, op) && op->next && op->next->next;
}

static bool sink_condition(ord_mutation *m, ord_op *op)
{
    ord_op *place = op->next->next;
    size_t seen = 1;
    for (ord_op *later = place->next; later; later = later->next)
        place = ord_random_keeps(m->e.random, &seen) ? later : place;
    ord_move_before(op, place);
    return ord_rely_on_surroundings(m, op);
}

static const ord_mutator rows[] = {
    {"add-condition", "add a condition on a value, on memory or on a global", is_source_op,
     add_condition, .family = ORD_KEEPS},
    {"change-claim", "give a condition another claim that fits", has_claim, change_claim,
     .family = ORD_KEEPS},
    {"add-yield", "add a yield, with or without a domain", is_source_op, add_yield,
     .family = ORD_KEEPS},
    {"sink-condition", "move a condition down its block", can_sink, sink_condition,
     .family = ORD_KEEPS},
};

ORD_MUTATOR_TABLE(ord_condition_edits, rows);
