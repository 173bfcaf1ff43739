/* How far a module has got with one of its ops, by the diagnostic that stopped it. */
#include "input/messages.h"
#include "reach/reach.h"
#include "system/patterns.h"

/* From the code that mlir-tblgen writes, from the core traits, and from the verifier itself. */
static const char generated_gists[] =
    "*op_requires_attribute* "
    "*failed_to_satisfy_constraint* *op_expected_operands* *op_expected_or_more* "
    "*op_expected_results* *op_expected_regions* *op_requires_zero* *op_requires_one* "
    "*op_requires_a_single* *op_requires_successor* *op_requires_at_least_successor* "
    "*failed_to_verify_constraint* *op_failed_to_verify_that* *op_operand_count_* "
    "*op_result_count_* *attribute_for_specifying* *op_operand_group* *op_result_group* "
    "*op_requires_dense_array* *attribute_cannot_have_negative* *op_requires_the_same_* "
    "*op_requires_all_operands_to_have* *op_requires_a_bool_result* *op_requires_a_floating* "
    "*op_requires_a_float_type *op_requires_an_integer_or_index_type "
    "*op_if_a_result_is_non_scalar* *op_if_an_operand_is_non_scalar* "
    "*op_all_non_scalar_operands* *op_expects_parent* *op_expects_region* "
    "*op_expects_a_non_empty_block *op_region_should_have_no_arg* *does_not_dominate* "
    "*must_be_the_last_operation* block_with_no* empty_block* unregistered_operation* "
    "*using_value_defined_outside* redefinition_of* *successors_must_terminate* "
    "*op_requires_string_attribute* *op_requires_visibility* *op_visibility_expected* "
    "*op_symbol_s_parent_must* *Operations_with_a_must_have_exactly* "
    "*entry_block_of_region_may_not* *reference_to_block_defined*";

bool ord_is_generated_check(ord_arena *scratch, ord_span message)
{
    ord_span gist = ord_message_gist(scratch, message);
    char *joined = ord_arena_text(scratch, gist.text, gist.length);
    for (char *space = joined; (space = strchr(space, ' '));)
        *space = '_';
    return ord_name_matches(joined, generated_gists) ||
           (ord_span_find(message, ", but got ") && ord_span_find(message, " #") &&
            ord_name_matches(joined, "*op_operand_must_be* *op_result_must_be*"));
}

/* What stands between the first two of that mark. */
static ord_span quotation(ord_span text, const char *mark)
{
    const char *open = ord_span_find(text, mark);
    ord_span rest = open ? ord_span_from(text, open + 1) : ord_span_of("");
    const char *close = ord_span_find(rest, mark);
    return close ? ord_span_before(rest, close) : ord_span_of("");
}

ord_span ord_blamed_op(const ord_query *query)
{
    ord_span named = quotation(query->error, "'");
    if (ord_span_starts(query->error, "'") &&
        ord_span_starts(ord_span_from(query->error, named.text + named.length), "' op "))
        return named;
    return quotation(ord_span_line_at(query->text, query->error_line), "\"");
}

ord_depth ord_depth_of(ord_arena *scratch, const ord_query *query, const char *op)
{
    if (query->reply == ORD_ACCEPTED)
        return ord_span_find(query->text, ORD_JOIN(scratch, "\"", op, "\"("))
                   ? ORD_NOT_STOPPED
                   : ORD_STOPPED_ELSEWHERE;
    /* A stack does not say which op of the module was under way. */
    if (query->reply != ORD_REJECTED)
        return ORD_STOPPED_ELSEWHERE;
    if (query->is_syntax_error)
        return ORD_UNPARSED;
    if (!ord_span_is(ord_blamed_op(query), op))
        return ORD_STOPPED_ELSEWHERE;
    return ord_is_generated_check(scratch, query->error) ? ORD_STOPPED_EARLY : ORD_STOPPED_LATE;
}
