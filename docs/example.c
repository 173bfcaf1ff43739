/* Registers an op with a trait and a verifier, and checks a module that uses it. */
#include <ordeal/define.h>

#include <stdio.h>
#include <string.h>

/* The fields vouch for `divisor`, and for its being an integer. */
static void verify_divide(ord_check *check, const ord_op *op)
{
    const ord_term *divisor = ord_op_attr(op, "divisor");
    if (ord_attr_int(divisor) == 0)
        ord_check_fail(check, op, "toy-divisor", "divisor", "one that is not zero",
                       ord_check_show(check, divisor));
}

/* A trait serves any op, so it looks at the counts before it assumes a value. */
static void verify_keeps_type(ord_check *check, const ord_op *op)
{
    if (!ord_op_num_operands(op) || !ord_op_num_results(op))
        return;
    const ord_term *in = ord_value_type(ord_op_operand(op, 0));
    const ord_term *out = ord_value_type(ord_op_result(op, 0));
    if (!ord_term_equal(in, out))
        ord_check_fail(check, op, "type-mismatch", "result", ord_check_show(check, in),
                       ord_check_show(check, out));
}

static const ord_trait keeps_type = {.name = "keeps-type",
                                     .checks = {{ORD_BEFORE_NESTED, verify_keeps_type}}};

static const ord_constraint integer = {.summary = "an integer",
                                       .kinds = ORD_KIND(ORD_ATTR_INTEGER)};

static const ord_op_def divide = {.name = "toy.divide",
                                  .fields =
                                      ORD_FIELDS(ORD_OPERAND("value", &ord_is_signless_integer),
                                                 ORD_ATTRIBUTE("divisor", &integer),
                                                 ORD_RESULT("quotient", &ord_is_signless_integer)),
                                  .traits = ORD_TRAITS(&keeps_type),
                                  .checks = {{ORD_BEFORE_NESTED, verify_divide}}};

static const char text[] = "%n = \"arith.constant\"() <{value = 6 : i32}> : () -> i32\n"
                           "%a = \"toy.divide\"(%n) <{divisor = 2}> : (i32) -> i32\n"
                           "%b = \"toy.divide\"(%n) <{divisor = 0}> : (i32) -> i32\n"
                           "%c = \"toy.divide\"(%n) <{divisor = 0}> : (i32) -> i64\n";

static void show(const ord_report *report)
{
    const ord_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = ord_report_diagnostic(report, i)); i++)
        printf("line %u: %s [%s]\n", (unsigned)diagnostic->at.line, diagnostic->message,
               diagnostic->code);
    const ord_skip *skip;
    for (size_t i = 0; (skip = ord_report_skip(report, i)); i++)
        printf("line %u: skipped '%s' because of '%s'\n", (unsigned)skip->at.line, skip->check,
               skip->cause_check);
}

int main(void)
{
    ord_context *context = ord_context_create();
    ord_report *report = ord_report_create();
    ord_module *module = NULL;

    ord_status status = ORD_NO_MEMORY;
    if (context && report)
        status = ord_context_register(context, &divide, report);
    if (status == ORD_OK)
        status = ord_module_parse(context, (ord_source){text, strlen(text), 1}, report, &module);
    if (status == ORD_OK)
        status = ord_module_verify(module, ORD_VERIFY_STRICT, report);
    if (report)
        show(report);

    ord_module_destroy(module);
    ord_report_destroy(report);
    ord_context_destroy(context);
    return status != ORD_OK;
}
