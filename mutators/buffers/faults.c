/* A fault for each invariant of typed buffers. Most add a faulty twin beside a sound op, so that
 * nothing else is wrong. */
#include "core/mutation.h"
#include "lower/lower.h"

static bool claim(ord_mutation *m, const char *code, ord_op *op)
{
    return ord_claim_sole_fault(m, ORD_BUF, code, op);
}

static bool is_access(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    return (ord_op_is(op, "buf.load") || ord_op_is(op, "buf.store")) && ord_allows_neighbours(op);
}

static bool is_view(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    return ord_op_is(op, "buf.decl") && ord_allows_neighbours(op);
}

static bool is_in_order(const ord_mutation *m, const ord_op *op)
{
    const ord_op *parent = ord_op_owner(op);
    return ord_defines_buffer(op) && ord_allows_neighbours(op) && ord_facts(m, op)->is_live &&
           parent->info && !ord_op_flagged(parent, ORD_MAY_HAVE_GRAPH_REGIONS);
}

static bool is_view_in_order(const ord_mutation *m, const ord_op *op)
{
    return is_view(m, op) && is_in_order(m, op);
}

static ord_buf_access access_of(const ord_op *op)
{
    ord_buf_access access = {0};
    ord_buf_access_of(op, &access);
    return access;
}

static ord_buf_layout accessed_layout(const ord_op *op)
{
    return ord_buf_layout_of(op->operands[access_of(op).buffer]->type);
}

static ord_value *any_index(ord_mutation *m, ord_op *before)
{
    return ord_conjure(&m->e, before->block, before, ord_make_index_type(m->e.module));
}

/* A copy before the op, which nothing uses. */
static ord_op *twin_of(ord_mutation *m, ord_op *op)
{
    return ord_add_copy(&m->e, op->block, op, op);
}

static const ord_term *other_scalar(ord_mutation *m, const ord_term *type)
{
    const ord_term *f32 = ord_float_type(&m->e, "f32");
    const ord_term *others[] = {f32, ord_int_type(&m->e, 32), ord_int_type(&m->e, 64),
                                ord_float_type(&m->e, "bf16")};
    const ord_term *other = ORD_PICK(m->e.random, others);
    if (other == ord_type_element(type))
        other = other == f32 ? others[1] : f32;
    return ord_make_with_lanes(m->e.module, other, ord_buf_lanes(type));
}

static const char *other_scope(const char *scope)
{
    return strcmp(scope, ORD_BUF_SHARED) == 0 ? ORD_BUF_GLOBAL : ORD_BUF_SHARED;
}

/* ---- 1 to 4: definitions ---- */

static bool load_above_definition(ord_mutation *m, ord_op *op)
{
    ord_buf_layout layout = ord_buf_layout_of(op->results[0]->type);
    ord_value *index = any_index(m, op);
    ord_op *load =
        ord_emit_value(ord_place_before(op), "buf.load", ORD_USING(op->results[0]), layout.element)
            ->op;
    for (size_t i = 0; i < layout.rank; i++)
        ord_add_operand(load, index);
    return claim(m, ORD_E_NOT_DOMINATED, load);
}

static bool access_after_scope(ord_mutation *m, ord_op *op)
{
    ord_value **buffer = &op->operands[access_of(op).buffer];
    ord_value *condition = ord_conjure(&m->e, op->block, op, ord_int_type(&m->e, 1));
    *buffer = ord_emit_value(ord_emit_if(ord_place_before(op), condition), "buf.alloc", ORD_NOTHING,
                             (*buffer)->type);
    return claim(m, ORD_E_UNDEFINED_VALUE, op);
}

static bool bind_twice(ord_mutation *m, ord_op *op)
{
    twin_of(m, op)->results[0]->name = op->results[0]->name = "%twice";
    return claim(m, ORD_E_REDEFINED_VALUE, op);
}

static bool alias_unseen(ord_mutation *m, ord_op *op)
{
    ord_op *twin = twin_of(m, op);
    ord_value *sources[] = {op->results[0], twin->results[0], NULL};
    ord_value *source = ORD_PICK(m->e.random, sources);
    twin->operands[0] =
        ord_emit_data(ord_place_before(twin),
                      source ? source : ord_conjure(&m->e, op->block, twin, op->results[0]->type));
    if (source)
        claim(m, ORD_E_NOT_DOMINATED, twin->operands[0]->op);
    return claim(m, ORD_E_UNSEEN_BUFFER, twin);
}

