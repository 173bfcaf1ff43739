/* Faults in the lesser rules of buf ops. */
#include "rules/rules.h"
#include "buf/buf.h"

static ord_op *rescope_cast(ord_mutation *m, ord_op *op, const char *subject)
{
    ord_buf_layout layout = ord_buf_layout_of(ord_field_type(op, subject));
    layout.scope = ord_format(m->e.scratch, "not-%s", layout.scope);
    return ord_retype_field(m, op, subject, ord_make_pointer_type(m->e.module, &layout));
}

/* Here and below, the subject is the buffer's type. */
static ord_op *take_buffer(ord_mutation *m, ord_op *op, const char *subject)
{
    return ord_retype_field(m, op, "buffer", ord_known_term(&m->e, subject));
}

static ord_op *measure_second_axis(ord_mutation *m, ord_op *op, const char *subject)
{
    ord_op_set_attr(op, "axis", ord_known_term(&m->e, "1"));
    return take_buffer(m, op, subject);
}

static ord_op *ramp_without_index(ord_mutation *m, ord_op *op, const char *subject)
{
    op->num_operands = op->num_results ? 1 : 2;
    ord_op_set_attr(op, "ramp", ord_known_term(&m->e, "2"));
    return take_buffer(m, op, subject);
}

static ord_op *view_block_argument(ord_mutation *m, ord_op *op, const char *subject)
{
    ord_op *holder = ord_add_op(&m->e, op->block, op, "ordeal.parent");
    ord_block *block = ord_add_block(ord_add_region(holder));
    const ord_term *type = ord_known_term(&m->e, subject);
    ord_op *data = ord_add_op(&m->e, block, NULL, "buf.data");
    ord_op *view = ord_add_op(&m->e, block, NULL, "buf.decl");
    ord_add_operand(data, ord_add_argument(block, type));
    ord_add_operand(view, ord_add_result(data, ord_known_term(&m->e, "!buf.ptr<f32>")));
    ord_add_result(view, type);
    return view;
}

static ord_op *stride_without_ramp(ord_mutation *m, ord_op *op, const char *subject)
{
    ord_op_set_attr(op, "ramp", NULL);
    ord_op_set_attr(op, subject, ord_known_term(&m->e, "2"));
    return op;
}

#define BUFFER(parameters) .subject = "!buf.buffer<" parameters ">"

static const ord_rule_fault rows[] = {
    {"buf.alloc buf.decl", ORD_E_COUNT_MISMATCH, ord_miscount_indices, .subject = "sizes"},
    {"buf.cast", ORD_E_POINTER_TYPE, rescope_cast, .subject = "result"},
    {"buf.decl", ORD_E_UNSEEN_BUFFER, view_block_argument, BUFFER("f32, [4]")},
    {"buf.dim", ORD_E_ATTRIBUTE_VALUE, measure_second_axis, BUFFER("f32, [-1]")},
    {"buf.dim", ORD_E_ATTRIBUTE_VALUE, measure_second_axis, BUFFER("f32, [-1, 4]")},
    {"buf.extract", ORD_E_ELEMENT_TYPE, ord_change_element, .subject = "vector"},
    {"buf.extract", ORD_E_OPERAND_TYPE, .form.types = "(vector<[N]x@>, index) -> @"},
    {"buf.extract", ORD_E_OPERAND_TYPE, .form.types = "(vector<NxNx@>, index) -> @"},
    {"buf.load buf.store", ORD_E_INDEX_COUNT, ramp_without_index, BUFFER("f32, []")},
    {"buf.load buf.store", ORD_E_LANE_COUNT, stride_without_ramp, .subject = "ramp_stride"},
    {"buf.allreduce", ORD_E_ELEMENT_TYPE, take_buffer, BUFFER("f32, [1]")},
    {"buf.allreduce", ORD_E_LANE_COUNT, take_buffer, BUFFER("vector<2xi32>, [1]")},
    {"buf.allreduce", ORD_E_INDEX_RANGE, take_buffer, BUFFER("i32, [1], {offset = 1}")},
    {"buf.allreduce", ORD_E_INDEX_RANGE, take_buffer, BUFFER("i32, [0]")},
    {ORD_FORBIDDEN("buf.allreduce", "kind = \"mul\"")},
    {ORD_FORBIDDEN("buf.allreduce", "kind = \"add\\00\"")},
};

ORD_RULE_MUTATOR(ord_buffer_rule_faults, "break-buffer-rule",
                 "break a rule of sizes, casts, ramps, extents, lanes or reductions", rows,
                 ORD_REACHES_ALL);
