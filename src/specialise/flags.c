/* Putting new blocks into their function, and telling a caller that it has failed. */
#include "run/machine.h"
#include "specialise/graph.h"
#include "specialise/program.h"
#include "transform/script.h"

static ord_operands arguments_of(const ord_block *block)
{
    return (ord_operands){block->arguments, block->num_arguments};
}

/* Gives the function one block, which takes such arguments. */
static ord_place start_body(ord_program_plan *p, ord_op *function, const ord_block *like)
{
    ord_region *region = ord_region_create(function->module);
    ord_op_splice_regions(function, 0, function->num_regions, &region, 1);
    ord_block *entry = ord_add_block(region);
    ord_add_arguments(entry, arguments_of(like), p->arena);
    return (ord_place){entry, NULL, function};
}

/* An op that takes the arguments and gives these, then a return of the first so many. */
static ord_op *forward(ord_program_plan *p, ord_place place, const char *name, ord_terms types,
                       size_t num_returned)
{
    ord_op *op = ord_emit(place, name, arguments_of(place.block));
    ord_value **results = ORD_NEW(p->arena, ord_value *, types.count);
    for (size_t i = 0; i < types.count; i++)
        results[i] = ord_value_create(op->module, types.items[i]);
    ord_op_splice_results(op, 0, 0, results, types.count);
    ord_emit(place, "func.return", (ord_operands){results, num_returned});
    return op;
}

void ord_install_body(ord_program_plan *p, ord_routine *r, ord_region *body)
{
    ord_op *holder = r->op;
    if (r->can_fail) {
        ord_terms results = ord_type_results(ord_function_type(r->op));
        holder =
            forward(p, start_body(p, r->op, body->first), ORD_SPEC_BODY, results, results.count);
        ORD_EACH_BLOCK (block, body)
            if (ord_op_is(block->last, "func.return"))
                ord_op_rename(block->last,
                              ord_make_string(body->module, ord_span_of(ORD_SPEC_RETURN)));
    }
    ord_op_splice_regions(holder, 0, holder->num_regions, &body, 1);
}

const ord_term *ord_flagged_name(ord_program_plan *p, ord_routine *r)
{
    ord_module *module = r->op->module;
    for (size_t n = 0; !r->flagged_name; n++) {
        ord_buffer text = {.arena = p->arena};
        ord_span own = ord_name_of(r->op);
        ord_buffer_add(&text, own.text, own.length);
        ord_buffer_put(&text, ".specialised");
        if (n)
            ord_buffer_unsigned(&text, n);
        const ord_term *name = ord_make_string(module, ord_buffer_span(&text));
        if (!ord_find_symbol(&p->symbols, r->op, ord_make_symbol_ref(module, name)))
            r->flagged_name = name;
    }
    return r->flagged_name;
}

/* The copy's blocks are the last, and the first of them is one that a failure enters. */
static void return_flags(ord_op *body, const ord_term *i1)
{
    bool is_in_copy = false;
    ORD_EACH_BLOCK (block, body->regions[0]) {
        is_in_copy |= ord_op_is(block->first, ORD_SPEC_RESUME);
        if (ord_op_is(block->last, ORD_SPEC_RETURN))
            ord_add_operand(block->last,
                            ord_emit_integer(ord_place_before(block->last), i1, !is_in_copy));
    }
    ord_op_set_attr(body, "flagged", ORD_TERM(body->module, .kind = ORD_ATTR_UNIT));
    ord_add_operand(body->next, ord_add_result(body, i1));
}

void ord_add_flag(ord_program_plan *p, ord_routine *r)
{
    ord_module *module = r->op->module;
    const ord_term *type = ord_function_type(r->op);
    ord_terms own = ord_type_results(type);
    const ord_term **results = ORD_NEW(p->arena, const ord_term *, own.count + 1);
    for (size_t i = 0; i < own.count; i++)
        results[i] = own.items[i];
    results[own.count] = ord_make_integer_type(module, 1, ORD_SIGNLESS);
    ord_terms with_flag = {results, own.count + 1};

    ord_region *region = r->op->regions[0];
    return_flags(region->first->first, results[own.count]);
    ord_op *call =
        forward(p, start_body(p, r->op, region->first), "func.call", with_flag, own.count);
    ord_op_set_attr(call, "callee", ord_make_symbol_ref(module, r->flagged_name));

    ord_op *flagged =
        ord_emit((ord_place){r->op->block, r->op->next, r->op}, "func.func", ORD_NOTHING);
    ord_op_splice_regions(flagged, 0, 0, &region, 1);
    ord_op_set_attr(flagged, "sym_name", r->flagged_name);
    ord_op_set_attr(flagged, "sym_visibility", ord_make_string(module, ord_span_of("private")));
    ord_op_set_attr(flagged, "function_type",
                    ord_make_function_type(module, ord_type_inputs(type), with_flag));
}
