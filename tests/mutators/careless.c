/* A plugin of transform ops that declare their effects wrongly, each in its own way. */
#include <ordeal/dialect.h>
#include <ordeal/transform.h>

static ord_applied do_nothing(const ord_op *op, ord_builder *rewriter, ord_transform *t, void *user)
{
    (void)op, (void)rewriter, (void)t, (void)user;
    return ORD_APPLIED;
}

/* The user's data is what the op does to its operands. */
static void declare(const ord_op *op, ord_effects *effects, void *user)
{
    const char *what = user;
    if (*what == 'p')
        ord_effects_produces_handles(effects, ord_op_all_operands(op));
    if (*what == 'c')
        ord_effects_consumes_handles(effects, ord_op_all_operands(op));
    ord_effects_only_reads_payload(effects);
}

static const ord_transform_model idle = {.apply = do_nothing,
                                         .allows_repeated_handles = ord_repeats_are_refused};

#define OP(short_name, field, model)                                                               \
    {                                                                                              \
        .name = "careless." short_name, .fields = ORD_FIELDS(field("handle", NULL)),               \
        .effects = (model), .transform = &idle                                                     \
    }
#define THAT(what) (&(const ord_effects_model){.get_effects = declare, .user = (what)})

static const ord_op_def careless_ops[] = {
    OP("silent", ORD_OPERAND, NULL),
    OP("ignores_operand", ORD_OPERAND, THAT("nothing")),
    OP("produces_operand", ORD_OPERAND, THAT("produces")),
    OP("consumes_without_writing", ORD_OPERAND, THAT("consumes")),
    OP("forgets_result", ORD_RESULT, THAT("nothing")),
};

static const ord_dialect_def careless = {.name = "careless", ORD_OPS(careless_ops)};

ORD_PLUGIN(.dialect = &careless);
