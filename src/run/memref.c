/* The ops of memref that allocate, read and write. */
#include "run/arith.h"
#include "run/views.h"

/* The symbols of a strided layout are its dynamic offset, then its dynamic strides. */
static void bind_symbols(ord_machine *m, const ord_form *form, ord_values symbols, ord_view *view)
{
    if (symbols.count && ord_type_layout(form->type)->kind != ORD_ATTR_STRIDED)
        ord_machine_refuse(m, "layout", "strides, or a map without symbols", "another");
    for (size_t i = 0, next = 0; next < symbols.count && i <= view->rank; i++)
        if (form->layout[i] == ORD_DYNAMIC)
            *(i ? &view->strides[i - 1] : &view->offset) =
                (int64_t)ord_decisive(m, symbols.items[next++], "symbol");
}

static ord_store *allocate(ord_machine *m, const ord_op *op, size_t first_size, ord_store **ending)
{
    const ord_value *result = op->results[0];
    const ord_form *form = ord_form_at(m, result);
    size_t first_symbol = first_size + form->num_dynamic;
    ord_view view;
    ord_view_of_sizes(m, result, ord_values_of(op->operands, first_size, first_symbol), &view);
    bind_symbols(m, form, ord_uses_from(op, first_symbol), &view);
    ord_store *store = ord_store_create(m, ord_view_bytes(&view, form), result, ending);
    store->can_be_freed = !ending;
    view.handle = (ord_cell){.bits = store->handle};
    ord_view_set(m, result, &view);
    return store;
}

static void on_heap(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    allocate(m, op, 0, NULL);
}

static void on_stack(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    allocate(m, op, 0, &m->now.top->scope->ending);
}

static ord_store *freeable(ord_machine *m, const ord_op *op)
{
    const ord_cell *cells = ord_cell_at(m, op->operands[0]);
    ord_store *store = ord_store_live(m, cells[0]);
    if (!store->can_be_freed)
        ord_machine_trap(m, "storage", "one from the heap", "one on the stack, or a global");
    if (m->now.top->probe)
        ord_probe_free(m, store);
    return store;
}

static void deallocate(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    ord_store_end(m, freeable(m, op));
}

static void copy_bytes(ord_bytes to, int64_t to_at, ord_bytes from, int64_t from_at, size_t size)
{
    memmove(to.values + to_at, from.values + from_at, size);
    memmove(to.states + to_at, from.states + from_at, size);
}

static void reallocate(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    ord_store *old = freeable(m, op), *new = allocate(m, op, 1, NULL);
    copy_bytes(new->bytes, 0, old->bytes, 0, ORD_MIN(new->bytes.size, old->bytes.size));
    ord_store_end(m, old);
}

static void enter_scope(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    ord_machine_enter(m, op->regions[0]);
}

static void leave_scope(ord_machine *m, const ord_op *op, const ord_region *ended,
                        ord_values yielded, const void *data)
{
    (void)ended;
    (void)data;
    ord_machine_assign(m, ord_results_of(op), yielded);
    ord_frame_narrow(m, m->now.top->frame, ord_results_of(op));
}

/* ---- Globals ---- */

static void initialise(ord_machine *m, ord_store *store, const ord_form *form,
                       const ord_term *initial)
{
    if (form->layout)
        ord_machine_refuse_type(m, form->type);
    ord_machine_spend(m, initial->length / ORD_BYTES_PER_FUEL);
    ord_cells numbers = ord_read_attribute(m, &m->scratch, initial);
    size_t each = ord_numeric_bytes(form->numeric);
    for (size_t i = 0; numbers.count && i < store->bytes.size / each; i++)
        ord_bytes_set(store->bytes, i * each, form->numeric, numbers.items[i % numbers.count]);
}

ord_store *ord_global_store(ord_machine *m, const ord_op *global)
{
    ord_store *store = ord_map_get(&m->now.globals, ORD_ADDRESS_KEY(global));
    if (store)
        return store;
    const ord_form *form = ord_machine_form(m, ord_op_peek_attr(global, "type"));
    const ord_term *initial = ord_op_peek_attr(global, "initial_value");
    if (!form->kind)
        ord_machine_refuse_type(m, form->type);
    if (!initial)
        ord_machine_refuse(m, "global", "a definition", "a declaration");
    store = ord_store_create(m, ord_form_bytes(form, NULL), NULL, NULL);
    if (initial->kind != ORD_ATTR_UNIT)
        initialise(m, store, form, initial);
    store->global = global;
    store->is_constant = ord_op_peek_attr(global, "constant") != NULL;
    return *ord_map_at(&m->now.globals, ORD_ADDRESS_KEY(global)) = store;
}

void ord_set_to_global(ord_machine *m, const ord_value *value, const ord_op *global)
{
    ord_view view;
    ord_view_lay_out(&view, ord_form_at(m, value), NULL);
    view.handle = (ord_cell){.bits = ord_global_store(m, global)->handle};
    ord_view_set(m, value, &view);
}

static void get_global(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    ord_set_to_global(m, op->results[0], ord_machine_symbol(m, op, "name"));
}

/* ---- Accesses ---- */

typedef struct element {
    ord_store *store;
    int64_t at;
    ord_numeric numeric;
} element;

