/* Evaluating the tree of a predicate, with unknown as a third truth value. */
#include "schema/cpp.h"

/* Loops within loops could otherwise take any time. */
enum { FUEL = 1 << 22 };

typedef struct ord_cpp_binding {
    ord_cpp_value value;
    const struct ord_cpp_binding *outer;
} binding;

static ord_cpp_value evaluate(ord_cpp_run *run, const ord_cpp *node);

/* ---- Values ---- */

int64_t *ord_cpp_room(ord_cpp_run *run, size_t count)
{
    if (count > ORD_CPP_ROOM - run->used)
        return NULL;
    run->used += count;
    return run->room + run->used - count;
}

ord_cpp_value ord_cpp_as_range(ord_cpp_value value)
{
    if (value.kind != ORD_CPP_TERM && value.kind != ORD_CPP_GOT)
        return value;
    const ord_term *term = value.term;
    if (term->kind == ORD_ATTR_ARRAY)
        return ord_cpp_range(ORD_CPP_TERMS, term->children, term->num_children);
    /* How `true` is stored is no business of a predicate's. */
    if (term->kind == ORD_ATTR_DENSE_ARRAY && ord_type_is_signless(term->children[0]) &&
        ord_type_width(term->children[0]) > 1 && term->num_children == 1)
        return ord_cpp_range(ORD_CPP_INTS, term->ints, term->num_ints);
    return value;
}

ord_cpp_value ord_cpp_item(ord_cpp_value range, size_t index)
{
    if (!ord_cpp_is_range(range) || range.kind == ORD_CPP_BLOCKS || index >= range.count)
        return ORD_CPP_UNDECIDED;
    if (range.kind == ORD_CPP_INTS)
        return ord_cpp_int(((const int64_t *)range.items)[index]);
    if (range.kind == ORD_CPP_TERMS)
        return ord_cpp_term(range.items ? ((const ord_term *const *)range.items)[index]
                                        : range.term);
    return (ord_cpp_value){.kind = range.kind == ORD_CPP_VALUES ? ORD_CPP_VALUE : ORD_CPP_TERM,
                           .term = ((ord_value *const *)range.items)[index]->type};
}

ord_truth ord_cpp_equal(ord_cpp_value a, ord_cpp_value b)
{
    if (ord_cpp_is_range(a) && ord_cpp_is_range(b)) {
        ord_truth all = ord_truth_of(a.count == b.count);
        for (size_t i = 0; i < a.count && all != ORD_NO; i++)
            all = ord_truth_both(all, ord_cpp_equal(ord_cpp_item(a, i), ord_cpp_item(b, i)));
        return all;
    }
    if (a.kind != b.kind)
        return ORD_UNKNOWN;
    if (a.kind == ORD_CPP_INT)
        return ord_truth_of(a.number == b.number);
    if (a.kind == ORD_CPP_TEXT)
        return ord_truth_of(
            ord_span_equal((ord_span){a.items, a.count}, (ord_span){b.items, b.count}));
    return a.kind == ORD_CPP_TERM ? ord_terms_same(a.term, b.term) : ORD_UNKNOWN;
}

ord_truth ord_cpp_truth(ord_cpp_value value)
{
    if (value.kind == ORD_CPP_INT)
        return ord_truth_of(value.number != 0);
    if (value.kind == ORD_CPP_APINT && ord_type_width(value.term->children[0]) == 1)
        return ord_truth_of(value.term->ints[0] != 0);
    if (value.kind == ORD_CPP_TERM || value.kind == ORD_CPP_VALUE)
        return ORD_YES;
    return value.kind == ORD_CPP_NULL ? ORD_NO : ORD_UNKNOWN;
}

static ord_truth negate(ord_truth truth)
{
    return truth == ORD_UNKNOWN ? truth : ord_truth_of(truth == ORD_NO);
}

/* ---- Forms ---- */

static ord_truth test(ord_cpp_run *run, const ord_cpp *node)
{
    size_t used = run->used;
    ord_truth truth = ord_cpp_truth(evaluate(run, node));
    run->used = used;
    return truth;
}

static ord_truth join(ord_cpp_run *run, const ord_cpp *node, ord_truth decisive)
{
    ord_truth result = negate(decisive);
    for (size_t i = 0; i < node->num_parts && result != decisive; i++) {
        ord_truth truth = test(run, node->parts[i]);
        result = truth == negate(decisive) ? result : truth;
    }
    return result;
}

static ord_cpp_value apply(ord_cpp_run *run, const ord_cpp *lambda, ord_cpp_value argument)
{
    binding bound = {argument, run->innermost};
    run->innermost = &bound;
    ord_cpp_value result = evaluate(run, lambda->parts[0]);
    run->innermost = bound.outer;
    return result;
}

