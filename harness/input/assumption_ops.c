/* Turning assumptions into condition ops, which the verifier then judges. */
#include "core/mutation.h"
#include "input/arguments.h"
#include "input/assumption.h"
#include "output/text.h"
#include "passes/emit.h"
#include "text/print.h"

/* ---- The place ---- */

/* After any earlier assumptions there, so that the conditions are in the order of the flags. */
static ord_place place_from(const ord_assuming *a, ord_block *block, ord_op *before)
{
    while (before && before->id >= a->num_old_ops)
        before = before->next;
    return (ord_place){block, before, before};
}

/* The top of the block, or after the last of the subjects that it defines. */
static ord_place place_in(const ord_assuming *a, ord_block *block)
{
    ord_op *before = block->first;
    ORD_EACH_OP (op, block)
        for (size_t i = 0; i < a->assumption->subjects.count; i++)
            before = a->subjects[i] && a->subjects[i]->op == op ? op->next : before;
    return place_from(a, block, before);
}

static bool comes_first(const ord_assuming *a, const ord_block *above, const ord_block *below)
{
    return above->region == below->region ? !ord_can_reach(a->arena, below, above)
                                          : ord_region_encloses(above->region, below);
}

/* That of the last subject. If they have no order, the verifier says which one is not there. */
static ord_block *starting_block(const ord_assuming *a)
{
    ord_block *last = a->function->regions[0]->first;
    for (size_t i = 0; i < a->assumption->subjects.count; i++)
        if (a->subjects[i] && comes_first(a, last, ord_value_block(a->subjects[i])))
            last = ord_value_block(a->subjects[i]);
    return last;
}

/* The verifier would let this pass in a block that is never reached. */
static bool are_in_scope(ord_assuming *a, const ord_block *block)
{
    for (size_t i = 0; i < a->assumption->subjects.count; i++)
        if (a->subjects[i] && !ord_region_encloses(ord_value_block(a->subjects[i])->region, block))
            return ord_assuming_fails(
                a, "%s does not dominate the condition, which is outside its region",
                a->assumption->subjects.items[i].spelling);
    return true;
}

/* ---- The op ---- */

static bool set_symbol(ord_assuming *a, ord_op *op, const char *attribute,
                       const ord_mention *mention, bool is_global)
{
    const ord_op *symbol = ord_resolve_symbol(a, mention->name, is_global);
    if (symbol)
        ord_op_set_attr(op, attribute, ord_reference_to(symbol));
    return symbol;
}

static bool fetch_globals(ord_assuming *a, ord_place place)
{
    for (size_t i = 0; i < a->assumption->subjects.count; i++) {
        const ord_mention *subject = &a->assumption->subjects.items[i];
        if (!subject->is_symbol)
            continue;
        const ord_op *global = ord_resolve_symbol(a, subject->name, true);
        if (!global)
            return false;
        a->subjects[i] = ord_emit_value(place, "memref.get_global", ORD_NOTHING,
                                        ord_op_peek_attr(global, "type"));
        set_symbol(a, a->subjects[i]->op, "name", subject, true);
    }
    return true;
}

static bool set_numbers(ord_assuming *a, ord_op *op)
{
    const ord_assumption *assumption = a->assumption;
    const ord_term *subject = a->subjects[0]->type;
    const ord_term *type = assumption->kind->is_of_memory ? ord_type_element(subject) : subject;
    ord_numeric numeric;
    if (!ord_numeric_of(type, &numeric))
        return ord_assuming_fails(a, "wanted a subject %s of at most 64 bits, got one of type %s",
                                  assumption->kind->is_of_memory ? "that holds numbers"
                                                                 : "that is a number",
                                  ord_term_show(a->arena, subject));
    ord_cell_list cells = {0};
    if ((a->fault = ord_read_cells(a->arena, op->module, assumption->value.text, numeric, &cells)))
        return false;
    if (!cells.count)
        return ord_assuming_fails(a, "wanted a number, got an empty list");
    uint64_t *bits = ORD_NEW(a->arena, uint64_t, cells.count);
    for (size_t i = 0; i < cells.count; i++) {
        if (cells.items[i].is_poison)
            return ord_assuming_fails(a, "wanted a number, got poison");
        bits[i] = cells.items[i].bits;
    }
    const ord_term *row =
        ORD_TERM(op->module, .kind = ORD_TYPE_TENSOR, .children = ORD_TERMS(type, NULL),
                 .ints = ORD_INTS((int64_t)cells.count));
    ord_op_set_attr(op, "value",
                    cells.count == 1 ? ord_make_number(op->module, type, bits[0])
                                     : ord_make_dense(op->module, row, bits));
    return true;
}

static bool set_claim(ord_assuming *a, ord_op *op)
{
    const ord_assumption *assumption = a->assumption;
    const ord_assumption_kind *kind = assumption->kind;
    if (kind->is_of_memory)
        ord_op_set_int(op, "offset", assumption->offset);
    if (kind->form == ORD_CLAIMS_NUMBERS)
        return set_numbers(a, op);
    if (kind->form == ORD_CLAIMS_PAIR)
        return set_symbol(a, op, "assume", &assumption->symbol, false) &&
               set_symbol(a, op, "verify", &assumption->verify, false);
    if (assumption->symbol.spelling) {
        bool is_global = kind->form == ORD_CLAIMS_UNMODIFIED ||
                         (!kind->is_of_memory && ord_type_is_memref(a->subjects[0]->type));
        return set_symbol(a, op, is_global ? "global" : "function", &assumption->symbol, is_global);
    }
    ord_op_set_attr(op, kind->form == ORD_CLAIMS_FILE ? "contents" : "value",
                    ord_make_string(op->module, assumption->value));
    return true;
}

static void insert(void *data)
{
    ord_assuming *a = data;
    if (!ord_resolve_names(a))
        return;
    ord_place place = place_in(a, a->block ? a->block : starting_block(a));
    if (are_in_scope(a, place.block) && fetch_globals(a, place))
        set_claim(a, ord_emit(place, a->assumption->kind->op,
                              (ord_operands){a->subjects, a->assumption->subjects.count}));
}

static bool insert_and_verify(ord_assuming *a)
{
    const ord_input *input = a->input;
    ord_status status = ord_try((ord_arena *[]){&input->module->arena, NULL, NULL}, insert, a);
    if (status == ORD_OK && !a->fault)
        status = ord_module_verify(input->module, 0, input->report);
    if (status == ORD_NO_MEMORY)
        ord_die("out of memory");
    if (status == ORD_OK && !a->fault)
        return true;
    if (!a->fault) {
        ord_show_report(stderr, input);
        bool is_misplaced =
            strcmp(ord_report_diagnostic(input->report, 0)->code, ORD_E_NOT_DOMINATED) == 0;
        a->fault = is_misplaced ? "its subject does not dominate the place where it starts to hold"
                                : "its condition does not fit this module";
    }
    ord_complain("%s:%u: --assume '%s': %s", input->file->path, (unsigned)input->source.first_line,
                 ord_excerpt(a->arena, ord_span_of(a->assumption->text)), a->fault);
    return false;
}

bool ord_insert_assumptions(const ord_input *input, const ord_assumptions *all, const char *entry)
{
    ord_arena arena = ord_fatal_arena();
    size_t num_old_ops = input->module->num_ops;
    bool is_sound = true;
    for (size_t i = 0; i < all->count && is_sound; i++)
        is_sound = insert_and_verify(
            &(ord_assuming){&arena, input, all, &all->items[i], entry, .num_old_ops = num_old_ops});
    ord_arena_release(&arena);
    return is_sound;
}
