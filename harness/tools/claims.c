/* Which of a mutant's claims bind a real verifier, and whether it meets them. MLIR has no codes,
 * and stops at its first error, so all that it owes a broken module is a refusal. */
#include "core/claim.h"
#include "input/dialect_files.h"
#include "input/messages.h"
#include "ods/ods.h"
#include "report/codes.h"
#include "system/fatal.h"
#include "system/patterns.h"
#include "targets/dialects.h"
#include "tools/drivers.h"
#include "tools/judge.h"

/* The built-in dialects follow this version of MLIR. In another an op may have other fields. */
enum { MODEL_MAJOR = 22 };

/* The rules of the IR itself, and the edits that bring in no op. */
static const char lasting_codes[] =
    "undefined-value redefined-value value-type undefined-block redefined-block "
    "missing-terminator terminator-not-last branch-to-entry not-isolated not-dominated "
    "duplicate-symbol operand-count result-count region-count successor-count call-mismatch "
    "return-mismatch branch-mismatch";
static const char lasting_edits[] = "rename-values rename-symbol reorder-ops clone-function";

/* A registered dialect refuses an op that it does not have. */
ord_subject ord_tool_lacked_dialects(ord_tool *tool, ord_arena *arena, ord_limits limits,
                                     ord_subject dialects)
{
    ord_query *queries = ORD_NEW(arena, ord_query, dialects.count);
    for (size_t i = 0; i < dialects.count; i++)
        queries[i].text = ord_span_of(
            ord_format(arena, "\"%s.ordeal_probe\"() : () -> ()\n", dialects.dialects[i]));
    ord_tool_ask(tool, &(ord_manner){limits, .spares_symbols = true}, arena, queries,
                 dialects.count);
    ORD_VEC(const char *) lacked = {0};
    for (size_t i = 0; i < dialects.count; i++)
        if (queries[i].reply == ORD_ACCEPTED ||
            ord_span_find(queries[i].error, "unregistered dialect"))
            ORD_PUSH(arena, lacked, dialects.dialects[i]);
    return (ord_subject){lacked.items, lacked.count};
}

/* Some dialects allow ops that they do not have, but none of their own takes such properties. */
static ord_subject without_lenient(ord_tool *tool, ord_arena *arena, ord_limits limits,
                                   const ord_context *context, ord_subject dialects)
{
    ord_query *queries = ORD_NEW(arena, ord_query, dialects.count);
    size_t count = 0;
    for (size_t i = 0; i < dialects.count && !tool->facts.lacks_properties; i++) {
        ord_op_infos ops = ord_context_imported(context, ord_span_of(dialects.dialects[i]));
        if (ops.count)
            queries[count++].text = ord_span_of(
                ord_format(arena, "\"%s\"() <0> : () -> ()\n", ops.items[0]->def->name));
    }
    if (!count)
        return dialects;
    ord_tool_ask(tool, &(ord_manner){limits, .spares_symbols = true}, arena, queries, count);
    ORD_VEC(const char *) lacked = {0};
    for (size_t i = 0; i < dialects.count; i++) {
        bool is_asked = ord_context_imported(context, ord_span_of(dialects.dialects[i])).count;
        const ord_query *query = is_asked ? queries++ : NULL;
        if (!query || query->reply != ORD_REJECTED || ord_span_find(query->error, "unregistered"))
            ORD_PUSH(arena, lacked, dialects.dialects[i]);
    }
    return (ord_subject){lacked.items, lacked.count};
}

/* Those of which no op is built in. */
static ord_subject imported_dialects(ord_arena *arena, const ord_context *context)
{
    ord_subject all = ord_dialects_of(arena, context, 1U << ORD_FROM_SCHEMA);
    ORD_VEC(const char *) names = {0};
    for (size_t i = 0; i < all.count; i++)
        if (!ord_context_dialect(context, ord_span_of(all.dialects[i])))
            ORD_PUSH(arena, names, all.dialects[i]);
    return (ord_subject){names.items, names.count};
}

