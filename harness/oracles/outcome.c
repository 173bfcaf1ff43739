/* Keeping what a run has left, and holding another run to that. */
#include "oracles/outcome.h"
#include "output/values.h"

#include <inttypes.h>

enum {
    MOST_GLOBALS = 16,
    /* A lowering may spend many ops on one, and an allocation may be hoisted. */
    LATER_FUEL = 200000,
    LATER_FUEL_PER_UNIT = 200,
    LATER_MEMORY = 4 * ORD_FIRST_MEMORY
};

typedef struct ord_kept_memory {
    size_t argument;
    ord_span global; /* Without text for an argument. */
    ord_bytes bytes;
} memory;

bool ord_is_public(const ord_op *symbol)
{
    const ord_term *visibility = ord_op_peek_attr(symbol, "sym_visibility");
    return !visibility || strcmp(visibility->text, "public") == 0;
}

ord_form *ord_forms_of(ord_arena *arena, const ord_term *signature)
{
    ord_form *forms = ORD_NEW(arena, ord_form, signature->num_children);
    for (size_t i = 0; i < signature->num_children; i++)
        forms[i] = ord_form_of(signature->children[i], arena);
    return forms;
}

ord_runner ord_runner_open(ord_arena *arena, const ord_module *module, bool is_foreign)
{
    ord_runner r = {arena, module, .is_foreign = is_foreign};
    ORD_EACH_OP (op, module->root->regions[0]->first)
        if (r.globals.count < MOST_GLOBALS && ord_is_mutable_global(op) &&
            (!is_foreign || ord_is_public(op)))
            ORD_PUSH(arena, r.globals, op);
    if (!(r.machine = ord_machine_create(module)))
        ord_arena_raise(arena, ORD_NO_MEMORY);
    return r;
}

void ord_runner_close(ord_runner *r)
{
    ord_machine_destroy(r->machine);
}

/* ---- Keeping ---- */

static void keep_memory(const ord_runner *r, ord_memories *all, memory kept, const ord_store *store)
{
    if (!store)
        return;
    kept.bytes = ord_bytes_copy(r->arena, store->bytes);
    all->num_bytes += kept.bytes.size;
    ORD_PUSH(r->arena, all->each, kept);
}

ord_memories ord_keep_memories(const ord_runner *r, size_t num_parameters, const ord_term *domain)
{
    ord_memories all = {0};
    for (size_t i = 0; !domain && i < num_parameters; i++)
        keep_memory(r, &all, (memory){.argument = i}, ord_machine_argument(r->machine, i));
    for (size_t i = 0; i < r->globals.count; i++) {
        ord_span name = ord_name_of(r->globals.items[i]);
        if (ord_domain_holds(domain, name))
            keep_memory(r, &all, (memory){.global = ord_span_copy(r->arena, name)},
                        ord_machine_global(r->machine, r->globals.items[i]));
    }
    return all;
}

ord_outcome ord_keep_outcome(const ord_runner *r, size_t num_parameters, ord_execution run)
{
    ord_returned *results = ORD_NEW(r->arena, ord_returned, run.num_results);
    for (size_t i = 0; i < run.num_results; i++) {
        ord_cells numbers = run.results[i].numbers;
        numbers.items = ord_arena_copy(r->arena, numbers.items, numbers.count, sizeof(ord_cell));
        results[i].numbers = numbers;
        if (run.results[i].identity)
            results[i].identity = ord_format(r->arena, "%s", run.results[i].identity);
    }
    return (ord_outcome){run.fuel_used, results, ord_keep_memories(r, num_parameters, NULL)};
}

/* ---- Comparing ---- */

static bool allows(const ord_runner *r, ord_numeric numeric, ord_cell old, ord_cell new)
{
    return old.is_poison ||
           (!new.is_poison &&
            (old.bits == new.bits || (r->is_foreign && ord_float_is_nan(numeric, old.bits) &&
                                      ord_float_is_nan(numeric, new.bits))));
}

