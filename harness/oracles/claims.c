/* The missed and false-alarm oracles: a report against what its mutant claims. */
#include "ir/walk.h"
#include "oracles/oracles.h"
#include "report/codes.h"
#include "system/fatal.h"

const char *ord_diagnostic_signature(ord_arena *scratch, const ord_diagnostic *diagnostic)
{
    const char *message = diagnostic->message;
    const char *end = message[0] == '\'' ? strchr(message + 1, '\'') : NULL;
    return end ? ord_format(scratch, "%s at %.*s", diagnostic->code, (int)(end + 1 - message),
                            message)
               : diagnostic->code;
}

static bool meets(const ord_diagnostic *diagnostic, ord_claimed fault)
{
    return strcmp(diagnostic->code, fault.code) == 0 &&
           (!fault.line || fault.line == diagnostic->at.line);
}

/* Faults with no line may share a code, and then each needs a diagnostic of its own. */
static bool is_reported(const ord_report *report, ord_claimed fault, bool *is_claimed)
{
    bool found = false;
    for (size_t i = 0; i < ord_report_num_diagnostics(report) && (fault.line || !found); i++)
        if (meets(ord_report_diagnostic(report, i), fault) && (fault.line || !is_claimed[i]))
            found = is_claimed[i] = true;
    return found;
}

bool ord_judge_claim(ord_arena *scratch, const ord_claim *claim, const ord_report *report,
                     ord_verdict *verdict)
{
    size_t count = ord_report_num_diagnostics(report);
    bool *is_claimed = ORD_NEW(scratch, bool, count);
    for (size_t i = 0; i < claim->faults.count; i++) {
        ord_claimed fault = claim->faults.items[i];
        if (is_reported(report, fault, is_claimed))
            continue;
        /* Many mutators and many ops can show one gap, so neither is part of its signature. */
        return ord_find(verdict, ORD_MISSED, fault.code, "%s injected %s%s, and the verifier %s",
                        claim->mutator, fault.code,
                        fault.line ? ord_format(scratch, " on line %u", (unsigned)fault.line) : "",
                        count ? ord_format(scratch, "reported only other faults, first: %s",
                                           ord_report_diagnostic(report, 0)->message)
                              : "accepted the module");
    }
    for (size_t i = 0; i < count && (claim->kind == ORD_CLAIM_VALID || claim->is_exact); i++) {
        const ord_diagnostic *diagnostic = ord_report_diagnostic(report, i);
        if (!is_claimed[i])
            return ord_find(verdict, ORD_FALSE_ALARM, ord_diagnostic_signature(scratch, diagnostic),
                            "%s left nothing wrong on line %u, and the verifier reported: %s",
                            claim->mutator, (unsigned)diagnostic->at.line, diagnostic->message);
    }
    return true;
}

bool ord_judge_strict(const ord_module *module, ord_verdict *verdict)
{
    size_t due = 0, reported = 0;
    ORD_EACH_NESTED (op, module->root)
        due += !op->info;
    /* A schema may name an op that it does not define. */
    if (!due || module->context->imported)
        return true;
    ord_report *report = ord_fatal_report();
    bool has_run = ord_module_verify(module, ORD_VERIFY_STRICT, report) != ORD_NO_MEMORY;
    for (size_t i = 0; i < ord_report_num_diagnostics(report); i++)
        reported += strcmp(ord_report_diagnostic(report, i)->code, ORD_E_UNKNOWN_OP) == 0;
    ord_report_destroy(report);
    return !has_run || reported == due ||
           ord_find(verdict, ORD_MISSED, ORD_E_UNKNOWN_OP,
                    "%zu ops have no definition, and --strict refused %zu", due, reported);
}
