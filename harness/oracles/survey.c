/* Watching a run to learn what its conditions want of the scenario, and giving them that. */
#include "oracles/scenario.h"
#include "spec/spec.h"

enum { MOST_REPAIRS = 5, MOST_NOTED = 256, LONGEST_DRAWN_STREAM = 6 };

typedef struct watcher {
    const ord_runner *r;
    ord_random *random;
    ord_scenario *scenario;
    /* By value id: the thing that it last came from, with that thing's value. It is only a guess
     * past arithmetic or in a recursion, and the next run shows whether it was right. */
    const ord_setting **sources;
    ord_survey survey;
    ord_settings repairs;
    ORD_VEC(int32_t) unopened; /* Descriptors that were read and have no stream. */
} watcher;

static void note(const watcher *w, ord_settings *list, ord_setting setting)
{
    if (setting.kind && list->count < MOST_NOTED)
        ORD_PUSH(w->r->arena, *list, setting);
}

static void set_source(const watcher *w, const ord_value *value, ord_setting setting)
{
    w->sources[value->id] =
        setting.kind ? ord_arena_copy(w->r->arena, &setting, 1, sizeof setting) : NULL;
}

static ord_setting setting_at(const ord_op *op, ord_cell_place place, ord_cell cell)
{
    ord_setting setting = {
        ORD_SETS_MEMORY, {.at = place.at, place.numeric, cell}, place.descriptor, .op = op};
    const ord_store *store = place.store;
    if (!store)
        setting.kind = ORD_SETS_STREAM;
    else if (store->global && !store->is_constant)
        setting.write.global = ord_name_of(store->global);
    else if (store->origin && store->origin->block)
        setting.write.argument = store->origin->index;
    else
        setting.kind = ORD_SETS_NOTHING;
    return setting;
}

static void note_read(watcher *w, ord_setting setting)
{
    setting.write.yield = ord_machine_so_far(w->r->machine)->yields;
    if (setting.kind == ORD_SETS_MEMORY && (setting.write.yield || setting.write.global.text))
        note(w, &w->survey.reads, setting);
}

static void on_read(void *user, const ord_op *op, ord_cell_place place, ord_cell cell)
{
    watcher *w = user;
    ord_setting setting = setting_at(op, place, cell);
    note_read(w, setting);
    if (op->num_results)
        set_source(w, op->results[0], setting);
    if (!place.store && w->unopened.count < MOST_NOTED &&
        !ord_scenario_stream(w->scenario, place.descriptor))
        ORD_PUSH(w->r->arena, w->unopened, place.descriptor);
}

static void on_claim(void *user, const ord_op *op, ord_cell_place place, ord_cell cell)
{
    watcher *w = user;
    ord_setting setting = setting_at(op, place, cell);
    note(w, &w->survey.claims, setting);
    note_read(w, setting);
    if (!place.store || !ord_bytes_hold(place.store->bytes, place.at, place.numeric, cell))
        note(w, &w->repairs, setting);
}

/* ---- Claims on values ---- */

static const ord_op *function_named(const watcher *w, const ord_op *op, const char *attribute)
{
    const ord_term *name = ord_op_peek_attr(op, attribute);
    return name ? ord_find_top_symbol(w->r->module, "func.func", ord_term_span(name->children[0]))
                : NULL;
}

/* The source moves by as much as the subject is off, which also undoes a sum. */
static void claim_value(watcher *w, const ord_op *op)
{
    const ord_value *subject = op->operands[0];
    ord_contents wanted;
    if (!w->sources[subject->id] || w->survey.claims.count == MOST_NOTED ||
        !ord_contents_of(op, w->r->arena, &wanted))
        return;
    ord_setting setting = *w->sources[subject->id];
    uint64_t *bits = &setting.write.cell.bits, old = *bits;
    const ord_op *old_function = setting.function;
    *bits = ord_contents_at(&wanted, 0);
    if (subject->type->kind != ORD_TYPE_FUNCTION)
        *bits += old - ord_machine_cells(w->r->machine, subject).items[0].bits;
    *bits &= ord_bits_mask(setting.write.numeric.width);
    if (setting.kind == ORD_SETS_FUNCTION &&
        !(setting.function = function_named(w, op, "function")))
        return;
    setting.op = op;
    note(w, &w->survey.claims, setting);
    if (*bits != old || setting.function != old_function)
        note(w, &w->repairs, setting);
}

