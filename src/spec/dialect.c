/* The definitions of the spec dialect's ops. */
#include "dialects/dialects.h"
#include "spec/checks.h"

static const ord_constraint count = {.summary = "an i64 from 0 up",
                                     .kinds = ORD_KIND(ORD_ATTR_INTEGER),
                                     .inner = &ord_is_i64,
                                     .test = ord_test_value,
                                     .data = ORD_BETWEEN(0, INT64_MAX)};
static const ord_constraint byte_or_end = {.summary = "an i32 from -1 to 255",
                                           .kinds = ORD_KIND(ORD_ATTR_INTEGER),
                                           .inner = &ord_is_i32,
                                           .test = ord_test_value,
                                           .data = ORD_BETWEEN(-1, 255)};
static const ord_constraint number = {.summary = "a number",
                                      .kinds = ORD_KIND(ORD_TYPE_INTEGER) |
                                               ORD_KIND(ORD_TYPE_INDEX) | ORD_KIND(ORD_TYPE_FLOAT)};
static const ord_constraint function = {.summary = "a function",
                                        .kinds = ORD_KIND(ORD_TYPE_FUNCTION)};
static const ord_constraint memory = {
    .summary = "a ranked memref of numbers", .kinds = ORD_KIND(ORD_TYPE_MEMREF), .inner = &number};
static const ord_constraint globals = {.summary = "an array of flat symbols",
                                       .kinds = ORD_KIND(ORD_ATTR_ARRAY),
                                       .inner = &ord_is_flat_symbol};

/* Of a check, whose subject is its first operand if it has one. */
static ord_values failure_operands(const ord_op *op, size_t successor, size_t *cursor)
{
    (void)cursor;
    return successor + 1 == ord_op_num_successors(op) ? ord_op_values(op, "live") : (ord_values){0};
}

/* A claim has just one of these. */
#define OF_MEMORY ORD_OPTION("value", NULL), ORD_OPTION("function", &ord_is_flat_symbol)
#define OF_VALUE OF_MEMORY, ORD_OPTION("global", &ord_is_flat_symbol)
#define PLACE ORD_OPERAND("subject", &memory), ORD_ATTRIBUTE("offset", &count)

#define FAILURE                                                                                    \
    ORD_OPERANDS("live", NULL), ORD_ATTRIBUTE("point", &count), ORD_SUCCESSOR("failure", ORD_SINGLE)
#define EDGES ORD_SUCCESSOR("success", ORD_SINGLE), FAILURE, ORD_ATTRIBUTE("id", &count)
#define IN_BODY ORD_TRAIT_PARENT(ORD_SPEC_BODY)

#define USES_FUNCTION(attribute, verify) ORD_TRAIT_SYMBOL_USE(attribute, "func.func", verify)
#define USES_GLOBAL(attribute, verify) ORD_TRAIT_SYMBOL_USE(attribute, "memref.global", verify)

#define RULE(rule_name, function, needs)                                                           \
    {                                                                                              \
        .name = (rule_name), .checks = {{ORD_BEFORE_NESTED, function}},                            \
        .dependent_traits = (needs)                                                                \
    }

static const ord_trait value_claim = RULE("claim", ord_spec_verify_value, ORD_NO_TRAITS);
static const ord_trait memory_claim = RULE("claim", ord_spec_verify_memory, ORD_NO_TRAITS);
static const ord_trait pair = RULE("pair", ord_spec_verify_pair_check, ORD_TRAITS(&value_claim));
static const ord_trait polarity = RULE("polarity", ord_spec_verify_polarity, ORD_NO_TRAITS);
/* Swapped edges pass the wrong values too, which is an echo. */
static const ord_trait branch = {.name = "branch",
                                 .checks = {{ORD_BEFORE_NESTED, ord_verify_branch}},
                                 .dependent_traits = ORD_TRAITS(&polarity),
                                 .data = &(const ord_branch_flow){failure_operands}};

