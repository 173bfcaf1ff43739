/* Generating programs on typed buffers: functions, control flow, and the choice of statements. */
#include "buffers/program.h"

#include <inttypes.h>

enum { DEEPEST = 2 };

/* ---- Regions ---- */

ord_program ord_program_enter(ord_program *p, ord_op *op, ord_terms arguments)
{
    ord_program outer = *p;
    p->at = ord_emit_region(op, arguments);
    p->depth++;
    return outer;
}

ord_program ord_program_enter_loop(ord_program *p, ord_value *bound, int64_t high, int64_t step)
{
    ord_value *first = ord_emit_index(p->at, 0), *stride = ord_emit_index(p->at, step);
    ord_op *loop = ord_emit(p->at, "scf.for", ORD_USING(first, bound, stride));
    ord_program outer = ord_program_enter(p, loop, ORD_TERMS(bound->type));
    p->trips *= high / step + 1;
    ORD_PUSH(p->e->scratch, p->indices, (ord_index){p->at.block->arguments[0], high, step});
    return outer;
}

void ord_program_leave(ord_program *p, const ord_program *outer, const char *terminator,
                       ord_operands passed)
{
    ord_emit(p->at, terminator, passed);
    p->at = outer->at;
    p->depth = outer->depth;
    p->trips = outer->trips;
    p->thread = outer->thread;
    p->views.count = outer->views.count;
    p->indices.count = outer->indices.count;
    p->numbers.count = outer->numbers.count;
}

/* ---- Statements ---- */

static void make_loop(ord_program *p)
{
    if (p->depth > DEEPEST)
        return;
    int64_t count = 2 + ord_program_below(p, 2);
    ord_value *bound = ord_emit_index(p->at, count);
    ord_program outer = ord_program_enter_loop(p, bound, count - 1, 1);
    ord_program_statements(p, 2 + ord_program_below(p, 2));
    ord_program_leave(p, &outer, "scf.yield", ORD_NOTHING);
}

static void make_branch(ord_program *p)
{
    if (p->depth > DEEPEST)
        return;
    const ord_term *type = ord_draw_scalar_type(p);
    ord_value *condition = ord_draw_condition(p);
    ord_value *result = ord_emit_value(p->at, "scf.if", ORD_USING(condition), type);
    for (int i = 0; i < 2; i++) {
        ord_program outer = ord_program_enter(p, result->op, (ord_terms){0});
        ord_program_statements(p, ord_program_below(p, 3));
        ord_value *value = ord_draw_number(p, type);
        ord_program_leave(p, &outer, "scf.yield", ORD_USING(value));
    }
    ord_observe(p, result);
}

/* A buffer as an ordinary value: the result is an alias that no root map knows. */
static void make_choice(ord_program *p)
{
    ord_view view;
    if (!ord_draw_view(p, NULL, &view))
        return;
    ord_value *condition = ord_draw_condition(p);
    view.value = ord_emit_value(p->at, "arith.select", ORD_USING(condition, view.value, view.value),
                                view.value->type);
    ord_program_statements(p, 1);
    ord_access(p, &view, true);
}

/* A function with that name whose last parameter is `out`. The program is then in its body. */
static ord_op *begin_function(ord_program *p, ord_place place, const char *name, ord_terms inputs)
{
    ord_op *function = ord_emit(place, "func.func", ORD_NOTHING);
    ord_set_string(function, "sym_name", name);
    ord_program_enter(p, function, inputs);
    p->out = p->at.block->arguments[inputs.count - 1];
    return function;
}

static void end_function(ord_program *p, ord_op *function, ord_operands results)
{
    const ord_block *entry = p->at.block;
    const ord_term **types = ORD_NEW(p->e->scratch, const ord_term *, entry->num_arguments + 1);
    for (size_t i = 0; i < entry->num_arguments; i++)
        types[i] = entry->arguments[i]->type;
    const ord_term *result = results.count ? results.items[0]->type : NULL;
    ord_op_set_attr(function, "function_type",
                    ord_make_function_type(p->e->module, (ord_terms){types, entry->num_arguments},
                                           (ord_terms){&result, results.count}));
    ord_emit(p->at, "func.return", results);
}