static const char *compare_result(const ord_runner *r, size_t index, ord_returned old,
                                  const ord_returned *new)
{
    old.form = new->form;
    if (old.form->kind != ORD_FORM_NUMBERS && !old.identity)
        return NULL;
    bool is_alike = old.numbers.count == new->numbers.count &&
                    (!old.identity || (new->identity &&strcmp(old.identity, new->identity) == 0));
    size_t lane = 0;
    while (is_alike && lane < old.numbers.count &&
           allows(r, old.form->numeric, old.numbers.items[lane], new->numbers.items[lane]))
        lane++;
    if (is_alike && lane == old.numbers.count)
        return NULL;
    ord_buffer out = {.arena = r->arena};
    ord_buffer_format(&out, "result %zu was ", index);
    ord_write_returned(&out, &old, ORD_MOST_SHOWN);
    ord_buffer_put(&out, " and is now ");
    ord_write_returned(&out, new, ORD_MOST_SHOWN);
    if (is_alike && lane >= ORD_MOST_SHOWN)
        ord_buffer_format(&out, ", which differs at number %zu", lane);
    return ord_buffer_text(&out);
}

/* The first byte that was defined and is not what it was; the size if there is none. */
static size_t first_change(const ord_runner *r, ord_numeric numeric, ord_bytes old, ord_bytes new)
{
    size_t each = ord_numeric_bytes(numeric);
    for (size_t i = 0; i < old.size; i++) {
        if (old.states[i] != ORD_WRITTEN ||
            (i < new.size &&new.states[i] == ORD_WRITTEN &&new.values[i] == old.values[i]))
            continue;
        size_t at = i - i % each;
        if (!r->is_foreign || at + each > ORD_MIN(old.size, new.size) ||
            !allows(r, numeric, ord_bytes_get(old, at, numeric), ord_bytes_get(new, at, numeric)))
            return i;
    }
    return old.size;
}

static const char *compare_memory(const ord_runner *r, const ord_form *forms, const memory *old)
{
    const ord_op *global =
        old->global.text ? ord_find_top_symbol(r->module, "memref.global", old->global) : NULL;
    const ord_store *store = global ? ord_machine_global(r->machine, global)
                                    : ord_machine_argument(r->machine, old->argument);
    if (old->global.text && (!global || !store))
        return NULL;
    ord_form form =
        global ? ord_form_of(ord_op_peek_attr(global, "type"), r->arena) : forms[old->argument];
    ord_bytes new = store ? store->bytes : (ord_bytes){0};
    size_t at = first_change(r, form.numeric, old->bytes, new),
           each = ord_numeric_bytes(form.numeric);
    if (at == old->bytes.size)
        return NULL;
    ord_buffer out = {.arena = r->arena};
    ord_buffer_format(&out, "number %zu of %s was left as ", at / each,
                      global ? ord_format(r->arena, "@%s", ord_excerpt(r->arena, old->global))
                             : ord_format(r->arena, "argument %zu", old->argument));
    ord_write_stored(&out, &form, old->bytes, at - at % each);
    ord_buffer_put(&out, " and is now ");
    ord_write_stored(&out, &form, new, at - at % each);
    return ord_buffer_text(&out);
}

const char *ord_compare_memories(const ord_runner *r, const ord_form *forms,
                                 const ord_memories *old)
{
    const char *sentence = NULL;
    for (size_t i = 0; i < old->each.count && !sentence; i++)
        sentence = compare_memory(r, forms, &old->each.items[i]);
    return sentence;
}

ord_machine_options ord_later_options(const ord_outcome *old)
{
    return (ord_machine_options){.fuel = LATER_FUEL + LATER_FUEL_PER_UNIT * old->fuel_used,
                                 .memory = LATER_MEMORY};
}

ord_mismatch ord_compare_outcome(const ord_runner *r, const ord_form *forms, const ord_outcome *old,
                                 ord_execution run)
{
    uint64_t fuel = ord_later_options(old).fuel;
    /* Fuel that went on large allocations is no sign of a loop without end. */
    if (run.halt == ORD_OUT_OF_FUEL && run.ops_executed > fuel / 16)
        return (ord_mismatch){
            ORD_DIFFERS_BY_NO_END,
            ord_format(r->arena, "it ended on %" PRIu64 " units of fuel and now not on %" PRIu64,
                       old->fuel_used, fuel)};
    if (run.halt == ORD_TRAPPED)
        return (ord_mismatch){ORD_DIFFERS_BY_TRAP,
                              ord_format(r->arena, "it returned and now traps: %s", run.message)};
    if (run.halt != ORD_RETURNED)
        return (ord_mismatch){0};
    const char *sentence;
    for (size_t i = 0; i < run.num_results; i++)
        if ((sentence = compare_result(r, i, old->results[i], &run.results[i])))
            return (ord_mismatch){ORD_DIFFERS_IN_RESULT, sentence};
    sentence = ord_compare_memories(r, forms, &old->memories);
    return (ord_mismatch){sentence ? ORD_DIFFERS_IN_MEMORY : NULL, sentence};
}
