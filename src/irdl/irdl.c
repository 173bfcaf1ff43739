/* IRDL's ops, and the rules that MLIR's loader adds to them. */
#include "irdl/irdl.h"
#include "dialects/dialects.h"

const char *const ord_irdl_arities[] = {"single", "optional", "variadic"};
const char *const ord_irdl_lists[] = {[ORD_FIELD_OPERAND] = "irdl.operands",
                                      [ORD_FIELD_RESULT] = "irdl.results",
                                      [ORD_FIELD_ATTRIBUTE] = "irdl.attributes",
                                      [ORD_FIELD_REGION] = "irdl.regions",
                                      [ORD_FIELD_PARAMETER] = "irdl.parameters"};

static const ord_constraint constraint = {.is = "!irdl.attribute"}, region = {.is = "!irdl.region"};
static const ord_constraint block_count = {.summary = "a positive i32",
                                           .kinds = ORD_KIND(ORD_ATTR_INTEGER),
                                           .inner = &ord_is_i32,
                                           .test = ord_test_value,
                                           .data = ORD_BETWEEN(1, INT32_MAX)};

#define NAMED_BODY                                                                                 \
    ORD_FIELDS(ORD_ATTRIBUTE("sym_name", &ord_is_string), ORD_REGION("body", ORD_ONE_BLOCK))
#define HOLDS &ord_trait_symbol, &ord_trait_no_terminator, &ord_trait_no_region_arguments
#define IN_ANY ORD_TRAIT_PARENT("irdl.operation", "irdl.type", "irdl.attribute")
#define IN_OP ORD_TRAIT_PARENT("irdl.operation")
#define ARGS ORD_OPERANDS("args", &constraint)
#define OUTPUT ORD_RESULT("output", &constraint)
/* Before version 20, MLIR gave slots no names. */
#define NAMES ORD_OPTION("names", &ord_is_string_array)
#define SLOTS ARGS, ORD_ATTRIBUTE("variadicity", NULL), NAMES
#define DEFINITION(short_name)                                                                     \
    {                                                                                              \
        .name = "irdl." short_name, .fields = NAMED_BODY,                                          \
        .traits = ORD_TRAITS(ORD_TRAIT_PARENT("irdl.dialect"), HOLDS)                              \
    }
#define OP(short_name, parent, ...)                                                                \
    {                                                                                              \
        .name = "irdl." short_name, .fields = ORD_FIELDS(__VA_ARGS__),                             \
        .traits = ORD_TRAITS(parent)                                                               \
    }

static const ord_op_def ops[] = {
    {.name = "irdl.dialect",
     .fields = NAMED_BODY,
     .traits = ORD_TRAITS(HOLDS, &ord_trait_isolated, &ord_trait_symbol_table)},
    DEFINITION("operation"),
    DEFINITION("type"),
    DEFINITION("attribute"),
    OP("operands", IN_OP, SLOTS),
    OP("results", IN_OP, SLOTS),
    OP("attributes", IN_OP, ARGS, ORD_ATTRIBUTE("attributeValueNames", &ord_is_string_array)),
    OP("regions", IN_OP, ORD_OPERANDS("args", &region), NAMES),
    OP("parameters", ORD_TRAIT_PARENT("irdl.type", "irdl.attribute"), ARGS, NAMES),
    OP("region", IN_OP, ARGS, ORD_RESULT("output", &region),
       ORD_OPTION("numberOfBlocks", &block_count),
       ORD_OPTION("constrainedArguments", &ord_is_unit)),
    OP("is", IN_ANY, ORD_ATTRIBUTE("expected", NULL), OUTPUT),
    OP("any", IN_ANY, OUTPUT),
    OP("any_of", IN_ANY, ARGS, OUTPUT),
    OP("all_of", IN_ANY, ARGS, OUTPUT),
    OP("base", IN_ANY, OUTPUT, ORD_OPTION("base_name", &ord_is_string),
       ORD_OPTION("base_ref", &ord_is_symbol)),
    OP("parametric", IN_ANY, ORD_ATTRIBUTE("base_type", &ord_is_symbol), ARGS, OUTPUT),
    OP("c_pred", IN_ANY, ORD_ATTRIBUTE("pred", &ord_is_string), OUTPUT),
};

const ord_dialect_def ord_dialect_irdl = {.name = "irdl", ORD_OPS(ops)};

bool ord_irdl_takes_name(ord_span name)
{
    for (size_t i = 0; i < name.length; i++) {
        char c = name.text[i];
        if (!(c >= 'a' && c <= 'z') && !(c >= '0' && c <= '9') &&
            !(c == '_' && i && name.text[i - 1] != '_'))
            return false;
    }
    return name.length;
}

/* By address: the latest option that has come to an op or a base. Options count from 1. */
static size_t *last_option(ord_irdl_choices *choices, const void *thing)
{
    void **place = ord_map_at(&choices->seen, ORD_ADDRESS_KEY(thing));
    return *place ? *place : (*place = ORD_NEW(choices->seen.arena, size_t, 1));
}

static ord_irdl_choice judge_option(ord_irdl_choices *c, const ord_op *op, size_t first_option)
{
    size_t option = ++c->num_options;
    for (c->work.count = 0; op; op = c->work.count ? c->work.items[--c->work.count] : NULL) {
        bool is_parametric = ord_op_is(op, "irdl.parametric");
        size_t *last =
            last_option(c, is_parametric ? (const void *)ord_op_peek_attr(op, "base_type") : op);
        if (*last == option)
            continue;
        if (is_parametric && *last >= first_option)
            return ORD_CHOICE_REPEATS_BASE;
        if (ord_op_is(op, "irdl.any"))
            return ORD_CHOICE_HAS_ANY;
        *last = option;
        size_t followed =
            ord_op_is(op, "irdl.any_of") ? op->num_operands : ord_op_is(op, "irdl.all_of");
        for (size_t i = 0; i < ORD_MIN(followed, op->num_operands); i++)
            ORD_PUSH(c->seen.arena, c->work, op->operands[i]->op);
    }
    return ORD_CHOICE_IS_SOUND;
}

ord_irdl_choice ord_irdl_judge_choice(ord_irdl_choices *choices, ord_value *const *options,
                                      size_t count)
{
    ord_irdl_choice choice = ORD_CHOICE_IS_SOUND;
    for (size_t i = 0, first_option = choices->num_options + 1; i < count && !choice; i++)
        choice = judge_option(choices, options[i]->op, first_option);
    return choice;
}