/* Lends a buffer, or a pointer to its storage, to a new function. */
static void make_call(ord_program *p)
{
    ord_view view;
    if (!ord_draw_view(p, NULL, &view) || view.store->is_private)
        return;
    bool is_raw = ord_program_one_in(p, 2);
    ord_value *lent = is_raw ? ord_emit_data(p->at, view.value) : view.value;
    const ord_term *name = ord_fresh_name(p->e, "helper");
    ord_op *call = ord_emit(p->at, "func.call", ORD_USING(lent, p->out));
    ord_op_set_attr(call, "callee", ord_make_symbol_ref(p->e->module, name));

    ord_program callee = {p->e, .trips = p->trips};
    ord_op *function =
        begin_function(&callee, (ord_place){.block = p->e->module->root->regions[0]->first},
                       name->text, ORD_TERMS(lent->type, p->out->type));
    view.value = callee.at.block->arguments[0];
    if (is_raw) {
        ord_declare_on(&callee, view.value, &view);
        view = callee.views.items[0];
    }
    ord_access(&callee, &view, true);
    ord_access(&callee, &view, false);
    end_function(&callee, function, ORD_NOTHING);
}

void ord_program_statements(ord_program *p, int64_t count)
{
    static const struct {
        int64_t weight;
        void (*make)(ord_program *p);
    } statements[] = {
        {18, ord_make_allocation},
        {2, ord_make_guarded_allocation},
        {18, ord_make_view},
        {18, ord_make_last_use},
        {8, ord_make_load},
        {10, ord_make_store},
        {7, make_loop},
        {6, make_branch},
        {8, ord_make_threads},
        {3, make_call},
        {2, make_choice},
    };
    for (; count > 0; count--) {
        int64_t draw = ord_program_below(p, 100);
        size_t at = 0;
        while (draw >= statements[at].weight)
            draw -= statements[at++].weight;
        statements[at].make(p);
    }
}

/* ---- The entry ---- */

enum { POINTER_BYTES = 64, VECTOR_LANES = 4 };

static const ord_term *draw_parameter(ord_program *p, bool is_of_vectors)
{
    const ord_term *element = ord_draw_scalar_type(p);
    ord_buf_layout layout = ord_draw_layout(p, element, 24);
    if (is_of_vectors)
        layout = (ord_buf_layout){element, ORD_BUF_GLOBAL, 1, .shape = {2 * (int64_t)VECTOR_LANES}};
    else if (ord_program_one_in(p, 6))
        return ord_make_pointer_type(p->e->module, &layout);
    else if (layout.rank && ord_program_one_in(p, 5))
        layout.shape[ord_program_below(p, (int64_t)layout.rank)] = ORD_BUF_DYNAMIC;
    return ord_make_buffer_type(p->e->module, &layout);
}

static void take_parameter(ord_program *p, ord_value *parameter, bool is_of_vectors)
{
    if (ord_type_is_buffer(parameter->type)) {
        ord_adopt(p, parameter, is_of_vectors ? VECTOR_LANES : 1);
        return;
    }
    ord_backing *store = ORD_NEW(p->e->scratch, ord_backing, 1);
    *store = (ord_backing){.bytes = POINTER_BYTES, .lanes = 1};
    ord_declare_on(p, parameter,
                   &(ord_view){.store = store, .layout = ord_buf_layout_of(parameter->type)});
}

void ord_generate_buffers(ord_editor *e, ord_block *body)
{
    ord_program p = {e, .trips = 1};
    bool is_of_vectors = ord_program_one_in(&p, 4);
    const ord_term *first = draw_parameter(&p, false), *second = draw_parameter(&p, is_of_vectors);
    const ord_term *scalar = ord_draw_scalar_type(&p), *index = ord_make_index_type(e->module);
    ord_buf_layout out = {ord_int_type(e, 64), ORD_BUF_GLOBAL, 1, .shape = {4}};
    /* The miscompile oracle draws its inputs from the name. */
    const char *name = ord_format(e->scratch, "f%" PRId64, ord_program_below(&p, 1000000));
    ord_op *function = begin_function(
        &p, (ord_place){.block = body}, name,
        ORD_TERMS(first, second, scalar, index, ord_make_buffer_type(e->module, &out)));
    ord_value *const *parameters = p.at.block->arguments;
    ORD_PUSH(e->scratch, p.numbers, parameters[2]);
    ord_value *small = ord_emit_binary_with(p.at, "arith.remui", parameters[3], 6);
    ORD_PUSH(e->scratch, p.indices, (ord_index){small, 5, 1});
    take_parameter(&p, parameters[0], false);
    take_parameter(&p, parameters[1], is_of_vectors);

    ord_make_allocation(&p);
    ord_program_statements(&p, 3 + ord_program_below(&p, 6));
    ord_make_last_use(&p);
    ord_value *result = ord_draw_number(&p, scalar);
    end_function(&p, function, ORD_USING(result));
}