/* The indices follow the memref. */
static element element_at(ord_machine *m, const ord_op *op, size_t memref)
{
    const ord_form *form = ord_form_at(m, op->operands[memref]);
    ord_view view;
    int64_t number;
    ord_store *store =
        ord_view_index(m, op->operands[memref], ord_uses_from(op, memref + 1), &view, &number);
    return (element){store, ord_view_address(&view, form, number), form->numeric};
}

static void load(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    element e = element_at(m, op, 0);
    ord_store_read(m, e.store, e.at, e.numeric, ord_machine_cells(m, op->results[0]));
}

static void store(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    element e = element_at(m, op, 1);
    ord_store_write(m, e.store, e.at, e.numeric, ord_machine_cells(m, op->operands[0]));
}

static void copy(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    const ord_form *form = ord_form_at(m, op->operands[0]);
    ord_view from = {0}, to = {0};
    ord_view_get(m, op->operands[0], &from);
    ord_view_get(m, op->operands[1], &to);
    ord_store *source = ord_store_live(m, from.handle), *target = ord_store_live(m, to.handle);
    if (!ord_ints_equal((ord_ints){from.sizes, from.rank}, (ord_ints){to.sizes, to.rank}))
        ord_machine_trap(m, "target", "the source's shape", "another");
    uint64_t count = ord_view_count(&from);
    size_t each = ord_form_element_bytes(form);
    ord_machine_spend(m, count * ORD_MIN(1 + each / ORD_BYTES_PER_FUEL, UINT16_MAX) / 4);
    for (uint64_t i = 0; i < count; i++) {
        int64_t from_at = ord_view_address(&from, form, ord_view_element(&from, i));
        int64_t to_at = ord_view_address(&to, form, ord_view_element(&to, i));
        ord_store_check(m, source, from_at, each);
        ord_store_check(m, target, to_at, each);
        ord_store_check_writable(m, target);
        for (size_t k = 0; m->now.top->probe && k < each; k++)
            ord_probe_write(m, (ord_cell_place){target, .at = (size_t)to_at + k, ORD_I8},
                            ord_bytes_get(source->bytes, (size_t)from_at + k, ORD_I8));
        copy_bytes(target->bytes, to_at, source->bytes, from_at, each);
    }
}

static void atomic(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    /* By the number of each kind; the gap is assignment. */
    static const char *const like[] = {
        "arith.addf",     "arith.addi",    "arith.andi",  NULL,
        "arith.maximumf", "arith.maxnumf", "arith.maxsi", "arith.maxui",
        "arith.minimumf", "arith.minnumf", "arith.minsi", "arith.minui",
        "arith.mulf",     "arith.muli",    "arith.ori",   "arith.xori"};
    const char *name = like[ord_attr_int(ord_op_peek_attr(op, "kind"))];
    ord_pass_yield(m, NULL);
    element e = element_at(m, op, 1);
    ord_cell *old = ord_cell_at(m, op->results[0]), new = *ord_cell_at(m, op->operands[0]);
    ord_store_read(m, e.store, e.at, e.numeric, (ord_cells){old, 1});
    ord_lane x = {.machine = m, .from = e.numeric, .second = e.numeric, .to = e.numeric};
    if (name && !new.is_poison)
        new = old->is_poison ? *old
                             : ord_lane_rule_named(name)->results[0](
                                   &x, old->bits, new.bits &ord_bits_mask(e.numeric.width));
    ord_store_write(m, e.store, e.at, e.numeric, (ord_cells){&new, 1});
}

static void start_atomic(ord_machine *m, const ord_op *op, const void *data)
{
    ord_pass_yield(m, NULL);
    load(m, op, data);
    ord_machine_assign(m, ord_arguments_from(op->regions[0]->first, 0), ord_results_of(op));
    ord_machine_enter(m, op->regions[0]);
}

static void finish_atomic(ord_machine *m, const ord_op *op, const ord_region *ended,
                          ord_values yielded, const void *data)
{
    (void)data;
    ord_values argument = ord_arguments_from(ended->first, 0);
    ord_machine_assign(m, argument, yielded);
    element e = element_at(m, op, 0);
    ord_store_write(m, e.store, e.at, e.numeric, ord_machine_cells(m, ended->first->arguments[0]));
}

const ord_evaluator_row ord_memref_evaluators[] = {
    {"memref.alloc", {.evaluate = on_heap}},
    {"memref.alloca", {.evaluate = on_stack}},
    {"memref.dealloc", {.evaluate = deallocate}},
    {"memref.realloc", {.evaluate = reallocate}},
    {"memref.alloca_scope", {enter_scope, leave_scope, NULL}},
    {"memref.alloca_scope.return", {.evaluate = ord_evaluate_yield}},
    {"memref.get_global", {.evaluate = get_global}},
    {"memref.load", {.evaluate = load}},
    {"memref.store", {.evaluate = store}},
    {"memref.copy", {.evaluate = copy}},
    {"memref.atomic_rmw", {.evaluate = atomic}},
    {"memref.generic_atomic_rmw", {start_atomic, finish_atomic, NULL}},
    {"memref.atomic_yield", {.evaluate = ord_evaluate_yield}},
    {"memref.prefetch", {.evaluate = ord_evaluate_nothing}},
    {.op = NULL},
};
