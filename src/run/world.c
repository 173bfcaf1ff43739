/* What a program shares with the outside: streams, its output, and the writes of other threads. */
#include "run/views.h"
#include "spec/spec.h"

ord_open_stream *ord_stream_of(ord_machine *m, int32_t descriptor)
{
    ord_span key = {(const char *)&descriptor, sizeof descriptor};
    ord_open_stream *stream = ord_map_get(&m->now.streams, key);
    if (stream)
        return stream;
    stream = ord_machine_take(m, 1, sizeof *stream);
    const ord_world *world = &m->now.options.world;
    for (size_t i = 0; i < world->streams.count; i++)
        if (world->streams.items[i].descriptor == descriptor)
            stream->bytes = world->streams.items[i].bytes;
    return *ord_map_at(&m->now.streams, key) = stream;
}

ord_cell ord_stream_peek(const ord_open_stream *stream, size_t ahead)
{
    size_t at = stream->at + ahead;
    return (ord_cell){.bits = at < stream->bytes.length ? (unsigned char)stream->bytes.text[at]
                                                        : ORD_END_OF_STREAM};
}

static void keep_effect(ord_machine *m, ord_io effect)
{
    enum { FIRST_CAPACITY = 8 };
    ord_running *now = &m->now;
    if (now->top->probe)
        ord_probe_effect(m);
    if (now->run.num_effects == now->effect_capacity) {
        size_t capacity = ORD_MAX(2 * now->effect_capacity, FIRST_CAPACITY);
        ord_io *grown = ord_machine_take(m, capacity, sizeof *grown);
        if (now->effects) {
            memcpy(grown, now->effects, now->run.num_effects * sizeof *grown);
            ord_machine_give_back(m, now->effects);
        }
        now->run.effects = now->effects = grown;
        now->effect_capacity = capacity;
    }
    now->effects[now->run.num_effects++] = effect;
}

static void read_byte(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    int32_t descriptor = (int32_t)ord_decisive(m, op->operands[0], "descriptor");
    ord_open_stream *stream = ord_stream_of(m, descriptor);
    ord_cell byte = *ord_cell_at(m, op->results[0]) = ord_stream_peek(stream, 0);
    keep_effect(m, (ord_io){ord_form_at(m, op->results[0]), byte, descriptor, true});
    const ord_machine_options *options = &m->now.options;
    if (options->on_read)
        options->on_read(options->user, op, (ord_cell_place){NULL, descriptor, stream->at, ORD_I32},
                         byte);
    stream->at += byte.bits != ORD_END_OF_STREAM;
}

static void write_number(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    const ord_form *form = ord_form_at(m, op->operands[0]);
    ord_cell number = *ord_cell_at(m, op->operands[0]);
    number.bits &= ord_bits_mask(form->numeric.width);
    keep_effect(m, (ord_io){form, .cell = number});
}

/* ---- Yield points ---- */

bool ord_domain_holds(const ord_term *domain, ord_span global)
{
    for (size_t i = 0; domain && global.text && i < domain->num_children; i++)
        if (domain->children[i]->kind == ORD_ATTR_SYMBOL_REF &&
            ord_span_equal(ord_term_span(domain->children[i]->children[0]), global))
            return true;
    return !domain;
}

static const ord_store *target_of(ord_machine *m, const ord_scripted_write *write)
{
    if (!write->global.text)
        return ord_machine_argument(m, write->argument);
    const ord_op *global = ord_find_top_symbol(m->module, "memref.global", write->global);
    return global ? ord_global_store(m, global) : NULL;
}

void ord_interfere(ord_machine *m, const ord_term *domain)
{
    ord_running *now = &m->now;
    for (; now->writes_done < now->options.world.writes.count; now->writes_done++) {
        const ord_scripted_write *write = &now->options.world.writes.items[now->writes_done];
        if (write->yield > now->run.yields)
            return;
        const ord_store *store =
            ord_domain_holds(domain, write->global) ? target_of(m, write) : NULL;
        if (!store || store->is_constant ||
            write->at + ord_numeric_bytes(write->numeric) > store->bytes.size)
            continue;
        now->run.interferences +=
            write->yield && !ord_bytes_hold(store->bytes, write->at, write->numeric, write->cell);
        ord_bytes_set(store->bytes, write->at, write->numeric, write->cell);
    }
}

void ord_pass_yield(ord_machine *m, const ord_term *domain)
{
    ord_running *now = &m->now;
    if (now->top->probe)
        ord_probe_effect(m);
    if (domain && domain->kind != ORD_ATTR_ARRAY)
        domain = NULL;
    now->run.yields++;
    if (now->options.before_yield)
        now->options.before_yield(now->options.user, m, domain);
    ord_interfere(m, domain);
}

static void yield(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    ord_pass_yield(m, ord_op_peek_attr(op, "domain"));
}

const ord_evaluator_row ord_world_evaluators[] = {
    {ORD_SPEC_READ, {.evaluate = read_byte}},
    {ORD_SPEC_WRITE, {.evaluate = write_number}},
    {ORD_SPEC_YIELD, {.evaluate = yield}},
    {.op = NULL},
};