static ord_truth quantify(ord_cpp_run *run, const ord_cpp *node, ord_truth decisive)
{
    ord_cpp_value range = ord_cpp_as_range(evaluate(run, node->parts[0]));
    if (!ord_cpp_is_range(range))
        return ORD_UNKNOWN;
    ord_truth result = negate(decisive);
    for (size_t i = 0, used = run->used; i < range.count && result != decisive; i++) {
        if (!run->fuel)
            return ORD_UNKNOWN;
        ord_truth truth = ord_cpp_truth(apply(run, node->parts[1], ord_cpp_item(range, i)));
        result = truth == negate(decisive) ? result : truth;
        run->used = used;
    }
    return result;
}

static ord_cpp_value calculate(const char *sign, int64_t a, int64_t b)
{
    int64_t result = 0;
    bool fails = false;
    if (sign[0] == '<' || sign[0] == '>')
        result = a == b ? sign[1] == '=' : (a < b) == (sign[0] == '<');
    else if (sign[0] == '&' || sign[0] == '|')
        result = sign[0] == '&' ? a & b : a | b;
    else if (sign[0] == '+')
        fails = __builtin_add_overflow(a, b, &result);
    else if (sign[0] == '-')
        fails = __builtin_sub_overflow(a, b, &result);
    else if (sign[0] == '*')
        fails = __builtin_mul_overflow(a, b, &result);
    else if (b > 0 && a >= 0) /* Otherwise it matters which of them are unsigned. */
        result = sign[0] == '/' ? a / b : a % b;
    else
        fails = true;
    return fails ? ORD_CPP_UNDECIDED : ord_cpp_int(result);
}

static ord_cpp_value operate(ord_cpp_run *run, const ord_cpp *node)
{
    ord_cpp_value a = evaluate(run, node->parts[0]), b = evaluate(run, node->parts[1]);
    if (node->sign[0] == '=' || node->sign[0] == '!') {
        ord_truth equal = ord_cpp_equal(a, b);
        return ord_cpp_bool(node->sign[0] == '=' ? equal : negate(equal));
    }
    if (b.kind != ORD_CPP_INT)
        return ORD_CPP_UNDECIDED;
    if (node->sign[0] == '[')
        return ord_cpp_item(ord_cpp_as_range(a), (size_t)b.number);
    return a.kind == ORD_CPP_INT ? calculate(node->sign, a.number, b.number) : ORD_CPP_UNDECIDED;
}

static ord_cpp_value make_list(ord_cpp_run *run, const ord_cpp *node)
{
    int64_t *items = ord_cpp_room(run, node->num_parts);
    for (size_t i = 0; items && i < node->num_parts; i++) {
        ord_cpp_value item = evaluate(run, node->parts[i]);
        if (item.kind != ORD_CPP_INT)
            return ORD_CPP_UNDECIDED;
        items[i] = item.number;
    }
    return items ? ord_cpp_range(ORD_CPP_INTS, items, node->num_parts) : ORD_CPP_UNDECIDED;
}

static ord_cpp_value classify(ord_cpp_run *run, const ord_cpp *node)
{
    ord_cpp_value value = evaluate(run, node->parts[0]);
    if (value.kind != ORD_CPP_TERM && value.kind != ORD_CPP_GOT)
        return ORD_CPP_UNDECIDED;
    ord_truth any = ORD_NO;
    for (size_t i = 0; i < node->num_classes && any != ORD_YES; i++) {
        ord_truth truth = ord_cpp_isa(run->schema, &node->classes[i], value.term);
        any = truth == ORD_NO ? any : truth;
    }
    if (node->form == ORD_CPP_ISA)
        return ord_cpp_bool(any);
    /* A class that is not known may give the usual methods another meaning. */
    bool is_alien = any == ORD_UNKNOWN && !ord_cpp_class_is_known(node->classes);
    return any == ORD_NO || is_alien ? ORD_CPP_UNDECIDED : ord_cpp_term(value.term);
}

static ord_cpp_value read_field(const ord_op *op, const ord_cpp *node)
{
    const ord_field_list *list = op && op->info ? &op->info->by_kind[node->field_kind] : NULL;
    if (op && node->field_kind == ORD_FIELD_ATTRIBUTE) {
        const ord_term *attr = ord_op_peek_attr(op, node->value.items);
        return attr ? (ord_cpp_value){.kind = ORD_CPP_GOT, .term = attr} : ORD_CPP_UNDECIDED;
    }
    size_t index = (size_t)node->value.number;
    ord_slice slice;
    if (!list || index >= list->fields.count ||
        !ord_op_field_slice(op, list->fields.items[index], &slice))
        return ORD_CPP_UNDECIDED;
    ord_value **all = node->field_kind == ORD_FIELD_OPERAND ? op->operands : op->results;
    ord_cpp_value range =
        ord_cpp_range(ORD_CPP_VALUES, slice.count ? all + slice.start : NULL, slice.count);
    if (list->fields.items[index]->arity == ORD_VARIADIC)
        return list->fields.items[index]->split_by ? ORD_CPP_UNDECIDED : range;
    return !slice.count && node->form == ORD_CPP_GETTER ? (ord_cpp_value){.kind = ORD_CPP_NULL}
                                                        : ord_cpp_item(range, 0);
}

