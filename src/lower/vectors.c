/* Giving vector elements to the roots that are accessed only as vectors of one kind. */
#include "lower/lower.h"
#include "support/map.h"

/* What is known of one root. */
typedef struct evidence {
    const ord_term *scalar; /* Of its accesses, with the lanes; NULL before the first. */
    int64_t lanes;
    const ord_term *read_scalar; /* Of the scalar loads that may become vector loads. */
    bool is_ruled_out;
} evidence;

typedef struct widener {
    ord_pass_run *run;
    bool is_standalone;
    ord_root_map roots;
    evidence *of; /* By the id of a root. */
    uint64_t
        *divisors; /* By id: the value is a multiple of this, less 1. Every number divides 0. */
    ord_map used_names;
} widener;

/* ---- What an index is a multiple of ---- */

static uint64_t divisor_of(const widener *w, const ord_value *value)
{
    return w->divisors[value->id] + 1;
}

static uint64_t common_divisor(uint64_t a, uint64_t b)
{
    while (b) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* Arithmetic wraps at 2^64, which keeps no other factor. */
static uint64_t power_of_two_in(uint64_t divisor)
{
    return divisor & (0 - divisor);
}

static uint64_t divisor_of_result(const widener *w, const ord_op *op)
{
    int64_t constant;
    if (ord_constant_int(op->results[0], &constant))
        return constant < 0 ? 0 - (uint64_t)constant : (uint64_t)constant;
    if (op->num_operands != 2)
        return 1;
    uint64_t left = power_of_two_in(divisor_of(w, op->operands[0]));
    uint64_t right = power_of_two_in(divisor_of(w, op->operands[1]));
    if (ord_op_is(op, "arith.addi") || ord_op_is(op, "arith.subi"))
        return common_divisor(left, right);
    if (ord_op_is(op, "arith.muli"))
        return left * right;
    if (ord_op_is(op, "arith.andi"))
        return left && right ? ORD_MAX(left, right) : 0;
    if (ord_op_is(op, "arith.shli") && ord_constant_int(op->operands[1], &constant) &&
        constant >= 0 && constant < 64)
        return left << constant;
    return 1;
}

static void note_divisors(widener *w, const ord_op *op)
{
    if (ord_op_is(op, "scf.for")) {
        uint64_t divisor =
            common_divisor(divisor_of(w, op->operands[0]), divisor_of(w, op->operands[2]));
        w->divisors[op->regions[0]->first->arguments[0]->id] =
            (ord_op_peek_attr(op, "unsignedCmp") ? power_of_two_in(divisor) : divisor) - 1;
    } else if (op->num_results == 1 && op->results[0]->type->kind == ORD_TYPE_INDEX) {
        w->divisors[op->results[0]->id] = divisor_of_result(w, op) - 1;
    }
}

/* ---- Evidence ---- */

static ord_value **last_index(const ord_op *op)
{
    return &op->operands[op->num_operands - 1];
}

static bool is_aligned_ramp(const widener *w, const ord_op *op, const ord_buf_access *access)
{
    return access->ramp > 1 && access->ramp_stride == 1 &&
           divisor_of(w, *last_index(op)) % (uint64_t)access->ramp == 0;
}

static void note_access(const widener *w, evidence *e, const ord_op *op)
{
    ord_buf_access access;
    ord_buf_access_of(op, &access);
    const ord_term *element = ord_buf_layout_of(op->operands[access.buffer]->type).element;
    const ord_term *scalar = ord_type_element(element);
    if (w->is_standalone && access.is_load && access.ramp == 1 && element == scalar) {
        e->is_ruled_out |= e->read_scalar && e->read_scalar != scalar;
        e->read_scalar = scalar;
        return;
    }
    int64_t lanes =
        element == scalar && is_aligned_ramp(w, op, &access) ? access.ramp : ord_buf_lanes(element);
    e->is_ruled_out |= e->scalar && (e->scalar != scalar || e->lanes != lanes);
    e->scalar = scalar;
    e->lanes = lanes;
}

static void gather_evidence(widener *w)
{
    ORD_EACH_NESTED (op, w->run->module->root) {
        note_divisors(w, op);
        for (size_t i = 0; i < op->num_operands; i++) {
            const ord_value *root = ord_root_of(&w->roots, op->operands[i]);
            ord_use use = root ? ord_use_of(op, i) : ORD_USE_NONE;
            if (use == ORD_USE_ACCESS)
                note_access(w, &w->of[root->id], op);
            else if (use != ORD_USE_NONE && use != ORD_USE_ALIAS && use != ORD_USE_DIM)
                w->of[root->id].is_ruled_out = true;
        }
    }
}

/* ---- Deciding ---- */

/* The lanes that its root is to have; 1 for a value that stays as it is. */
static int64_t lanes_for(const widener *w, const ord_value *value)
{
    const ord_value *root = ord_root_of(&w->roots, value);
    const evidence *e = root ? &w->of[root->id] : NULL;
    bool is_single = e && e->scalar && (!e->read_scalar || e->read_scalar == e->scalar);
    return is_single && !e->is_ruled_out && ord_type_is_buffer(root->type) ? e->lanes : 1;
}

/* A view that only repeats its root's type need not be flat, or it would change the decision. */
static bool can_widen(const ord_value *buffer, const ord_value *root, int64_t lanes)
{
    ord_buf_layout layout = ord_buf_layout_of(buffer->type), whole = ord_buf_layout_of(root->type);
    bool is_root = ord_buf_layouts_equal(&layout, &whole);
    if (layout.has_strides || layout.offset || ord_buf_num_dynamic(&layout) ||
        (is_root ? !layout.rank : layout.rank != 1))
        return false;
    if (ord_buf_lanes(layout.element) > 1)
        return !is_root && ord_buf_lanes(layout.element) == lanes;
    if (layout.shape[layout.rank - 1] % lanes)
        return false;
    layout.element =
        ord_make_with_lanes(ord_value_block(buffer)->region->module, layout.element, lanes);
    layout.shape[layout.rank - 1] /= lanes;
    return ord_buf_layout_is_allowed(&layout);
}

static void vet(widener *w, const ord_value *buffer, bool may_change)
{
    int64_t lanes = lanes_for(w, buffer);
    const ord_value *root = ord_root_of(&w->roots, buffer);
    if (lanes > 1 && (!may_change || !can_widen(buffer, root, lanes)))
        w->of[root->id].is_ruled_out = true;
}

static void note_names(widener *w, const ord_term *term)
{
    for (size_t i = 0; term && i < term->num_children; i++) {
        if (term->kind == ORD_ATTR_SYMBOL_REF)
            *ord_map_at(&w->used_names, ord_term_span(term->children[i])) = w;
        else if (term->kind == ORD_ATTR_ARRAY || term->kind == ORD_ATTR_DICTIONARY)
            note_names(w, term->children[i]);
    }
}

static ord_block *entry_if_function(const ord_op *op)
{
    return ord_op_is(op, "func.func") ? op->regions[0]->first : NULL;
}

/* The callers of a function would be left with the old signature. */
static void vet_all(widener *w)
{
    ORD_EACH_NESTED (op, w->run->module->root) {
        note_names(w, op->properties);
        note_names(w, op->attributes);
    }
    ORD_EACH_NESTED (op, w->run->module->root) {
        const ord_block *entry = entry_if_function(op);
        bool is_called = entry && ord_map_get(&w->used_names, ord_name_of(op));
        for (size_t i = 0; entry && i < entry->num_arguments; i++)
            vet(w, entry->arguments[i], w->is_standalone && !is_called);
        if (ord_defines_buffer(op))
            vet(w, op->results[0], true);
    }
}

/* ---- Rewriting ---- */

static bool has_scalars(const ord_value *value)
{
    return ord_buf_lanes(ord_buf_layout_of(value->type).element) == 1;
}

/* Of a buffer, or of a pointer. */
static bool widen(const widener *w, ord_value *value)
{
    int64_t lanes = lanes_for(w, value);
    if (lanes == 1 || !has_scalars(value))
        return false;
    ord_module *module = w->run->module;
    ord_buf_layout layout = ord_buf_layout_of(value->type);
    layout.element = ord_make_with_lanes(module, layout.element, lanes);
    if (layout.rank)
        layout.shape[layout.rank - 1] /= lanes;
    ord_renew(w->run, value,
              (layout.rank ? ord_make_buffer_type : ord_make_pointer_type)(module, &layout));
    return true;
}

static void widen_parameters(const widener *w, ord_op *function, ord_block *entry)
{
    const ord_term **inputs = ORD_NEW(&w->run->scratch, const ord_term *, entry->num_arguments);
    bool has_changed = false;
    for (size_t i = 0; i < entry->num_arguments; i++) {
        has_changed |= widen(w, entry->arguments[i]);
        inputs[i] = entry->arguments[i]->type;
    }
    ord_terms results = ord_type_results(ord_op_peek_attr(function, "function_type"));
    if (has_changed)
        ord_op_set_attr(function, "function_type",
                        ord_make_function_type(w->run->module,
                                               (ord_terms){inputs, entry->num_arguments}, results));
}

static ord_value *divide(ord_place place, const char *name, ord_value *index, int64_t lanes)
{
    int64_t constant;
    if (!ord_constant_int(index, &constant))
        return ord_emit_binary_with(place, name, index, lanes);
    return ord_emit_index(place,
                          strcmp(name, "arith.divui") == 0 ? constant / lanes : constant % lanes);
}

static void rewrite_access(const widener *w, ord_op *op, const ord_buf_access *access)
{
    const ord_value *buffer = op->operands[access->buffer];
    int64_t lanes = lanes_for(w, buffer);
    if (lanes == 1 || !has_scalars(buffer))
        return;
    ord_place place = ord_place_before(op);
    ord_value *base = *last_index(op);
    *last_index(op) = divide(place, "arith.divui", base, lanes);
    if (access->ramp > 1) {
        ord_op_set_attr(op, "ramp", NULL);
        ord_op_set_attr(op, "ramp_stride", NULL);
        return;
    }
    const ord_term *scalar = access->value->type;
    ord_value *whole = ord_emit_value(place, "buf.load", ord_operands_from(op, 0),
                                      ord_make_with_lanes(w->run->module, scalar, lanes));
    ord_value *lane = divide(place, "arith.remui", base, lanes);
    ord_forward(w->run, access->value,
                ord_emit_value(place, "buf.extract", ORD_USING(whole, lane), scalar));
    ord_op_detach(op);
}

static void run_as(ord_pass_run *run, bool is_standalone)
{
    ord_need_program_order(run);
    widener w = {run,
                 is_standalone,
                 ord_root_map_build(&run->scratch, run->module),
                 ORD_BY_VALUE(run, evidence),
                 ORD_BY_VALUE(run, uint64_t),
                 {.arena = &run->scratch}};
    gather_evidence(&w);
    vet_all(&w);
    ord_buf_access access;
    ORD_EACH_OLD_OP (op, run) {
        if (entry_if_function(op))
            widen_parameters(&w, op, entry_if_function(op));
        else if (ord_defines_buffer(op) || ord_op_is(op, "buf.data"))
            widen(&w, op->results[0]);
        else if (ord_buf_access_of(op, &access))
            rewrite_access(&w, op, &access);
    }
}

void ord_lower_vector_locals(ord_pass_run *run)
{
    run_as(run, false);
}

void ord_lower_vector_all(ord_pass_run *run)
{
    run_as(run, true);
}