/* In another version an op may have other fields, or be unknown to a dialect that allows that. */
static ord_subject skewed_dialects(const ord_tool *tool, ord_arena *arena)
{
    ord_subject installed = ord_installed_dialects(), imported = tool->facts.imported;
    const char *path =
        tool->command && tool->facts.major && installed.count ? ord_find_tblgen(arena) : NULL;
    ord_tool tblgen = {0};
    if (path)
        ord_read_version(&tblgen, arena, ord_shell_quote(arena, path));
    if (!tblgen.facts.major || tblgen.facts.major == tool->facts.major)
        return (ord_subject){0};
    ORD_VEC(const char *) names = {0};
    for (size_t i = 0; i < imported.count; i++)
        if (ord_subject_has(installed, imported.dialects[i]))
            ORD_PUSH(arena, names, imported.dialects[i]);
    ord_complain("`%s` is of LLVM %d and the installed definitions of %d, so it is not held to "
                 "them; give its own .td files with --dialect",
                 tool->name, tool->facts.major, tblgen.facts.major);
    return (ord_subject){names.items, names.count};
}

/* A user's definition says all that the tool checks only if the tool loads IRDL itself. */
void ord_compare_dialects(ord_tool *tool, ord_arena *arena, ord_limits limits)
{
    ord_context *context = ord_harness_context(ORD_SHUNS_USERS);
    unsigned open_ended = 1U << ORD_FROM_STOCK;
    if (!tool->command || !strstr(tool->command, "-irdl-file"))
        open_ended |= 1U << ORD_FROM_USER;
    tool->facts.stricter = ord_dialects_of(arena, context, open_ended);
    tool->facts.imported = imported_dialects(arena, context);
    tool->facts.skewed = skewed_dialects(tool, arena);
    if (tool->facts.verifies)
        tool->facts.lacked = without_lenient(
            tool, arena, limits, context,
            ord_tool_lacked_dialects(tool, arena, limits, ord_dialects_of(arena, context, ~0U)));
    ord_context_destroy(context);
}

static bool has_any_of(ord_span text, ord_subject subject)
{
    for (size_t i = 0; i < subject.count; i++)
        if (ord_text_has_dialect(text, subject.dialects[i]))
            return true;
    return false;
}

static bool is_at_imported_op(const ord_tool *tool, ord_span text, ord_claimed fault)
{
    if (!tool->facts.imported.count)
        return false;
    ord_span line = ord_span_line_at(text, fault.line);
    const char *quote = memchr(line.text, '"', line.length);
    ord_span dialect = quote ? ord_dialect_part(ord_span_from(line, quote + 1)) : line;
    for (size_t i = 0; quote && i < tool->facts.imported.count; i++)
        if (ord_span_is(dialect, tool->facts.imported.dialects[i]))
            return true;
    return false;
}

/* A user's schema is taken to be of the tool's own version. */
static bool binds(const ord_tool *tool, ord_span text, ord_claimed fault)
{
    const char *code = fault.code;
    /* MLIR leaves that to its interpreter. */
    return strcmp(code, ORD_E_HANDLE_CONSUMED) != 0 &&
           (tool->facts.major == MODEL_MAJOR || ord_name_matches(code, lasting_codes) ||
            is_at_imported_op(tool, text, fault));
}

static const char *first_binding_code(const ord_tool *tool, ord_span text, const ord_claim *claim)
{
    for (size_t i = 0; i < claim->faults.count; i++)
        if (binds(tool, text, claim->faults.items[i]))
            return claim->faults.items[i].code;
    return NULL;
}

void ord_tool_judge_claim(const ord_tool *tool, ord_arena *arena, const ord_query *query,
                          ord_verdict *verdict, ord_tally *tally)
{
    ord_claim claim = ord_claim_read(arena, (ord_source){query->text.text, query->text.length, 1});
    if (claim.kind == ORD_CLAIM_UNKNOWN || !tool->facts.verifies ||
        has_any_of(query->text, tool->facts.lacked) || has_any_of(query->text, tool->facts.skewed))
        return;
    const char *code = first_binding_code(tool, query->text, &claim);
    if (code && query->reply == ORD_ACCEPTED)
        ord_find(verdict, ORD_MISSED, code, "%s injected %s, and the target accepted the module",
                 claim.mutator, code);
    tally->claimed_broken += code && query->reply == ORD_REJECTED;

    /* A pass may refuse what is valid. */
    if (claim.kind != ORD_CLAIM_VALID || tool->facts.has_passes ||
        has_any_of(query->text, tool->facts.stricter) ||
        (tool->facts.major != MODEL_MAJOR && !ord_name_matches(claim.mutator, lasting_edits)))
        return;
    if (query->reply == ORD_REJECTED)
        ord_find(verdict, ORD_FALSE_ALARM, ord_message_gist(arena, query->error).text,
                 "%s left nothing wrong, and the target reported: %s", claim.mutator,
                 ord_excerpt(arena, query->error));
    tally->claimed_valid += query->reply == ORD_ACCEPTED;
}
