/* Recording what a module's functions do, and holding another module to that. */
#include "oracles/behaviour.h"
#include "oracles/trial_inputs.h"
#include "output/values.h"
#include "text/print.h"

#include <inttypes.h>

enum {
    MOST_FUNCTIONS = 16,
    MOST_PARAMETERS = 64,
    MOST_GLOBALS = 16,
    DEFAULT_TRIALS = 3,
    FUEL = 20000,
    MEMORY = 1 << 20,
    /* A lowering may spend many ops on one, and an allocation may be hoisted. */
    LATER_FUEL = 200000,
    LATER_FUEL_PER_UNIT = 200,
    LATER_MEMORY = 4 * MEMORY,
    MOST_SHOWN = 16
};

/* What is kept of a type once its module has gone. */
typedef struct outline {
    ord_form form; /* Without its type, shape and layout. */
    uint64_t meaning;
} outline;

typedef struct memory {
    size_t argument;
    ord_span global; /* Without text for an argument. */
    ord_bytes bytes;
} memory;

typedef struct trial {
    const ord_datum *arguments;
    uint64_t fuel_used;
    ord_returned *results;
    ORD_VEC(memory) memories;
} trial;

typedef struct ord_recorded_function {
    ord_span name;
    outline *signature; /* Parameters, then results. */
    size_t num_parameters, num_results;
    ORD_VEC(trial) trials; /* Those that finished. */
} recorded;

static ord_machine *create_machine(ord_arena *arena, const ord_module *module)
{
    ord_machine *machine = ord_machine_create(module);
    if (!machine)
        ord_arena_raise(arena, ORD_NO_MEMORY);
    return machine;
}

static ord_span name_of(const ord_op *symbol)
{
    return ord_term_span(ord_op_peek_attr(symbol, "sym_name"));
}

static ord_form *forms_of(ord_arena *arena, const ord_term *signature)
{
    ord_form *forms = ORD_NEW(arena, ord_form, signature->num_children);
    for (size_t i = 0; i < signature->num_children; i++)
        forms[i] = ord_form_of(signature->children[i], arena);
    return forms;
}

/* ---- Recording ---- */

typedef struct recorder {
    ord_arena *arena;
    ord_machine *machine;
    ord_machine_options options;
    ORD_VEC(const ord_op *) globals;
    ord_behaviour behaviour;
} recorder;

static void keep_memory(recorder *r, trial *t, memory kept, const ord_store *store)
{
    if (!store)
        return;
    size_t size = store->bytes.size;
    kept.bytes = (ord_bytes){ord_arena_copy(r->arena, store->bytes.values, size, 1),
                             ord_arena_copy(r->arena, store->bytes.states, size, 1), size};
    ORD_PUSH(r->arena, t->memories, kept);
}

static void keep_trial(recorder *r, recorded *f, const ord_datum *arguments, ord_execution run)
{
    trial t = {arguments, run.fuel_used, ORD_NEW(r->arena, ord_returned, run.num_results), {0}};
    for (size_t i = 0; i < run.num_results; i++) {
        ord_cells numbers = run.results[i].numbers;
        numbers.items = ord_arena_copy(r->arena, numbers.items, numbers.count, sizeof(ord_cell));
        t.results[i].numbers = numbers;
        if (run.results[i].identity)
            t.results[i].identity = ord_format(r->arena, "%s", run.results[i].identity);
    }
    for (size_t i = 0; i < f->num_parameters; i++)
        keep_memory(r, &t, (memory){.argument = i}, ord_machine_argument(r->machine, i));
    for (size_t i = 0; i < r->globals.count; i++)
        keep_memory(r, &t,
                    (memory){.global = ord_span_copy(r->arena, name_of(r->globals.items[i]))},
                    ord_machine_global(r->machine, r->globals.items[i]));
    ORD_PUSH(r->arena, f->trials, t);
}

static ord_halt record_trial(recorder *r, recorded *f, const ord_op *function,
                             const ord_form *forms, size_t number)
{
    if (f->num_parameters > MOST_PARAMETERS)
        return ORD_UNSUPPORTED;
    ord_datum *arguments = ORD_NEW(r->arena, ord_datum, f->num_parameters);
    for (size_t i = 0; i < f->num_parameters; i++)
        if (!ord_trial_input(r->arena, f->name, number, i, &forms[i], &arguments[i]))
            return ORD_UNSUPPORTED;
    ord_execution run = ord_machine_run(r->machine, function, arguments, &r->options);
    if (run.halt == ORD_RETURNED)
        keep_trial(r, f, arguments, run);
    return run.halt;
}

