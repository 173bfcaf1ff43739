/* Phrases of scf. Every loop counts, and ends within a few trips. */
#include "programs/program.h"

/* The op is made first, and its results are seen only once its regions are written. */
static void end_op(ord_author *a, ord_op *op, ord_terms results)
{
    for (size_t i = 0; i < results.count; i++) {
        ord_value *result = ord_add_result(op, results.items[i]);
        ORD_PUSH(a->e->scratch, a->visible, result);
    }
}

static ord_op *begin_op(ord_author *a, const char *name, ord_operands operands)
{
    return ord_author_op(a, name, operands, (ord_terms){0});
}

static void write_arm(ord_author *a, ord_op *op, ord_terms results, bool may_branch)
{
    ord_author inner = ord_author_of_block(a, ord_add_region(op), (ord_terms){0});
    inner.may_branch = may_branch;
    ord_author_write(&inner);
    ord_value_list yielded = ord_author_values(&inner, results);
    begin_op(&inner, "scf.yield", ORD_ALL_OF(yielded));
}

static void write_ifs(ord_author *a)
{
    ord_value *condition = ord_author_condition(a);
    do {
        ord_terms results = ord_author_types(a, 1, 3);
        ord_op *op = begin_op(a, "scf.if", ORD_USING(condition));
        write_arm(a, op, results, false);
        write_arm(a, op, results, false);
        end_op(a, op, results);
    } while (ord_author_one_in(a, 4));
}

static void write_region(ord_author *a)
{
    ord_terms results = ord_author_types(a, 1, 2);
    ord_op *op = begin_op(a, "scf.execute_region", ORD_NOTHING);
    write_arm(a, op, results, true);
    end_op(a, op, results);
}

ord_ints ord_author_cases(ord_author *a)
{
    static const int64_t bases[] = {0, 0, 0, 1, -1, INT64_C(1) << 32};
    size_t count = ord_author_below(a, 4);
    int64_t *cases = ORD_NEW(a->e->scratch, int64_t, count);
    for (size_t i = 0; i < count; i++)
        cases[count - 1 - i] =
            i ? cases[count - i] + 1 + ord_author_one_in(a, 3) : ORD_PICK(a->e->random, bases);
    return (ord_ints){cases, count};
}

ord_value *ord_author_flag(ord_author *a, const ord_term *type)
{
    return ord_author_one_in(a, 3) ? ord_author_value(a, type) : ord_author_small(a, type);
}

static void write_switch(ord_author *a)
{
    ord_value *flag = ord_author_flag(a, ord_make_index_type(a->e->module));
    ord_terms results = ord_author_types(a, 1, 2);
    ord_ints cases = ord_author_cases(a);
    ord_op *op = begin_op(a, "scf.index_switch", ORD_USING(flag));
    ord_op_set_attr(op, "cases", ord_make_dense_array(a->e->module, 64, cases));
    for (size_t i = 0; i <= cases.count; i++)
        write_arm(a, op, results, false);
    end_op(a, op, results);
}

const ord_term *ord_author_counter_type(ord_author *a)
{
    const ord_term *type = a->integers[ord_author_below(a, 2)];
    return ord_type_width(type) < 8 ? ord_make_index_type(a->e->module) : type;
}

/* Mostly new values, but also the carried ones as they are or in other places. */
static void carry(ord_author *a, ord_operands carried, ord_value_list *into)
{
    for (size_t i = 0; i < carried.count; i++) {
        const ord_term *type = carried.items[i]->type;
        ord_value *value = carried.items[ord_author_below(a, carried.count)];
        size_t drawn = ord_author_below(a, 8);
        if (drawn > 4) {
            ord_value *other = ord_author_value(a, type);
            value = ord_author_apply(a, type->kind == ORD_TYPE_FLOAT ? "arith.addf" : "arith.addi",
                                     ORD_USING(carried.items[i], other), type);
        } else if (drawn > 1 || value->type != type) {
            value = ord_author_values(a, ORD_TERMS(type)).items[0];
        }
        ORD_PUSH(a->e->scratch, *into, value);
    }
}

