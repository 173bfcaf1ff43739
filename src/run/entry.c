/* One run from outside: the machine's life, arguments in, and results out. */
#include "run/views.h"

#include <stdlib.h>

static ord_status guard(ord_machine *m, void (*body)(void *), void *data)
{
    return ord_try((ord_arena *[]){&m->arena, &m->scratch, NULL}, body, data);
}

static void make_tables(void *data)
{
    ord_machine *m = data;
    m->forms = ORD_NEW(&m->arena, const ord_form *, m->module->num_terms);
    m->seats = ORD_NEW(&m->arena, ord_seat, m->module->num_values);
    m->plans = ORD_NEW(&m->arena, ord_prepared *, m->module->num_ops);
    m->functions = ORD_NEW(&m->arena, const ord_op *, m->module->num_ops);
    m->frame_sizes = ORD_NEW(&m->arena, size_t, m->module->num_regions);
    m->addresses = m->symbols = (ord_map){.arena = &m->arena, .copy_keys = true};
}

ord_machine *ord_machine_create(const ord_module *module)
{
    ord_machine *m = calloc(1, sizeof *m);
    if (!m)
        return NULL;
    m->module = module;
    m->num_terms = module->num_terms;
    if (guard(m, make_tables, m) == ORD_OK)
        return m;
    ord_machine_destroy(m);
    return NULL;
}

static void forget_run(ord_machine *m)
{
    ord_machine_give_all_back(m);
    ord_arena_release(&m->scratch);
    ord_map empty = {.arena = &m->scratch, .copy_keys = true};
    m->now = (ord_running){.globals = empty, .streams = empty};
}

void ord_machine_destroy(ord_machine *machine)
{
    if (!machine)
        return;
    forget_run(machine);
    ord_arena_release(&machine->arena);
    free(machine);
}

bool ord_function_has_body(const ord_op *op)
{
    return op->info && ord_op_is(op, "func.func") && op->regions[0]->first;
}

bool ord_is_mutable_global(const ord_op *op)
{
    return op->info && ord_op_is(op, "memref.global") && !ord_op_peek_attr(op, "constant");
}

const ord_term *ord_function_type(const ord_op *function)
{
    return ord_op_peek_attr(function, "function_type");
}

const ord_op *ord_find_top_symbol(const ord_module *module, const char *op_name, ord_span name)
{
    ORD_EACH_OP (op, module->root->regions[0]->first)
        if (op->info && ord_op_is(op, op_name) && ord_span_equal(ord_name_of(op), name))
            return op;
    return NULL;
}

static void bind_memory(ord_machine *m, const ord_value *parameter, const ord_datum *given)
{
    ord_store *store = ord_store_create(m, given->bytes.size, parameter, NULL);
    if (given->bytes.size) {
        memcpy(store->bytes.values, given->bytes.values, given->bytes.size);
        memcpy(store->bytes.states, given->bytes.states, given->bytes.size);
    }
    store->can_be_freed = true;
    ord_view view;
    ord_view_lay_out(&view, ord_form_at(m, parameter), given->extents);
    view.handle = (ord_cell){.bits = m->now.argument_handles[parameter->index] = store->handle};
    ord_view_set(m, parameter, &view);
}

static const ord_op *function_given(const ord_machine *m, const ord_form *form, ord_span name)
{
    const ord_op *function = name.text ? ord_find_top_symbol(m->module, "func.func", name) : NULL;
    return function && ord_term_equal(ord_function_type(function), form->type) ? function : NULL;
}

static void bind(ord_machine *m, const ord_value *parameter, const ord_datum *given)
{
    const ord_form *form = ord_form_at(m, parameter);
    ord_cells cells = ord_machine_cells(m, parameter);
    const ord_op *function = function_given(m, form, given->function);
    if (!ord_form_can_be_given(form) || (form->kind == ORD_FORM_FUNCTION && !function) ||
        (form->kind == ORD_FORM_NUMBERS && given->numbers.count != cells.count))
        ord_machine_refuse(m, ORD_SAY(m, "argument #%" PRIu32, parameter->index),
                           "numbers, a function of its type, or memory of a known rank",
                           "something else");
    if (ord_form_is_memory(form)) {
        bind_memory(m, parameter, given);
        return;
    }
    if (function) {
        ord_fill(cells, ord_function_cell(m, function));
        return;
    }
    for (size_t i = 0; i < cells.count; i++) {
        ord_cell cell = given->numbers.items[i];
        cell.bits = cell.is_poison ? 0 : cell.bits & ord_bits_mask(form->numeric.width);
        cells.items[i] = cell;
    }
}