#define CLAIMS_VALUE                                                                               \
    &value_claim, USES_FUNCTION("function", ord_spec_verify_function),                             \
        USES_GLOBAL("global", ord_spec_verify_global)
#define CLAIMS_MEMORY &memory_claim, USES_FUNCTION("function", NULL)
#define AS_CHECK IN_BODY, &polarity, &branch, &ord_trait_terminator

#define INVARIANT(rule_name, function, needs)                                                      \
    {                                                                                              \
        .name = (rule_name), .whole_graph = (function), .dependent_traits = (needs)                \
    }

static const ord_trait partition = INVARIANT("partition", ord_spec_verify_partition, ORD_NO_TRAITS);
static const ord_trait failures =
    INVARIANT("failures", ord_spec_verify_failures, ORD_TRAITS(&partition));
static const ord_trait sides = INVARIANT("sides", ord_spec_verify_sides, ORD_TRAITS(&failures));
static const ord_trait points = INVARIANT("points", ord_spec_verify_points, ORD_TRAITS(&failures));
static const ord_trait guards = INVARIANT("guards", ord_spec_verify_guards, ORD_TRAITS(&sides));
static const ord_trait subjects =
    INVARIANT("subjects", ord_spec_verify_subjects, ORD_TRAITS(&partition));
static const ord_trait copy = INVARIANT("copy", ord_spec_verify_copy, ORD_TRAITS(&guards));
static const ord_trait assumed =
    INVARIANT("assumed", ord_spec_verify_assumed, ORD_TRAITS(&subjects, &copy));
static const ord_trait flags =
    INVARIANT("flags", ord_spec_verify_flags, ORD_TRAITS(&sides, &subjects));