static void record_function(recorder *r, const ord_op *function, size_t trials)
{
    const ord_term *type = ord_function_type(function);
    const ord_form *forms = forms_of(r->arena, type);
    recorded f = {.name = ord_span_copy(r->arena, name_of(function)),
                  .signature = ORD_NEW(r->arena, outline, type->num_children),
                  .num_parameters = ord_type_inputs(type).count,
                  .num_results = ord_type_results(type).count};
    for (size_t i = 0; i < type->num_children; i++)
        f.signature[i] = (outline){{.kind = forms[i].kind,
                                    .numeric = forms[i].numeric,
                                    .lanes = forms[i].lanes,
                                    .num_dynamic = forms[i].num_dynamic},
                                   type->children[i]->meaning};
    ord_run_counts *counts = &r->behaviour.counts;
    for (size_t i = 0; i < (f.num_parameters ? trials : 1); i++) {
        ord_halt halt = record_trial(r, &f, function, forms, i);
        ++*(halt == ORD_RETURNED  ? &counts->finished
            : halt == ORD_TRAPPED ? &counts->trapped
                                  : &counts->inconclusive);
    }
    ORD_PUSH(r->arena, r->behaviour.functions, f);
}

static bool is_public(const ord_op *symbol)
{
    const ord_term *visibility = ord_op_peek_attr(symbol, "sym_visibility");
    return !visibility || strcmp(visibility->text, "public") == 0;
}

ord_behaviour ord_behaviour_record(ord_arena *arena, const ord_module *before,
                                   ord_behaviour_options options)
{
    recorder r = {.arena = arena,
                  .options = {FUEL, MEMORY, options.rounds_late, options.is_foreign,
                              options.after_op, .user = options.user},
                  .behaviour.is_foreign = options.is_foreign};
    const ord_block *top = before->root->regions[0]->first;
    ORD_EACH_OP (op, top)
        if (r.globals.count < MOST_GLOBALS && ord_is_mutable_global(op) &&
            (!options.is_foreign || is_public(op)))
            ORD_PUSH(arena, r.globals, op);
    ORD_EACH_OP (op, top)
        if (r.behaviour.functions.count < MOST_FUNCTIONS && ord_function_has_body(op) &&
            (!options.is_foreign || is_public(op))) {
            r.machine = r.machine ? r.machine : create_machine(arena, before);
            record_function(&r, op, options.trials ? options.trials : DEFAULT_TRIALS);
        }
    ord_machine_destroy(r.machine);
    return r.behaviour;
}

/* ---- Comparing ---- */

typedef struct comparer {
    ord_arena *arena;
    const ord_module *module;
    ord_machine *machine;
    bool is_foreign;
    const recorded *function;
    const ord_form *forms;
    const trial *trial;
    ord_difference result;
} comparer;

static bool takes_same_bits(const comparer *c, const outline *old, const ord_form *new)
{
    if (c->is_foreign || old->meaning == new->type->meaning)
        return old->meaning == new->type->meaning;
    if (ord_form_is_memory(new))
        return old->form.kind == new->kind && old->form.num_dynamic == new->num_dynamic;
    return old->form.kind == new->kind && old->form.lanes == new->lanes &&
           old->form.numeric.width == new->numeric.width;
}

static bool has_signature(comparer *c, const ord_op *function)
{
    const recorded *f = c->function;
    const ord_term *type = ord_function_type(function);
    bool fits = ord_type_inputs(type).count == f->num_parameters &&
                ord_type_results(type).count == f->num_results;
    c->forms = forms_of(c->arena, type);
    for (size_t i = 0; fits && i < type->num_children; i++)
        fits = takes_same_bits(c, &f->signature[i], &c->forms[i]);
    return fits;
}

/* Starts the sentence: "@f(1, '[2, 3]') ". */
static ord_buffer differ(comparer *c, const char *kind)
{
    ord_buffer out = {.arena = c->arena};
    c->result.kind = kind;
    c->result.function = c->function->name.text;
    ord_buffer_format(&out, "@%s", ord_excerpt(c->arena, c->function->name));
    for (size_t i = 0; i < c->function->num_parameters; i++) {
        const char *quote = c->forms[i].type->kind > ORD_TYPE_FLOAT ? "'" : "";
        ord_buffer_format(&out, "%s %s", i ? "" : " on", quote);
        ord_write_datum(&out, &c->forms[i], &c->trial->arguments[i], MOST_SHOWN);
        ord_buffer_put(&out, quote);
    }
    ord_buffer_put(&out, ": ");
    return out;
}

static bool allows(const comparer *c, ord_numeric numeric, ord_cell old, ord_cell new)
{
    return old.is_poison ||
           (!new.is_poison &&
            (old.bits == new.bits || (c->is_foreign && ord_float_is_nan(numeric, old.bits) &&
                                      ord_float_is_nan(numeric, new.bits))));
}

static void compare_result(comparer *c, size_t index, ord_returned old, const ord_returned *new)
{
    old.form = new->form;
    if (old.form->kind != ORD_FORM_NUMBERS && !old.identity)
        return;
    bool is_alike = old.numbers.count == new->numbers.count &&
                    (!old.identity || (new->identity &&strcmp(old.identity, new->identity) == 0));
    size_t lane = 0;
    while (is_alike && lane < old.numbers.count &&
           allows(c, old.form->numeric, old.numbers.items[lane], new->numbers.items[lane]))
        lane++;
    if (is_alike && lane == old.numbers.count)
        return;
    ord_buffer out = differ(c, ORD_DIFFERS_IN_RESULT);
    ord_buffer_format(&out, "result %zu was ", index);
    ord_write_returned(&out, &old, MOST_SHOWN);
    ord_buffer_put(&out, " and is now ");
    ord_write_returned(&out, new, MOST_SHOWN);
    if (is_alike && lane >= MOST_SHOWN)
        ord_buffer_format(&out, ", which differs at number %zu", lane);
    c->result.sentence = ord_buffer_text(&out);
}