static void observe_memref(ord_machine *m, const ord_value *value, ord_returned *result)
{
    const ord_form *form = result->form;
    ord_view view;
    const ord_store *store = ord_view_get(m, value, &view) ? ord_store_find(m, view.handle) : NULL;
    if (!store)
        return;
    ord_buffer shape = {.arena = &m->scratch};
    for (size_t i = 0; i < view.rank; i++)
        ord_buffer_format(&shape, "%s%" PRId64, i ? "x" : "", view.sizes[i]);
    result->identity = ord_buffer_text(&shape);
    uint64_t count = ord_view_count(&view), each = ord_numeric_bytes(form->numeric);
    result->numbers = ord_machine_take_cells(
        m, count < ORD_HUGE_BYTES / form->lanes ? count * form->lanes : ORD_HUGE_BYTES);
    for (size_t i = 0; i < result->numbers.count; i++) {
        int64_t at =
            ord_address(ord_view_address(&view, form, ord_view_element(&view, i / form->lanes)),
                        (int64_t)(i % form->lanes), (int64_t)each);
        result->numbers.items[i] = at >= 0 && (uint64_t)at + each <= store->bytes.size
                                       ? ord_bytes_get(store->bytes, (size_t)at, form->numeric)
                                       : (ord_cell){.is_poison = true};
    }
}

static ord_returned observe(ord_machine *m, const ord_value *value)
{
    ord_returned result = {.form = ord_form_at(m, value)};
    ord_cells cells = ord_machine_cells(m, value);
    if (result.form->kind == ORD_FORM_NUMBERS) {
        result.numbers = ord_machine_take_cells(m, cells.count);
        for (size_t i = 0; i < cells.count; i++)
            result.numbers.items[i] =
                (ord_cell){cells.items[i].bits & ord_bits_mask(result.form->numeric.width),
                           cells.items[i].is_poison};
    } else if (result.form->kind == ORD_FORM_FUNCTION) {
        const ord_op *function = ord_function_in(m, cells.items[0]);
        if (function)
            result.identity = ORD_SAY(m, "@%s", ord_op_peek_attr(function, "sym_name")->text);
    } else if (result.form->kind == ORD_FORM_MEMREF) {
        observe_memref(m, value, &result);
    } else {
        const ord_store *store = ord_store_find(m, cells.items[0]);
        if (store && store->origin && store->origin->block)
            result.identity = ORD_SAY(m, "argument %" PRIu32, store->origin->index);
    }
    return result;
}

typedef struct call {
    ord_machine *m;
    const ord_op *op;
    const ord_datum *arguments;
    const ord_store *store;
} call;

static void run_function(void *data)
{
    const call *c = data;
    ord_machine *m = c->m;
    ord_running *now = &m->now;
    ord_machine_push_call(m, c->op);
    ord_values parameters = ord_arguments_from(c->op->regions[0]->first, 0);
    now->argument_handles = ORD_NEW(&m->scratch, uint64_t, parameters.count);
    now->num_arguments = parameters.count;
    for (size_t i = 0; i < parameters.count; i++)
        bind(m, parameters.items[i], &c->arguments[i]);
    ord_interfere(m, NULL);

    ord_values returned = ord_machine_execute(m);
    ord_stores_end(m, &now->top->ending);
    ord_terms types = ord_type_results(ord_function_type(c->op));
    if (returned.count != types.count)
        ord_machine_refuse(m, "results", ORD_SAY(m, "%zu", types.count),
                           ORD_SAY(m, "%zu", returned.count));
    ord_returned *results = ORD_NEW(&m->scratch, ord_returned, returned.count);
    for (size_t i = 0; i < returned.count; i++) {
        if (!ord_term_equal(types.items[i], returned.items[i]->type))
            ord_machine_refuse_type(m, returned.items[i]->type);
        results[i] = observe(m, returned.items[i]);
    }
    now->run.results = results;
    now->run.num_results = returned.count;
}

ord_execution ord_machine_run(ord_machine *machine, const ord_op *function,
                              const ord_datum *arguments, const ord_machine_options *options)
{
    forget_run(machine);
    ord_running *now = &machine->now;
    now->options = *options;
    now->run.op = function;
    if (guard(machine, run_function, &(call){machine, function, arguments, NULL}) ==
        ORD_NO_MEMORY) {
        now->run.halt = ORD_OUT_OF_MEMORY;
        now->run.message = "out of memory";
    }
    return now->run;
}

const ord_store *ord_machine_argument(const ord_machine *machine, size_t index)
{
    const ord_running *now = &machine->now;
    return index < now->num_arguments
               ? ord_store_find(machine, (ord_cell){.bits = now->argument_handles[index]})
               : NULL;
}

const ord_execution *ord_machine_so_far(const ord_machine *machine)
{
    return &machine->now.run;
}

static void find_global(void *data)
{
    call *c = data;
    c->store = ord_global_store(c->m, c->op);
}

const ord_store *ord_machine_global(ord_machine *machine, const ord_op *global)
{
    ord_execution run = machine->now.run;
    call c = {machine, global, NULL, NULL};
    guard(machine, find_global, &c);
    machine->now.run = run;
    return c.store;
}
