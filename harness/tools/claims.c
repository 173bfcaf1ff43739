/* Which of a mutant's claims bind a real verifier, and whether it meets them. MLIR has no codes,
 * and stops at its first error, so all that it owes a broken module is a refusal. */
#include "core/claim.h"
#include "dialects/dialects.h"
#include "input/messages.h"
#include "system/patterns.h"
#include "targets/dialects.h"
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

static bool has_dialects_of(const ord_tool *tool, ord_span text)
{
    for (size_t i = 0; ord_builtin_dialects[i]; i++)
        if ((tool->facts.lacked_dialects >> i & 1) &&
            ord_text_has_dialect(text, ord_builtin_dialects[i]->name))
            return false;
    return true;
}

static const char *first_binding_code(const ord_tool *tool, const ord_claim *claim)
{
    for (size_t i = 0; i < claim->faults.count; i++)
        if (tool->facts.major == MODEL_MAJOR ||
            ord_name_matches(claim->faults.items[i].code, lasting_codes))
            return claim->faults.items[i].code;
    return NULL;
}

void ord_tool_judge_claim(const ord_tool *tool, ord_arena *arena, const ord_query *query,
                          ord_verdict *verdict, ord_tally *tally)
{
    ord_claim claim = ord_claim_read(arena, (ord_source){query->text.text, query->text.length, 1});
    if (claim.kind == ORD_CLAIM_UNKNOWN || !tool->facts.verifies ||
        !has_dialects_of(tool, query->text))
        return;
    const char *code = first_binding_code(tool, &claim);
    if (code && query->reply == ORD_ACCEPTED)
        ord_find(verdict, ORD_MISSED, code, "%s injected %s, and the target accepted the module",
                 claim.mutator, code);
    tally->claimed_broken += code && query->reply == ORD_REJECTED;

    /* A pass may refuse what is valid. */
    if (claim.kind != ORD_CLAIM_VALID || tool->facts.has_passes ||
        (tool->facts.major != MODEL_MAJOR && !ord_name_matches(claim.mutator, lasting_edits)))
        return;
    if (query->reply == ORD_REJECTED)
        ord_find(verdict, ORD_FALSE_ALARM, ord_message_gist(arena, query->error).text,
                 "%s left nothing wrong, and the target reported: %s", claim.mutator,
                 ord_excerpt(arena, query->error));
    tally->claimed_valid += query->reply == ORD_ACCEPTED;
}
