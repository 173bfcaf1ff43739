/* Edits that leave a buffer program valid, or mostly do, and give its passes another problem. */
#include "core/mutation.h"
#include "lower/lower.h"

/* Each edit that claims nothing may be given any IR that parses. */
static bool is_sound_access(const ord_mutation *m, const ord_op *op)
{
    ord_buf_access access;
    return m->is_valid && ord_allows_neighbours(op) && ord_buf_access_of(op, &access);
}

static ord_value **buffer_of(const ord_op *op)
{
    ord_buf_access access = {0};
    ord_buf_access_of(op, &access);
    return &op->operands[access.buffer];
}

static bool has_root(const ord_mutation *m, const ord_op *op)
{
    if (!is_sound_access(m, op))
        return false;
    const ord_value *buffer = *buffer_of(op);
    /* The parser numbers ops in the order of the text. */
    return buffer->op ? ord_defines_buffer(buffer->op) && buffer->op->id < op->id
                      : ord_is_parameter(buffer);
}

static bool interpose_view(ord_mutation *m, ord_op *op)
{
    ord_value **buffer = buffer_of(op);
    ord_buf_layout layout = ord_buf_layout_of((*buffer)->type);
    if (ord_buf_num_dynamic(&layout))
        return false;
    *buffer = ord_emit_view(ord_place_before(op), *buffer, (*buffer)->type, ORD_NOTHING);
    m->is_unsure |= !ord_facts(m, op)->is_under_known;
    return true;
}

static bool redirect_access(ord_mutation *m, ord_op *op)
{
    ord_value **buffer = buffer_of(op), *chosen = NULL;
    ord_buf_layout own = ord_buf_layout_of((*buffer)->type);
    ord_value_list visible = ord_visible_values(&m->e, op);
    for (size_t i = 0, seen = 0; i < visible.count; i++) {
        ord_value *value = visible.items[i];
        if (value == *buffer || !ord_type_is_buffer(value->type))
            continue;
        ord_buf_layout other = ord_buf_layout_of(value->type);
        if (other.element == own.element && other.rank == own.rank &&
            ord_random_keeps(m->e.random, &seen))
            chosen = value;
    }
    *buffer = chosen ? chosen : *buffer;
    return chosen;
}

static bool is_sound_definition(const ord_mutation *m, const ord_op *op)
{
    return m->is_valid && ord_defines_buffer(op) && ord_allows_neighbours(op);
}

/* The element, the scope and the rank stay, as the buffer's uses depend on them. */
static bool relayout_buffer(ord_mutation *m, ord_op *op)
{
    ord_buf_layout layout = ord_buf_layout_of(op->results[0]->type);
    size_t axis = ord_below(m, layout.rank), way = layout.rank ? ord_below(m, 4) : 0;
    int64_t *number = way == 0   ? &layout.offset
                      : way == 1 ? &layout.strides[axis]
                                 : &layout.shape[axis];
    if (way == 1)
        layout.has_strides = !layout.has_strides || !ord_one_in(m->e.random, 3);
    if (*number == ORD_BUF_DYNAMIC || (way == 3 && op->num_operands > ord_op_is(op, "buf.decl")))
        return false;
    int64_t old = *number;
    *number = way == 3                     ? ORD_BUF_DYNAMIC
              : ord_one_in(m->e.random, 4) ? ord_random_boundary(&m->e, old)
                                           : old + (int64_t)ord_below(m, 5) - 1;
    if ((way != 3 && *number < 0) || *number >= ORD_BUF_MOST_BYTES ||
        !ord_buf_layout_is_allowed(&layout))
        return false;
    if (way == 3)
        ord_add_operand(op, ord_emit_index(ord_place_before(op), old));
    op->results[0]->type = ord_make_buffer_type(m->e.module, &layout);
    return true;
}

static bool is_statement(const ord_mutation *m, const ord_op *op)
{
    return m->is_valid && ord_span_starts(ord_term_span(op->name), ORD_BUF ".") && op->next &&
           ord_allows_neighbours(op);
}

static bool uses_result_of(const ord_op *user, const ord_op *op)
{
    for (size_t i = 0; i < op->num_results; i++)
        if (ord_is_used(user, op->results[i]))
            return true;
    return false;
}

/* Lifetimes grow, shrink and come to overlap. */
static bool slide_op(ord_mutation *m, ord_op *op)
{
    enum { FARTHEST = 40 };
    bool goes_down = ord_one_in(m->e.random, 2);
    ord_op *before = op->next;
    for (size_t steps = 1 + ord_below(m, FARTHEST); steps; steps--) {
        ord_op *passed = goes_down ? before : before == op->next ? op->previous : before->previous;
        if (!passed || !passed->next ||
            (goes_down ? uses_result_of(passed, op) : uses_result_of(op, passed)))
            break;
        before = goes_down ? passed->next : passed;
    }
    if (before == op->next)
        return false;
    ord_op_detach(op);
    ord_block_insert(before->block, before, op);
    return true;
}

/* Through the results of a region, storage gets a name that no root map knows. */
static bool hand_on_buffer(ord_mutation *m, ord_op *op)
{
    (void)m;
    ord_value **buffer = buffer_of(op);
    ord_place place =
        ord_place_before((*buffer)->op && (*buffer)->op->next ? (*buffer)->op->next : op);
    ord_value *alias = ord_emit_value(place, "scf.execute_region", ORD_NOTHING, (*buffer)->type);
    ord_emit(ord_emit_region(alias->op, (ord_terms){0}), "scf.yield", ORD_USING(*buffer));
    *buffer = alias;
    return true;
}

static const ord_mutator rows[] = {
    {"interpose-view", "send an access through one more view of the same type", has_root,
     interpose_view, .family = ORD_KEEPS},
    {"redirect-access", "access another buffer of the same element and rank", is_sound_access,
     redirect_access, .family = ORD_EXPLORES},
    {"relayout-buffer", "change a buffer's offset, a stride or an extent", is_sound_definition,
     relayout_buffer, .family = ORD_EXPLORES},
    {"slide-op", "move a buf op up or down its block", is_statement, slide_op,
     .family = ORD_EXPLORES},
    {"hand-on-buffer", "access a buffer by way of a region's result", is_sound_access,
     hand_on_buffer, .family = ORD_EXPLORES},
};

ORD_MUTATOR_TABLE(ord_buffer_edits, rows);