static void pass_sources(const watcher *w, const ord_op *call)
{
    const ord_op *callee = function_named(w, call, "callee");
    for (size_t i = 0; callee && ord_function_has_body(callee) && i < call->num_operands; i++)
        w->sources[callee->regions[0]->first->arguments[i]->id] = w->sources[call->operands[i]->id];
}

static void before_op(void *user, ord_machine *machine, const ord_op *op)
{
    (void)machine;
    watcher *w = user;
    if (ord_op_is(op, ORD_SPEC_ASSUME_VALUE)) {
        claim_value(w, op);
    } else if (ord_op_is(op, "func.call")) {
        pass_sources(w, op);
    } else if (op->num_results) {
        const ord_setting *source = NULL;
        for (size_t i = 0; i < op->num_operands && !source; i++)
            source = w->sources[op->operands[i]->id];
        w->sources[op->results[0]->id] = source;
    }
}

/* ---- Repair ---- */

static void set_argument_sources(const watcher *w)
{
    const ord_tried_function *entry = w->scenario->entry;
    for (size_t i = 0; i < entry->num_parameters; i++) {
        const ord_datum *given = &w->scenario->arguments[i];
        ord_setting setting = {.write = {.argument = i, .numeric = entry->forms[i].numeric}};
        if (given->function.text) {
            setting.kind = ORD_SETS_FUNCTION;
            setting.function = ord_find_top_symbol(w->r->module, "func.func", given->function);
        } else if (given->numbers.count == 1) {
            setting.kind = ORD_SETS_NUMBER;
            setting.write.cell = given->numbers.items[0];
        }
        set_source(w, entry->op->regions[0]->first->arguments[i], setting);
    }
}

static void open_streams(const watcher *w)
{
    for (size_t i = 0; i < w->unopened.count; i++) {
        if (ord_scenario_stream(w->scenario, w->unopened.items[i]))
            continue;
        size_t length = ord_random_below(w->random, LONGEST_DRAWN_STREAM + 1);
        uint64_t drawn = ord_random_next(w->random);
        char *bytes = ORD_NEW(w->r->arena, char, length + 1);
        for (size_t k = 0; k < length; k++)
            bytes[k] = (char)(drawn >> 8 * k);
        ORD_PUSH(w->r->arena, w->scenario->world.streams,
                 (ord_given_stream){w->unopened.items[i], {bytes, length}});
    }
}

/* Returns whether it has changed the scenario. Of two claims on one thing, the first prevails. */
static bool watch_and_repair(watcher *w)
{
    w->survey.claims.count = w->survey.reads.count = w->repairs.count = w->unopened.count = 0;
    set_argument_sources(w);
    ord_machine_options options = {ORD_FIRST_FUEL,
                                   ORD_FIRST_MEMORY,
                                   .user = w,
                                   .world = w->scenario->world,
                                   .conditions = ORD_ALWAYS_ASSUMES,
                                   .before_op = before_op,
                                   .on_read = on_read,
                                   .on_claim = on_claim};
    ord_execution run =
        ord_machine_run(w->r->machine, w->scenario->entry->op, w->scenario->arguments, &options);
    w->survey.fuel_used += run.fuel_used;
    open_streams(w);
    for (size_t i = run.misses ? w->repairs.count : 0; i-- > 0;)
        ord_scenario_set(w->r->arena, w->scenario, &w->repairs.items[i]);
    return (run.misses && w->repairs.count) || w->unopened.count;
}

ord_survey ord_scenario_repair(const ord_runner *r, ord_random *random, ord_scenario *scenario)
{
    watcher w = {r, random, scenario,
                 .sources = ORD_NEW(r->arena, const ord_setting *, r->module->num_values)};
    for (size_t i = 0; i < MOST_REPAIRS && watch_and_repair(&w); i++)
        continue;
    return w.survey;
}
