/* Functions of a runnable program, and the choice of their values. */
#include "programs/program.h"

#include <inttypes.h>

enum { DEEPEST = 3, MOST_RESULTS = 4 };

ord_op *ord_author_op(ord_author *a, const char *name, ord_operands operands, ord_terms results)
{
    ord_op *op = ord_emit(a->place, name, operands);
    for (size_t i = 0; i < operands.count; i++)
        *ord_map_at(a->used, ORD_ADDRESS_KEY(operands.items[i])) = op;
    for (size_t i = 0; i < results.count; i++) {
        ord_value *result = ord_add_result(op, results.items[i]);
        ORD_PUSH(a->e->scratch, a->visible, result);
    }
    return op;
}

ord_value *ord_author_apply(ord_author *a, const char *name, ord_operands operands,
                            const ord_term *type)
{
    return ord_author_op(a, name, operands, ORD_TERMS(type))->results[0];
}

ord_value *ord_author_constant(ord_author *a, const ord_term *type, uint64_t bits)
{
    ord_value *constant = ord_emit_value(a->place, "arith.constant", ORD_NOTHING, type);
    ord_op_set_attr(constant->op, "value", ord_make_number(a->e->module, type, bits));
    return constant;
}

ord_value *ord_author_any_constant(ord_author *a, const ord_term *type)
{
    ord_numeric numeric;
    ord_numeric_of(type, &numeric);
    uint64_t bits = ord_author_one_in(a, 4) ? ord_tame_number(a->e->random, numeric)
                                            : ord_boundary_number(a->e->random, numeric);
    return ord_author_constant(a, type, bits);
}

const ord_term *ord_author_integer(ord_author *a)
{
    size_t drawn = ord_author_below(a, 10);
    return drawn ? a->integers[drawn > 6] : ord_int_type(a->e, 1);
}

const ord_term *ord_author_type(ord_author *a)
{
    return a->real && ord_author_one_in(a, 2) ? a->real : ord_author_integer(a);
}

ord_terms ord_author_types(ord_author *a, size_t least, size_t most)
{
    size_t count = least + ord_author_below(a, most - least + 1);
    const ord_term **types = ORD_NEW(a->e->scratch, const ord_term *, count);
    for (size_t i = 0; i < count; i++)
        types[i] = ord_author_type(a);
    return (ord_terms){types, count};
}

static bool is_used(const ord_author *a, const ord_value *value)
{
    return ord_map_get(a->used, ORD_ADDRESS_KEY(value));
}

ord_value *ord_author_value(ord_author *a, const ord_term *type)
{
    ord_value *chosen = NULL;
    size_t seen = 0;
    for (size_t i = a->visible.count; i-- > 0;) {
        ord_value *value = a->visible.items[i];
        if (value->type != type)
            continue;
        if (!is_used(a, value) && !ord_author_one_in(a, 4))
            return value;
        chosen = ord_random_keeps(a->e->random, &seen) ? value : chosen;
    }
    if (chosen)
        return chosen;
    if (!a->visible.count || ord_author_one_in(a, 4))
        return ord_author_any_constant(a, type);
    return ord_author_convert(a, a->visible.items[ord_author_below(a, a->visible.count)], type);
}

ord_value_list ord_author_values(ord_author *a, ord_terms types)
{
    ord_value_list values = {0};
    for (size_t i = 0; i < types.count; i++) {
        ord_value *value = ord_author_one_in(a, 4) ? ord_author_any_constant(a, types.items[i])
                                                   : ord_author_value(a, types.items[i]);
        ORD_PUSH(a->e->scratch, values, value);
    }
    return values;
}

static void write_call(ord_author *a)
{
    if (!a->callees.count)
        return;
    const ord_op *callee = a->callees.items[ord_author_below(a, a->callees.count)];
    const ord_term *type = ord_op_peek_attr(callee, "function_type");
    ord_value_list arguments = ord_author_values(a, ord_type_inputs(type));
    ord_op *call = ord_author_op(a, "func.call", ORD_ALL_OF(arguments), ord_type_results(type));
    ord_op_set_attr(call, "callee", ord_reference_to(callee));
}

void ord_author_phrase(ord_author *a, const ord_phrase *const *tables, size_t count)
{
    const ord_phrase *chosen = tables[0];
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        for (const ord_phrase *row = tables[i]; row->weight; row++) {
            if (row->dialect && !ord_subject_has(a->subject, row->dialect))
                continue;
            total += row->weight;
            chosen = ord_author_below(a, total) < row->weight ? row : chosen;
        }
    chosen->write(a);
}

