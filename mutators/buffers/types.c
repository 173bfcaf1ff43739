/* Buffer types that the parser must refuse. */
#include "core/mutation.h"
#include "generate/form.h"

/* Each is the parameters of a type, of which one breaks a rule of docs/reference/buffers.md. */
static const char *const spoilt[] = {
    "[i1, [4]]",
    "[f80, [4]]",
    "[vector<2x2xf32>, [4]]",
    "[vector<[2]xf32>, [4]]",
    "[vector<1xf32>, [4]]",
    "[vector<1025xf32>, [4]]",
    "[f32, 4]",
    "[f32, [-2]]",
    "[f32, [4.0]]",
    "[f32, [4 : i32]]",
    "[f32, [4 : ui64]]",
    "[f32, [281474976710656]]",
    "[f32, [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]]",
    "[f32, [-1, -1, -1, -1, -1, -1, -1]]",
    "[f32, [4294967296, 4294967296]]",
    "[f32, [4], 0]",
    "[f32, [4], {offset = -1}]",
    "[f32, [4], {strides = [-1]}]",
    "[f32, [4], {align = 0}]",
    "[f32, [4], {lanes = 1}]",
    "[f32, [4], {scope = 1}]",
    "[f32, [4], {scope = \"\"}]",
    "[f32, [4], {scope = \"a\" : i8}]",
    "[f32, [4], {scope = \"a\\00b\"}]",
};

static size_t count_spoilt(const ord_op *op)
{
    (void)op;
    return ORD_COUNT(spoilt);
}

static bool is_alloc(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    return ord_op_is(op, "buf.alloc");
}

static bool spoil_type(ord_mutation *m, ord_op *op)
{
    size_t asked = m->request->variant;
    const char *text =
        asked && asked <= ORD_COUNT(spoilt) ? spoilt[asked - 1] : ORD_PICK(m->e.random, spoilt);
    const ord_term_info *info =
        ord_context_term(m->request->context, true, ord_term_span(op->results[0]->type));
    ord_conjure(&m->e, op->block, op,
                ord_make_defined(m->e.module, info, ord_term_items(ord_known_term(&m->e, text))));
    return ord_claim_fault(m, ORD_E_INVALID_TYPE, NULL);
}

static const ord_mutator rows[] = {
    {"spoil-buffer-type",
     "give a buffer's type an element, a shape or an option that is not allowed", is_alloc,
     spoil_type, .is_rare = true, .variants = count_spoilt},
};

ORD_MUTATOR_TABLE(ord_buffer_type_faults, rows);