/* The first byte that was defined and is not what it was; the size if there is none. */
static size_t first_change(const comparer *c, ord_numeric numeric, ord_bytes old, ord_bytes new)
{
    size_t each = ord_numeric_bytes(numeric);
    for (size_t i = 0; i < old.size; i++) {
        if (old.states[i] != ORD_WRITTEN ||
            (i < new.size &&new.states[i] == ORD_WRITTEN &&new.values[i] == old.values[i]))
            continue;
        size_t at = i - i % each;
        if (!c->is_foreign || at + each > ORD_MIN(old.size, new.size) ||
            !allows(c, numeric, ord_bytes_get(old, at, numeric), ord_bytes_get(new, at, numeric)))
            return i;
    }
    return old.size;
}

static void compare_memory(comparer *c, const memory *old)
{
    const ord_op *global =
        old->global.text ? ord_find_top_symbol(c->module, "memref.global", old->global) : NULL;
    const ord_store *store = global ? ord_machine_global(c->machine, global)
                                    : ord_machine_argument(c->machine, old->argument);
    if (old->global.text && (!global || !store))
        return;
    ord_form form =
        global ? ord_form_of(ord_op_peek_attr(global, "type"), c->arena) : c->forms[old->argument];
    ord_bytes new = store ? store->bytes : (ord_bytes){0};
    size_t at = first_change(c, form.numeric, old->bytes, new),
           each = ord_numeric_bytes(form.numeric);
    if (at == old->bytes.size)
        return;
    ord_buffer out = differ(c, ORD_DIFFERS_IN_MEMORY);
    ord_buffer_format(&out, "number %zu of %s was left as ", at / each,
                      global ? ord_format(c->arena, "@%s", ord_excerpt(c->arena, old->global))
                             : ord_format(c->arena, "argument %zu", old->argument));
    ord_write_stored(&out, &form, old->bytes, at - at % each);
    ord_buffer_put(&out, " and is now ");
    ord_write_stored(&out, &form, new, at - at % each);
    c->result.sentence = ord_buffer_text(&out);
}

/* Returns whether the run decides anything. */
static bool compare_trial(comparer *c, const ord_op *function)
{
    const trial *t = c->trial;
    ord_machine_options options = {.fuel = LATER_FUEL + LATER_FUEL_PER_UNIT * t->fuel_used,
                                   .memory = LATER_MEMORY};
    ord_execution run = ord_machine_run(c->machine, function, t->arguments, &options);
    /* Fuel that went on large allocations is no sign of a loop without end. */
    bool has_no_end = run.halt == ORD_OUT_OF_FUEL && run.ops_executed > options.fuel / 16;
    if (run.halt == ORD_TRAPPED || has_no_end) {
        ord_buffer out = differ(c, has_no_end ? ORD_DIFFERS_BY_NO_END : ORD_DIFFERS_BY_TRAP);
        if (has_no_end)
            ord_buffer_format(&out, "it ended on %" PRIu64 " units of fuel and now not on %" PRIu64,
                              t->fuel_used, options.fuel);
        else
            ord_buffer_format(&out, "it returned and now traps: %s", run.message);
        c->result.sentence = ord_buffer_text(&out);
        return true;
    }
    if (run.halt != ORD_RETURNED)
        return false;
    for (size_t i = 0; i < run.num_results && !c->result.kind; i++)
        compare_result(c, i, t->results[i], &run.results[i]);
    for (size_t i = 0; i < t->memories.count && !c->result.kind; i++)
        compare_memory(c, &t->memories.items[i]);
    return true;
}

ord_difference ord_behaviour_compare(ord_arena *arena, const ord_behaviour *before,
                                     const ord_module *after)
{
    comparer c = {.arena = arena, .module = after, .is_foreign = before->is_foreign};
    if (!before->counts.finished)
        return c.result;
    c.machine = create_machine(arena, after);
    for (size_t i = 0; i < before->functions.count && !c.result.kind; i++) {
        c.function = &before->functions.items[i];
        const ord_op *function = ord_find_top_symbol(after, "func.func", c.function->name);
        bool can_run = function && has_signature(&c, function);
        for (size_t k = 0; k < c.function->trials.count && !c.result.kind; k++) {
            c.trial = &c.function->trials.items[k];
            ++*(can_run && compare_trial(&c, function) ? &c.result.compared
                                                       : &c.result.inconclusive);
        }
    }
    ord_machine_destroy(c.machine);
    return c.result;
}