static void write_phrases(ord_author *a)
{
    static const ord_phrase calls[2] = {{"func", 8, write_call}};
    const ord_phrase *tables[] = {ord_arithmetic_phrases, calls, ord_structured_phrases,
                                  ord_branch_phrases};
    for (size_t count = a->depth ? ord_author_below(a, 3) : 2 + ord_author_below(a, 7); count;
         count--)
        ord_author_phrase(a, tables, a->depth < DEEPEST ? ORD_COUNT(tables) : 1);
}

void ord_author_write(ord_author *a)
{
    a->write(a);
}

ord_author ord_author_of_block(const ord_author *a, ord_region *region, ord_terms arguments)
{
    ord_author inner = *a;
    inner.place = (ord_place){.block = ord_add_block(region)};
    inner.may_branch = a->may_branch && region == a->place.block->region;
    inner.depth++;
    inner.visible = (ord_value_list){0};
    for (size_t i = 0; i < a->visible.count + arguments.count; i++) {
        ord_value *value =
            i < a->visible.count
                ? a->visible.items[i]
                : ord_add_argument(inner.place.block, arguments.items[i - a->visible.count]);
        ORD_PUSH(a->e->scratch, inner.visible, value);
    }
    return inner;
}

/* It returns the latest values that nothing uses, so that little of it is dead. */
static void end_function(ord_author *a, ord_op *function, ord_terms inputs)
{
    ord_value *results[MOST_RESULTS];
    const ord_term *types[MOST_RESULTS];
    size_t count = 0;
    for (size_t i = a->visible.count; i-- > 0 && count < MOST_RESULTS;)
        if (!count || (i >= inputs.count && !is_used(a, a->visible.items[i]))) {
            results[count] = a->visible.items[i];
            types[count++] = a->visible.items[i]->type;
        }
    ord_author_op(a, "func.return", (ord_operands){results, count}, (ord_terms){0});
    ord_op_set_attr(function, "function_type",
                    ord_make_function_type(a->e->module, inputs, (ord_terms){types, count}));
}

/* The name decides the inputs on which it is compared, so each function has another. */
static ord_op *write_function(const ord_author *module)
{
    ord_editor *e = module->e;
    ord_op *function = ord_emit(module->place, "func.func", ORD_NOTHING);
    ord_set_string(function, "sym_name",
                   ord_format(e->scratch, "f%010" PRIx64, ord_random_next(e->random) >> 24));
    ord_author a = *module;
    ord_terms inputs = ord_author_types(&a, 1, 4);
    a = ord_author_of_block(module, ord_add_region(function), inputs);
    a.may_branch = true;
    a.depth = 0;
    ord_author_write(&a);
    end_function(&a, function, inputs);
    return function;
}

static const ord_term *draw_integer(ord_editor *e)
{
    static const size_t widths[] = {0, 0, 8, 8, 8, 16, 32, 32, 32, 64, 64, 4, 13, 33};
    size_t width = ORD_PICK(e->random, widths);
    return width ? ord_int_type(e, width) : ord_make_index_type(e->module);
}

const ord_term *ord_author_float(ord_author *a)
{
    static const char *const names[] = {"f32", "f32", "f64", "f16", "bf16"};
    return ord_float_type(a->e, ORD_PICK(a->e->random, names));
}

void ord_generate_program(ord_editor *e, ord_subject subject, ord_block *block)
{
    ord_map used = {.arena = e->scratch, .copy_keys = true};
    ord_author a = {e, subject, {.block = block}, .used = &used, .write = write_phrases};
    for (size_t i = 0; i < ORD_COUNT(a.integers); i++)
        a.integers[i] = draw_integer(e);
    a.real = ord_author_one_in(&a, 3) ? ord_author_float(&a) : NULL;
    if (ord_subject_has(subject, "func") && ord_author_one_in(&a, 3)) {
        ord_op *callee = write_function(&a);
        if (ord_author_one_in(&a, 2))
            ord_set_string(callee, "sym_visibility", "private");
        ORD_PUSH(e->scratch, a.callees, callee);
    }
    write_function(&a);
}

bool ord_programs_serve(ord_subject subject)
{
    return ord_subject_has(subject, "arith") || ord_subject_has(subject, "scf") ||
           ord_subject_has(subject, "cf") || ord_subject_has(subject, "func");
}