ord_terms ord_author_after(ord_author *a, const ord_term *first, ord_terms rest)
{
    const ord_term **types = ORD_NEW(a->e->scratch, const ord_term *, 1 + rest.count);
    for (size_t i = 0; i <= rest.count; i++)
        types[i] = i ? rest.items[i - 1] : first;
    return (ord_terms){types, 1 + rest.count};
}

/* The lower bound, the upper one and the step: small, or constants a few steps apart anywhere. */
static ord_value_list draw_bounds(ord_author *a, const ord_term *type)
{
    ord_numeric numeric;
    ord_numeric_of(type, &numeric);
    uint64_t step = ord_author_one_in(a, 2) ? 1 : 1 + ord_author_below(a, 4);
    ord_value *bounds[3];
    if (ord_author_one_in(a, 4)) {
        uint64_t lower = ord_boundary_number(a->e->random, numeric);
        step = ord_author_one_in(a, 4) ? ord_bits_top(numeric.width) / 4 + step : step;
        bounds[0] = ord_author_constant(a, type, lower);
        /* With none, the upper bound can wrap round to far above the lower. */
        uint64_t trips = a->is_total + ord_author_below(a, 6);
        bounds[1] = ord_author_constant(a, type, lower + trips * step - ord_author_below(a, 2));
    } else if (ord_author_one_in(a, 5)) {
        bounds[0] = ord_author_value(a, type);
        ord_value *length = ord_author_small(a, type);
        bounds[1] = ord_author_apply(a, "arith.addi", ORD_USING(bounds[0], length), type);
    } else {
        bounds[0] =
            ord_author_one_in(a, 2) ? ord_author_constant(a, type, 0) : ord_author_small(a, type);
        bounds[1] = ord_author_small(a, type);
    }
    bounds[2] = ord_author_constant(a, type, step);
    return (ord_value_list){ord_arena_copy(a->e->scratch, bounds, 3, sizeof *bounds), 3, 3};
}

static void write_for(ord_author *a)
{
    const ord_term *type = ord_author_counter_type(a);
    ord_terms carried = ord_author_types(a, 1, 3);
    ord_value_list operands = draw_bounds(a, type), initial = ord_author_values(a, carried);
    for (size_t i = 0; i < initial.count; i++)
        ORD_PUSH(a->e->scratch, operands, initial.items[i]);
    ord_op *op = begin_op(a, "scf.for", ORD_ALL_OF(operands));
    if (ord_author_one_in(a, 6))
        ord_op_set_attr(op, "unsignedCmp", ORD_TERM(a->e->module, .kind = ORD_ATTR_UNIT));
    ord_author body =
        ord_author_of_block(a, ord_add_region(op), ord_author_after(a, type, carried));
    ord_operands arguments = {body.place.block->arguments + 1, carried.count};
    ord_value_list yielded = {0};
    ord_author_write(&body);
    carry(&body, arguments, &yielded);
    begin_op(&body, "scf.yield", ORD_ALL_OF(yielded));
    end_op(a, op, carried);
}

ord_value *ord_author_goes_on(ord_author *a, ord_value *counter, ord_value *limit)
{
    enum { SLT = 2, SLE, SGT, ULT = 6 };
    static const int64_t predicates[] = {SLT, SLT, SLE, ULT, SGT};
    int64_t predicate = ORD_PICK(a->e->random, predicates);
    ord_value *test = predicate == SGT ? ord_author_compare(a, predicate, limit, counter)
                                       : ord_author_compare(a, predicate, counter, limit);
    if (!ord_author_one_in(a, 5))
        return test;
    ord_value *other = ord_author_condition(a);
    return ord_author_apply(a, "arith.andi", ORD_USING(test, other), test->type);
}

ord_value_list ord_author_next_trip(ord_author *a, const ord_block *head)
{
    ord_value *counter = head->arguments[0];
    ord_value *step = ord_author_constant(a, counter->type, 1 + ord_author_one_in(a, 4));
    ord_value *next = ord_author_apply(a, "arith.addi", ORD_USING(counter, step), counter->type);
    ord_value_list values = {0};
    ORD_PUSH(a->e->scratch, values, next);
    carry(a, (ord_operands){head->arguments + 1, head->num_arguments - 1}, &values);
    return values;
}

