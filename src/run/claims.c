/* Holding values, memory and streams to what an op claims of them, bit for bit. */
#include "run/claims.h"
#include "transform/script.h"

const ord_wanted *ord_wanted_by(ord_machine *m, const ord_op *op)
{
    if (*ord_memo(m, op))
        return *ord_memo(m, op);
    ord_wanted claimed = {0};
    const ord_term *global = ord_op_peek_attr(op, "global");
    const ord_term *name = global ? global : ord_op_peek_attr(op, "function");
    claimed.symbol = ord_find_symbol(&m->symbols, op, name);
    bool is_read = global || ord_contents_of(op, &m->arena, &claimed.contents);
    if (claimed.symbol && ord_op_is(op, ORD_SPEC_ASSUME_UNMODIFIED)) {
        const ord_term *initial = ord_op_peek_attr(claimed.symbol, "initial_value");
        is_read = initial && ord_contents_of_value(initial, &m->arena, &claimed.contents);
    }
    if (!is_read || (name && !claimed.symbol))
        ord_machine_refuse(m, "claim", "numbers that can be read, or a known symbol", "another");
    return *ord_memo(m, op) = ord_arena_copy(&m->arena, &claimed, 1, sizeof claimed);
}

static bool missed(ord_miss *miss, const char *subject)
{
    *miss = (ord_miss){.subject = subject};
    return false;
}

static bool has_no_subject(ord_miss *miss, const char *subject)
{
    *miss = (ord_miss){.subject = subject, .actual.is_poison = true};
    return false;
}

static bool is_as_wanted(ord_miss *miss, ord_miss pair)
{
    uint64_t mask = ord_bits_mask(pair.form->numeric.width);
    pair.actual.bits &= mask;
    if (!pair.actual.is_poison && pair.actual.bits == (pair.wanted.bits & mask))
        return true;
    if (!miss->subject)
        *miss = pair;
    return false;
}

static void tell_claim(ord_machine *m, const ord_op *op, ord_cell_place place, ord_cell wanted)
{
    const ord_machine_options *options = &m->now.options;
    if (options->on_claim)
        options->on_claim(options->user, op, place, wanted);
}

/* ---- Values ---- */

/* A global that no op has asked for has no storage yet, so no memref can be it. */
static bool is_global(ord_machine *m, const ord_value *value, const ord_op *global)
{
    const ord_store *store = ord_machine_store_of(m, value);
    ord_view view, whole;
    if (!store || store->global != global || !ord_view_get(m, value, &view))
        return false;
    ord_view_lay_out(&whole, ord_machine_form(m, ord_op_peek_attr(global, "type")), NULL);
    return view.shift == whole.shift && view.offset == whole.offset &&
           ord_ints_equal((ord_ints){view.sizes, view.rank}, (ord_ints){whole.sizes, whole.rank}) &&
           ord_ints_equal((ord_ints){view.strides, view.rank},
                          (ord_ints){whole.strides, whole.rank});
}

bool ord_value_is_as_claimed(ord_machine *m, const ord_op *op, ord_miss *miss)
{
    const ord_wanted *claimed = ord_wanted_by(m, op);
    const ord_form *form = ord_form_at(m, op->operands[0]);
    ord_cells cells = ord_machine_cells(m, op->operands[0]);
    if (form->kind != ORD_FORM_NUMBERS && cells.items[0].is_poison)
        return has_no_subject(miss, "poison");
    if (ord_form_is_memory(form))
        return (claimed->symbol && is_global(m, op->operands[0], claimed->symbol)) ||
               missed(miss, "another memref");
    if (form->kind == ORD_FORM_FUNCTION)
        return (claimed->symbol && ord_function_in(m, cells.items[0]) == claimed->symbol) ||
               missed(miss, "another function");
    bool holds = claimed->contents.length == cells.count;
    for (size_t i = 0; holds && i < cells.count; i++)
        holds = is_as_wanted(miss, (ord_miss){.subject = "value",
                                              .form = form,
                                              .wanted.bits = ord_contents_at(&claimed->contents, i),
                                              .actual = cells.items[i]});
    return holds || (!miss->subject && missed(miss, "another count of numbers"));
}

/* ---- Memory ---- */