/* ---- 5 to 7: types ---- */

static bool is_data(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    return ord_op_is(op, "buf.data") && ord_allows_neighbours(op);
}

static bool mistype_pointer(ord_mutation *m, ord_op *op)
{
    ord_buf_layout layout = ord_buf_layout_of(op->results[0]->type);
    if (ord_one_in(m->e.random, 2))
        layout.scope = other_scope(layout.scope);
    else
        layout.element = other_scalar(m, layout.element);
    ord_op *twin = twin_of(m, op);
    twin->results[0]->type = ord_make_pointer_type(m->e.module, &layout);
    return claim(m, ORD_E_POINTER_TYPE, twin);
}

static bool miscount_indices(ord_mutation *m, ord_op *op)
{
    if (access_of(op).num_indices && ord_one_in(m->e.random, 2))
        ord_op_splice_operands(op, op->num_operands - 1, 1, NULL, 0);
    else
        ord_add_operand(op, any_index(m, op));
    return claim(m, ORD_E_INDEX_COUNT, op);
}

static ord_op *retype_value(ord_mutation *m, ord_op *op, const ord_term *type)
{
    ord_op *twin = twin_of(m, op);
    if (twin->num_results)
        twin->results[0]->type = type;
    else
        twin->operands[0] = ord_conjure(&m->e, twin->block, twin, type);
    return twin;
}

static bool miscount_lanes(ord_mutation *m, ord_op *op)
{
    const ord_term *type = access_of(op).value->type;
    int64_t lanes = ord_buf_lanes(type);
    const int64_t others[] = {lanes + 1, 2 * lanes, lanes > 1 ? 1 : 4, lanes > 2 ? lanes - 1 : 3};
    type = ord_make_with_lanes(m->e.module, ord_type_element(type), ORD_PICK(m->e.random, others));
    return claim(m, ORD_E_LANE_COUNT, retype_value(m, op, type));
}

/* The type's own rule, which the parser upholds. */
static bool miscount_strides(ord_mutation *m, ord_op *op)
{
    ord_terms parameters = ord_term_items(op->results[0]->type);
    size_t count = parameters.items[1]->num_children + 1;
    const ord_term **strides = ORD_NEW(m->e.scratch, const ord_term *, count);
    for (size_t i = 0; i < count; i++)
        strides[i] = ord_make_integer(m->e.module, ord_int_type(&m->e, 64), 1);
    const ord_term *options = ord_make_dictionary_with(
        m->e.module, parameters.count > 2 ? parameters.items[2] : NULL, ord_span_of("strides"),
        ORD_TERM(m->e.module, .kind = ORD_ATTR_ARRAY, .children = {strides, count}));
    twin_of(m, op)->results[0]->type = ord_make_defined(
        m->e.module,
        ord_context_term(m->request->context, true, ord_term_span(op->results[0]->type)),
        ORD_TERMS(parameters.items[0], parameters.items[1], options));
    return claim(m, ORD_E_INVALID_TYPE, NULL);
}

static bool mistype_element(ord_mutation *m, ord_op *op)
{
    return claim(m, ORD_E_ELEMENT_TYPE,
                 retype_value(m, op, other_scalar(m, access_of(op).value->type)));
}

/* ---- 8 to 10: views and indices ---- */

static bool rescope_view(ord_mutation *m, ord_op *op)
{
    ord_buf_layout layout = ord_buf_layout_of(op->results[0]->type);
    layout.scope = other_scope(layout.scope);
    ord_op *twin = twin_of(m, op);
    twin->results[0]->type = ord_make_buffer_type(m->e.module, &layout);
    return claim(m, ORD_E_VIEW_SCOPE, twin);
}

/* In bytes; negative if the root is a raw pointer or has a dynamic extent. The verifier's own sums
 * are what is on trial. */
