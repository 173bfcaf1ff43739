/* New JDKs add classes of control. Their place in a graph gives them away. */
#include "ideal/ideal.h"
#include "import/draft.h"

typedef struct inferrer {
    ord_arena *scratch;
    ORD_VEC(const ord_op *) work; /* Control nodes whose inputs are yet to be looked at. */
} inferrer;

static bool is_unlisted(const ord_op *op)
{
    const char *class_name = ord_ideal_class(op);
    return class_name && !ord_c2_marks(class_name) && !ord_op_is(op, ORD_IDEAL_UNKNOWN);
}

static void mark(inferrer *f, ord_op *op, const char *flag)
{
    if (ord_ideal_flag(op, flag))
        return;
    ord_ideal_set_flag(op, flag);
    ORD_PUSH(f->scratch, f->work, op);
}

/* Behind a Proj 0 it is like a call, with one successor. Used as it is, it may be a branch, a
 * merge or anything else, and nothing can be demanded of it. */
static void follow(inferrer *f, ord_op *input)
{
    if (ord_op_is(input, "ideal.Proj")) {
        if (input->num_operands && ord_ideal_number(input, "con", -1) == 0 &&
            is_unlisted(input->operands[0]->op))
            mark(f, input->operands[0]->op, "control");
    } else if (is_unlisted(input) && !ord_c2_is_data(ord_ideal_class(input))) {
        mark(f, input, "opaque");
    }
}

static void look_above(inferrer *f, const ord_op *op, bool is_region)
{
    size_t count = op->num_operands - (size_t)ord_ideal_number(op, "prec", 0);
    for (size_t i = 0; i < (is_region ? count : ORD_MIN(count, 1)); i++)
        follow(f, op->operands[i]->op);
}

void ord_infer_control(ord_arena *scratch, const ord_op *graph)
{
    inferrer f = {.scratch = scratch};
    ORD_EACH_OP (op, graph->regions[0]->first) {
        uint32_t marks = ord_ideal_class(op) ? ord_c2_marks(ord_ideal_class(op)) : 0;
        if (marks & ORD_C2_CONTROL)
            look_above(&f, op, marks & ORD_C2_REGION);
    }
    while (f.work.count) {
        const ord_op *op = f.work.items[--f.work.count];
        look_above(&f, op, op->num_operands && op->operands[0]->op == op);
    }
}