typedef struct window {
    const ord_form *form;
    const ord_store *store; /* NULL for poison, or once it has ended. */
    ord_view view;
    uint64_t first;
} window;

static window window_of(ord_machine *m, const ord_op *op)
{
    window w = {ord_form_at(m, op->operands[0]),
                .first = (uint64_t)ord_attr_int(ord_op_peek_attr(op, "offset"))};
    if (ord_view_get(m, op->operands[0], &w.view))
        w.store = ord_store_find(m, w.view.handle);
    return w;
}

/* False unless the element lies in the view and in a storage. */
static bool locate(const window *w, uint64_t index, ord_cell_place *place)
{
    if (!w->store || w->first + index >= ord_view_count(&w->view))
        return false;
    int64_t at = ord_view_address(&w->view, w->form, ord_view_element(&w->view, w->first + index));
    *place = (ord_cell_place){w->store, .at = (size_t)at, w->form->numeric};
    return at >= 0 && place->at + ord_numeric_bytes(place->numeric) <= w->store->bytes.size;
}

/* It goes on after a number that differs, so that a watcher hears the whole claim. */
static bool holds_contents(ord_machine *m, const ord_op *op, const window *w, ord_miss *miss)
{
    const ord_contents *contents = &ord_wanted_by(m, op)->contents;
    bool holds = true;
    for (uint64_t i = 0; i < contents->length; i++) {
        ord_cell_place place;
        if (!locate(w, i, &place))
            return missed(miss, "memory that cannot be read");
        ord_machine_spend(m, i % ORD_CELLS_PER_FUEL + 1 == ORD_CELLS_PER_FUEL);
        ord_cell wanted = {.bits = ord_contents_at(contents, i)};
        tell_claim(m, op, place, wanted);
        holds &=
            is_as_wanted(miss, (ord_miss){NULL, "element", true, w->first + i, w->form, wanted,
                                          ord_bytes_get(w->store->bytes, place.at, place.numeric)});
    }
    return holds;
}

bool ord_memory_is_as_claimed(ord_machine *m, const ord_op *op, ord_miss *miss)
{
    window w = window_of(m, op);
    return w.store ? holds_contents(m, op, &w, miss)
                   : has_no_subject(miss, "a memref with no storage");
}

bool ord_global_is_as_claimed(ord_machine *m, const ord_op *op, ord_miss *miss)
{
    const ord_op *global = ord_wanted_by(m, op)->symbol;
    window w = {ord_machine_form(m, ord_op_peek_attr(global, "type")),
                .store = ord_global_store(m, global)};
    ord_view_lay_out(&w.view, w.form, NULL);
    return holds_contents(m, op, &w, miss);
}

/* ---- Streams ---- */

static bool delivers(ord_machine *m, const ord_op *op, int32_t descriptor, ord_miss *miss)
{
    ord_open_stream *stream = ord_stream_of(m, descriptor);
    if (stream->condition && stream->condition != op)
        return missed(miss, "a descriptor that another condition has named");
    stream->condition = op;
    const ord_open_stream claimed = {.bytes = ord_term_span(ord_op_peek_attr(op, "contents"))};
    ord_machine_spend(m, claimed.bytes.length / ORD_CELLS_PER_FUEL);
    bool holds = true;
    for (size_t i = 0; i <= claimed.bytes.length; i++) {
        ord_cell wanted = ord_stream_peek(&claimed, i);
        tell_claim(m, op, (ord_cell_place){NULL, descriptor, stream->at + i, ORD_I32}, wanted);
        holds &=
            is_as_wanted(miss, (ord_miss){NULL, "byte", true, i, ord_form_at(m, op->operands[0]),
                                          wanted, ord_stream_peek(stream, i)});
    }
    return holds;
}

bool ord_stream_is_as_claimed(ord_machine *m, const ord_op *op, ord_miss *miss)
{
    window w = window_of(m, op);
    ord_cell_place place;
    ord_cell descriptor = locate(&w, 0, &place)
                              ? ord_bytes_get(w.store->bytes, place.at, place.numeric)
                              : (ord_cell){.is_poison = true};
    return descriptor.is_poison ? missed(miss, "a descriptor that cannot be read")
                                : delivers(m, op, (int32_t)descriptor.bits, miss);
}