static ord_cpp_value call(ord_cpp_run *run, const ord_cpp *node)
{
    ord_cpp_value arguments[ORD_CPP_MAX_ARGUMENTS];
    for (size_t i = 0; i < node->num_parts; i++) {
        arguments[i] = evaluate(run, node->parts[i]);
        if (arguments[i].kind == ORD_CPP_UNKNOWN)
            return ORD_CPP_UNDECIDED;
    }
    return node->function->call(
        &(ord_cpp_call){run, node, arguments, node->num_parts, node->function->variant});
}

static ord_cpp_value read_parameter(const ord_cpp_run *run, int64_t levels)
{
    const binding *bound = run->innermost;
    for (; bound && levels; levels--)
        bound = bound->outer;
    return bound ? bound->value : ORD_CPP_UNDECIDED;
}

static ord_cpp_value evaluate(ord_cpp_run *run, const ord_cpp *node)
{
    if (!run->fuel)
        return ORD_CPP_UNDECIDED;
    run->fuel--;
    switch (node->form) {
    case ORD_CPP_CONSTANT:
        return node->value;
    case ORD_CPP_SELF:
        return run->self;
    case ORD_CPP_PARAMETER:
        return read_parameter(run, node->value.number);
    case ORD_CPP_FIELD:
    case ORD_CPP_GETTER:
        return read_field(run->op, node);
    case ORD_CPP_AND:
    case ORD_CPP_OR:
        return ord_cpp_bool(join(run, node, ord_truth_of(node->form == ORD_CPP_OR)));
    case ORD_CPP_NOT:
        return ord_cpp_bool(negate(test(run, node->parts[0])));
    case ORD_CPP_CHOICE: {
        ord_truth truth = test(run, node->parts[0]);
        return truth == ORD_UNKNOWN ? ORD_CPP_UNDECIDED
                                    : evaluate(run, node->parts[truth == ORD_YES ? 1 : 2]);
    }
    case ORD_CPP_OPERATOR:
        return operate(run, node);
    case ORD_CPP_LIST:
        return make_list(run, node);
    case ORD_CPP_ISA:
    case ORD_CPP_CAST:
        return classify(run, node);
    case ORD_CPP_APPLY:
        return apply(run, node->parts[0], evaluate(run, node->parts[1]));
    case ORD_CPP_ALL_OF:
    case ORD_CPP_ANY_OF:
        return ord_cpp_bool(quantify(run, node, ord_truth_of(node->form == ORD_CPP_ANY_OF)));
    case ORD_CPP_CALL:
        return call(run, node);
    default:
        return ORD_CPP_UNDECIDED;
    }
}

static ord_truth start(const ord_cpp *predicate, const ord_op *op, ord_cpp_value self)
{
    ord_cpp_run run; /* Its room needs no clearing. */
    run.schema = predicate->schema;
    run.op = op;
    run.self = self;
    run.innermost = NULL;
    run.fuel = FUEL;
    run.used = run.num_made = 0;
    return test(&run, predicate);
}

ord_truth ord_cpp_test(const ord_cpp *predicate, const ord_term *self)
{
    return start(predicate, NULL, ord_cpp_term(self));
}

ord_truth ord_cpp_test_blocks(const ord_cpp *predicate, size_t num_blocks)
{
    return start(predicate, NULL, ord_cpp_range(ORD_CPP_BLOCKS, NULL, num_blocks));
}

ord_truth ord_cpp_test_op(const ord_cpp *relation, const ord_op *op)
{
    return start(relation, op, (ord_cpp_value){.kind = ORD_CPP_OP});
}

bool ord_cpp_is_true(const ord_cpp *predicate)
{
    return predicate->form == ORD_CPP_CONSTANT && ord_cpp_truth(predicate->value) == ORD_YES;
}

bool ord_cpp_block_bounds(const ord_cpp *predicate, size_t *least, size_t *most)
{
    if (predicate->form != ORD_CPP_CALL || !ord_text_starts(predicate->function->name, "hasNItems"))
        return ord_cpp_is_true(predicate);
    const ord_cpp *count = predicate->parts[1];
    if (predicate->parts[0]->form != ORD_CPP_SELF || count->form != ORD_CPP_CONSTANT ||
        count->value.kind != ORD_CPP_INT || count->value.number < 0)
        return false;
    *least = predicate->function->variant >= 0 ? (size_t)count->value.number : *least;
    *most = predicate->function->variant <= 0 ? (size_t)count->value.number : *most;
    return true;
}

bool ord_cpp_is_known(const ord_cpp *predicate)
{
    return predicate->is_known;
}