static void write_while(ord_author *a)
{
    const ord_term *type = ord_author_counter_type(a);
    ord_terms carried = ord_author_after(a, type, ord_author_types(a, 0, 3));
    ord_terms passed = ord_author_after(a, type, ord_author_types(a, 0, 3));
    bool passes_all = ord_author_one_in(a, 2);
    passed = passes_all ? carried : passed;
    ord_value *limit = ord_author_small(a, type);
    ord_value_list initial = ord_author_values(a, carried);
    initial.items[0] = ord_author_small(a, type);
    ord_op *op = begin_op(a, "scf.while", ORD_ALL_OF(initial));

    ord_author before = ord_author_of_block(a, ord_add_region(op), carried);
    ord_value *const *arguments = before.place.block->arguments;
    ord_author_write(&before);
    ord_value *goes_on = ord_author_goes_on(&before, arguments[0], limit);
    ord_value_list given = {0};
    ORD_PUSH(a->e->scratch, given, goes_on);
    for (size_t i = 0; i < passed.count; i++) {
        ord_value *value =
            !i || passes_all ? arguments[i] : ord_author_value(&before, passed.items[i]);
        ORD_PUSH(a->e->scratch, given, value);
    }
    begin_op(&before, "scf.condition", ORD_ALL_OF(given));

    ord_author after = ord_author_of_block(a, ord_add_region(op), passed);
    ord_author_write(&after);
    ord_value_list yielded = ord_author_next_trip(&after, after.place.block);
    if (!passes_all) {
        ord_value *counter = yielded.items[0];
        yielded = ord_author_values(&after, carried);
        yielded.items[0] = counter;
    }
    begin_op(&after, "scf.yield", ORD_ALL_OF(yielded));
    end_op(a, op, passed);
}

/* The order of a reduction is open, so it is one to which that makes no difference. */
static void write_parallel(ord_author *a)
{
    static const char *const folds[] = {"arith.addi", "arith.muli", "arith.xori", "arith.maxsi"};
    if (a->scene) /* Its phrases have effects, to which the order does make one. */
        return;
    const ord_term *index = ord_make_index_type(a->e->module), *type = ord_author_integer(a);
    size_t rank = 1 + ord_author_below(a, 2);
    ord_value *operands[7];
    for (size_t i = 0; i < rank; i++) {
        ord_value_list bounds = draw_bounds(a, index);
        for (size_t k = 0; k < 3; k++)
            operands[k * rank + i] = bounds.items[k];
    }
    operands[3 * rank] = ord_author_value(a, type);
    ord_op *op = begin_op(a, "scf.parallel", (ord_operands){operands, 3 * rank + 1});
    ord_set_sizes(op, ORD_SEGMENTS_NAME, ORD_INTS((int64_t)rank, (int64_t)rank, (int64_t)rank, 1));
    ord_author body = ord_author_of_block(a, ord_add_region(op),
                                          (ord_terms){(const ord_term *[]){index, index}, rank});
    ord_value *term = ord_author_convert(&body, body.place.block->arguments[rank - 1], type);
    ord_author_write(&body);
    term = ord_author_one_in(a, 2) ? term : ord_author_value(&body, type);
    ord_op *reduce = begin_op(&body, "scf.reduce", ORD_USING(term));
    ord_author fold = ord_author_of_block(a, ord_add_region(reduce), ORD_TERMS(type, type));
    ord_value *sum = ord_author_apply(&fold, ORD_PICK(a->e->random, folds),
                                      (ord_operands){fold.place.block->arguments, 2}, type);
    begin_op(&fold, "scf.reduce.return", ORD_USING(sum));
    end_op(a, op, ORD_TERMS(type));
}

const ord_phrase ord_structured_phrases[] = {
    {"scf", 7, write_ifs},
    {"scf", 7, write_for},
    {"scf", 5, write_while},
    {"scf", 2, write_switch},
    {"scf", 1, write_parallel},
    {"scf", 2, write_region},
    {.weight = 0},
};
