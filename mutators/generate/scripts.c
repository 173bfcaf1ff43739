/* Generating transform scripts, in which no handle is used once it is consumed. */
#include "generate/generator.h"
#include "transform/script.h"

#define OP "!transform.any_op"
#define VALUE "!transform.any_value"
#define PARAMETER "!transform.param<i64>"
#define PROPAGATE "failure_propagation_mode = 1 : i32"

enum { DEEPEST = 2 };

static ord_op *step(ord_generator *g, const char *name, const char *types, const char *attributes)
{
    return ord_gen_form(g, name, ord_fill_form(g->e, (ord_form){types, attributes}, NULL, NULL));
}

/* One that nothing else will use. */
static ord_value *spare_handle(ord_generator *g)
{
    step(g, "transform.structured.match", "(" OP ") -> " OP, "ops = [\"scf.for\"]");
    return g->visible.items[--g->visible.count];
}

static ord_operands spare_handles(ord_generator *g, size_t count)
{
    ord_value **handles = ORD_NEW(g->e->scratch, ord_value *, count);
    for (size_t i = 0; i < count; i++)
        handles[i] = spare_handle(g);
    return (ord_operands){handles, count};
}

static void consume(ord_generator *g, ord_value *handle)
{
    ord_gen_op(g, "transform.loop.promote_if_one_iteration", ORD_USING(handle));
}

static void make_navigation(ord_generator *g)
{
    static const char *const positions[] = {"raw_position_list = array<i64: 0>",
                                            "raw_position_list = array<i64: N, -1>, is_inverted",
                                            "raw_position_list = array<i64>, is_all"};
    step(g, "transform.get_result", "(" OP ") -> " VALUE, ORD_PICK(g->e->random, positions));
    step(g, "transform.get_defining_op", "(" VALUE ") -> " OP, NULL);
    step(g, "transform.get_parent_op", "(" OP ") -> " OP, "nth_parent = 1");
}

static void make_annotation(ord_generator *g)
{
    step(g, "transform.param.constant", "() -> " PARAMETER, "value = N");
    step(g, "transform.annotate", "(" OP ", " PARAMETER ") -> ()", "name = \"mark\"");
}

static void make_merge(ord_generator *g)
{
    step(g, "transform.merge_handles",
         ord_one_in(g->e->random, 2) ? "(" OP ") -> " OP : "(" OP ", " OP ") -> " OP, NULL);
}

static void make_inspection(ord_generator *g)
{
    step(g, "transform.match.operation_name", "(" OP ") -> ()", "op_names = [\"func.func\"]");
    step(g, "transform.print", "(" OP ") -> ()", NULL);
}

static void make_promotion(ord_generator *g)
{
    consume(g, spare_handle(g));
}

static void make_include(ord_generator *g)
{
    if (!g->functions.count)
        return;
    const ord_op *callee = g->functions.items[ord_gen_below(g, g->functions.count)];
    const ord_term *type = ord_op_peek_attr(callee, "function_type");
    ord_op *op = ord_gen_op(g, "transform.include", spare_handles(g, ord_type_inputs(type).count));
    ord_set_attributes(op, ord_known_term(g->e, "{" PROPAGATE "}"));
    ord_op_set_attr(op, "target", ord_reference_to(callee));
    ord_gen_results(g, op, ord_type_results(type));
}

static ord_op *sequence_on(ord_generator *g, ord_operands handles)
{
    ord_op *op = ord_gen_op(g, ORD_SEQUENCE, handles);
    ord_set_attributes(op, ord_known_term(g->e, "{" PROPAGATE "}"));
    ord_set_sizes(op, ORD_SEGMENTS_NAME, ORD_INTS(handles.count > 0, handles.count > 1));
    return op;
}

/* A sequence with operands hides what it captures, even a read-only argument that it consumes. */
static void consume_unseen(ord_generator *g, ord_value *handle)
{
    ord_op *op = sequence_on(g, spare_handles(g, 1));
    ord_generator outer = ord_gen_enter(g, op, ORD_TERMS(handle->type), false);
    consume(g, handle);
    ord_gen_op(g, ORD_YIELD, ORD_NOTHING);
    ord_gen_leave(g, &outer);
}

static void make_sequence(ord_generator *g);

/* The first argument is only read. A second is consumed, and has no other use. */
static void fill_body(ord_generator *g, ord_op *op, const ord_term *type)
{
    static void (*const recipes[])(ord_generator *) = {
        make_navigation, make_annotation, make_merge,   make_inspection,
        make_promotion,  make_include,    make_include, make_sequence};
    ord_generator outer = ord_gen_enter(g, op, ord_type_inputs(type), false);
    if (ord_type_inputs(type).count > 1)
        consume(g, g->visible.items[--g->visible.count]);
    g->depth++;
    for (size_t count = 1 + ord_gen_below(g, 4); count; count--)
        ORD_PICK(g->e->random, recipes)(g);
    g->depth--;
    ord_operands yielded = spare_handles(g, ord_type_results(type).count);
    if (ord_op_is(op, ORD_NAMED_SEQUENCE) && ord_one_in(g->e->random, 6))
        consume_unseen(g, g->block->arguments[0]);
    ord_gen_op(g, ORD_YIELD, yielded);
    ord_gen_leave(g, &outer);
}

static const ord_term *draw_signature(ord_generator *g)
{
    const ord_term *handle = ord_known_term(g->e, OP), *handles[] = {handle, handle};
    size_t inputs = 1 + ord_gen_below(g, 2);
    return ord_make_function_type(g->e->module, (ord_terms){handles, inputs},
                                  (ord_terms){handles, ord_gen_below(g, 3)});
}

/* One at the top takes no operands. If one operand is consumed, MLIR takes all to be. */
static void make_sequence(ord_generator *g)
{
    if (g->depth > DEEPEST)
        return;
    const ord_term *type = draw_signature(g);
    size_t count = g->depth ? ord_type_inputs(type).count : 0;
    ord_op *op = sequence_on(g, count == 1 ? ord_gen_values(g, ord_type_inputs(type))
                                           : spare_handles(g, count));
    fill_body(g, op, type);
    ord_gen_results(g, op, ord_type_results(type));
}

static void make_named_sequence(ord_generator *g, bool may_be_external)
{
    const ord_term *type = draw_signature(g);
    ord_op *op = ord_gen_op(g, ORD_NAMED_SEQUENCE, ORD_NOTHING);
    ord_op_set_attr(op, "sym_name", ord_fresh_name(g->e, "s"));
    ord_op_set_attr(op, "function_type", type);
    ord_op_set_attr(op, "arg_attrs",
                    ord_known_term(g->e, ord_type_inputs(type).count == 1
                                             ? "[{" ORD_READ_ONLY_MARK "}]"
                                             : "[{" ORD_READ_ONLY_MARK "}, {" ORD_CONSUMED_MARK
                                               "}]"));
    if (may_be_external && ord_one_in(g->e->random, 3)) {
        ord_set_string(op, "sym_visibility", "private");
        ord_add_region(op);
    } else {
        fill_body(g, op, type);
    }
    ORD_PUSH(g->e->scratch, g->functions, op);
}

void ord_gen_script(ord_generator *g)
{
    g->block->region->op->attributes = ord_known_term(g->e, "{transform.with_named_sequence}");
    for (size_t count = 1 + ord_gen_below(g, 3); count; count--)
        make_named_sequence(g, count > 1);
    if (ord_one_in(g->e->random, 2))
        make_sequence(g);
}