static int64_t room_under(const ord_op *view)
{
    const ord_value *root = view->results[0];
    while (ord_op_is(root->op, "buf.decl") && ord_op_is(root->op->operands[0]->op, "buf.data"))
        root = root->op->operands[0]->op->operands[0];
    ord_buf_layout layout = ord_buf_layout_of(root->type);
    if (ord_op_is(root->op, "buf.decl") || ord_buf_num_dynamic(&layout))
        return -1;
    int64_t last = 0;
    for (size_t i = 0; i < layout.rank; i++)
        if (!layout.shape[i])
            return 0;
    for (size_t i = 0; i < layout.rank; i++)
        last = layout.has_strides ? last + (layout.shape[i] - 1) * layout.strides[i]
                                  : last * layout.shape[i] + layout.shape[i] - 1;
    return (layout.offset + last + 1) * ord_buf_bytes(layout.element);
}

/* By one element, which its extent, its offset or its stride puts there. */
static bool oversize_view(ord_mutation *m, ord_op *op)
{
    ord_buf_layout old = ord_buf_layout_of(op->results[0]->type);
    ord_buf_layout layout = {old.element, old.scope, 1, .shape = {2}};
    int64_t room = room_under(op), first_outside = room / ord_buf_bytes(old.element);
    size_t way = ord_below(m, 3);
    if (way == 0 || !first_outside)
        layout.shape[0] = first_outside + 1;
    else if (way == 1)
        layout.offset = first_outside - 1;
    else
        layout.has_strides = (layout.strides[0] = first_outside);
    if (room < 0 || !ord_buf_layout_is_allowed(&layout))
        return false;
    const ord_term *type = ord_make_buffer_type(m->e.module, &layout);
    return claim(m, ORD_E_VIEW_SIZE,
                 ord_emit_decl(ord_place_before(op), op->operands[0], type, ORD_NOTHING)->op);
}

static bool has_indices(const ord_mutation *m, const ord_op *op)
{
    return is_access(m, op) && access_of(op).num_indices;
}

static bool index_outside(ord_mutation *m, ord_op *op)
{
    ord_buf_access access = access_of(op);
    size_t axis = ord_below(m, access.num_indices);
    int64_t index = accessed_layout(op).shape[axis];
    if (index == ORD_BUF_DYNAMIC || ord_one_in(m->e.random, 4))
        index = -1;
    else if (axis + 1 == access.num_indices)
        index -= (access.ramp - 1) * access.ramp_stride;
    op->operands[access.buffer + 1 + axis] = ord_emit_index(ord_place_before(op), index);
    return claim(m, ORD_E_INDEX_RANGE, op);
}

static const ord_mutator rows[] = {
    {"load-above-definition", "load from a buffer above its alloc or decl", is_in_order,
     load_above_definition, .reach = ORD_REACHES_ALL},
    {"access-after-scope", "access a buffer after the scf.if that allocates it", is_access,
     access_after_scope, .is_rare = true},
    {"bind-twice", "let two decls bind one name", is_view, bind_twice, .is_rare = true},
    {"alias-unseen", "declare a view of itself, of a later buffer or of one with no root",
     is_view_in_order, alias_unseen, .reach = ORD_REACHES_ALL},
    {"mistype-pointer", "give a buffer's pointer another element or scope", is_data,
     mistype_pointer, .reach = ORD_REACHES_OP},
    {"miscount-indices", "give an access one index more or fewer", is_access, miscount_indices,
     .reach = ORD_REACHES_OP},
    {"miscount-lanes", "load or store a value of other lanes", is_access, miscount_lanes,
     .reach = ORD_REACHES_OP},
    {"miscount-strides", "give a view more strides than extents", is_view, miscount_strides,
     .is_rare = true},
    {"mistype-element", "load or store a value of another scalar type", is_access, mistype_element,
     .reach = ORD_REACHES_OP},
    {"rescope-view", "declare a view in another scope than its root's", is_view, rescope_view,
     .reach = ORD_REACHES_ALL},
    {"oversize-view", "declare a view that ends just past its root", is_view, oversize_view,
     .reach = ORD_REACHES_ALL},
    {"index-outside", "use a constant index just outside the shape", has_indices, index_outside,
     .reach = ORD_REACHES_OP},
};

ORD_MUTATOR_TABLE(ord_buffer_faults, rows);