static const ord_op_def ops[] = {
    {.name = ORD_SPEC_ASSUME_VALUE,
     .fields = ORD_FIELDS(ORD_OPERAND("subject", NULL), OF_VALUE),
     .traits = ORD_TRAITS(CLAIMS_VALUE)},
    {.name = ORD_SPEC_ASSUME_MEMORY,
     .fields = ORD_FIELDS(PLACE, OF_MEMORY),
     .traits = ORD_TRAITS(CLAIMS_MEMORY)},
    {.name = ORD_SPEC_ASSUME_UNMODIFIED,
     .fields = ORD_FIELDS(ORD_ATTRIBUTE("global", &ord_is_flat_symbol)),
     .traits = ORD_TRAITS(USES_GLOBAL("global", ord_spec_verify_unmodified))},
    {.name = ORD_SPEC_ASSUME_STREAM,
     .fields = ORD_FIELDS(PLACE, ORD_ATTRIBUTE("contents", &ord_is_string)),
     .checks = ORD_VERIFIER(ord_spec_verify_stream)},
    {.name = ORD_SPEC_ASSUME_PAIR,
     .fields =
         ORD_FIELDS(ORD_OPERANDS("arguments", NULL), ORD_ATTRIBUTE("assume", &ord_is_flat_symbol),
                    ORD_ATTRIBUTE("verify", &ord_is_flat_symbol)),
     .traits = ORD_TRAITS(USES_FUNCTION("assume", ord_spec_verify_assume),
                          USES_FUNCTION("verify", ord_spec_verify_verify))},

    {.name = ORD_SPEC_ADDRESS,
     .fields = ORD_FIELDS(ORD_ATTRIBUTE("function", &ord_is_flat_symbol),
                          ORD_RESULT("address", &ord_is_i64)),
     .traits = ORD_TRAITS(USES_FUNCTION("function", NULL))},
    {.name = ORD_SPEC_FUNCTION,
     .fields = ORD_FIELDS(ORD_OPERAND("address", &ord_is_i64), ORD_RESULT("result", &function))},
    {.name = ORD_SPEC_READ,
     .fields = ORD_FIELDS(ORD_OPERAND("descriptor", &ord_is_i32), ORD_RESULT("byte", &ord_is_i32))},
    {.name = ORD_SPEC_WRITE, .fields = ORD_FIELDS(ORD_OPERAND("value", &number))},
    {.name = ORD_SPEC_YIELD,
     .fields = ORD_FIELDS(ORD_OPTION("domain", &globals)),
     .traits = ORD_TRAITS(USES_GLOBAL("domain", NULL))},

    {.name = ORD_SPEC_BODY,
     .fields = ORD_FIELDS(ORD_OPERANDS("arguments", NULL), ORD_RESULTS("results", NULL),
                          ORD_REGION("body", ORD_ANY_BLOCKS), ORD_OPTION("flagged", &ord_is_unit)),
     .traits = ORD_TRAITS(ORD_TRAIT_PARENT("func.func"), &ord_trait_isolated, &partition, &failures,
                          &sides, &points, &guards, &subjects, &copy, &assumed, &flags),
     .checks = ORD_VERIFIER(ord_spec_verify_body)},
    {.name = ORD_SPEC_RETURN,
     .fields = ORD_FIELDS(ORD_OPERANDS("operands", NULL)),
     .traits = ORD_TRAITS(IN_BODY, &ord_trait_terminator),
     .checks = ORD_VERIFIER(ord_spec_verify_return)},
    {.name = ORD_SPEC_CHECK_VALUE,
     .fields = ORD_FIELDS(ORD_OPERAND("subject", NULL), EDGES, OF_VALUE,
                          ORD_OPTION("assume", &ord_is_flat_symbol)),
     .traits = ORD_TRAITS(AS_CHECK, CLAIMS_VALUE, &pair,
                          USES_FUNCTION("assume", ord_spec_verify_uncalled))},
    {.name = ORD_SPEC_CHECK_MEMORY,
     .fields = ORD_FIELDS(PLACE, EDGES, OF_MEMORY),
     .traits = ORD_TRAITS(AS_CHECK, CLAIMS_MEMORY)},
    {.name = ORD_SPEC_CHECK_STREAM,
     .fields = ORD_FIELDS(ORD_OPERAND("subject", &ord_is_i32), EDGES,
                          ORD_ATTRIBUTE("value", &byte_or_end)),
     .traits = ORD_TRAITS(AS_CHECK)},
    {.name = ORD_SPEC_CHECKPOINT, .fields = ORD_FIELDS(EDGES), .traits = ORD_TRAITS(AS_CHECK)},
    {.name = ORD_SPEC_FAIL,
     .fields = ORD_FIELDS(FAILURE),
     .traits = ORD_TRAITS(IN_BODY, ORD_TRAIT_BRANCH(failure_operands), &ord_trait_terminator)},
    {.name = ORD_SPEC_RESUME,
     .fields = ORD_FIELDS(ORD_ATTRIBUTE("point", &count)),
     .traits = ORD_TRAITS(IN_BODY),
     .checks = ORD_VERIFIER(ord_spec_verify_resume)},
    {.name = ORD_SPEC_ASSUMED,
     .fields = ORD_FIELDS(ORD_ATTRIBUTE("check", &count), ORD_RESULT("result", NULL), OF_VALUE),
     .traits = ORD_TRAITS(IN_BODY, CLAIMS_VALUE)},
    {.name = ORD_SPEC_CALL,
     .fields =
         ORD_FIELDS(ORD_ATTRIBUTE("callee", &ord_is_flat_symbol), ORD_OPERANDS("operands", NULL),
                    ORD_RESULTS("results", NULL), ORD_RESULT("flag", &ord_is_i1)),
     .traits = ORD_TRAITS(IN_BODY, USES_FUNCTION("callee", ord_func_verify_call))},
};

const ord_dialect_def ord_dialect_spec = {.name = ORD_SPEC, ORD_OPS(ops)};
