/* Comparing what the verifier says with what a reference says. */
#include "proof/outcome.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void give_up(const char *wanted)
{
    fprintf(stderr, "proof: wanted %s\n", wanted);
    exit(2);
}

void outcome_clear(outcome *o)
{
    o->is_accepted = false;
    memset(o->counts, 0, sizeof o->counts);
}

void outcome_add(outcome *o, list_kind list, remark added)
{
    require(o->counts[list] < MOST_REMARKS, "a shorter report");
    o->lists[list][o->counts[list]++] = added;
}

void outcome_read(outcome *o, ord_status status, const ord_report *report)
{
    require(status == ORD_OK || status == ORD_INVALID, "a verdict");
    o->is_accepted = status == ORD_OK;
    const ord_diagnostic *d;
    for (size_t i = 0; (d = ord_report_diagnostic(report, i)); i++) {
        bool is_of_use = !strcmp(d->code, "not-dominated") || !strcmp(d->code, "not-isolated");
        int definition = is_of_use && d->notes ? (int)d->notes->at.line : 0;
        outcome_add(o, DIAGNOSTICS, (remark){d->code, (int)d->at.line, NULL, definition});
    }
    const ord_skip *s;
    for (size_t i = 0; (s = ord_report_skip(report, i)); i++)
        outcome_add(o, SKIPS,
                    (remark){s->check, (int)s->at.line, s->cause_check, (int)s->cause_at.line});
}

static bool is_same_remark(const remark *a, const remark *b)
{
    return a->line == b->line && a->cause_line == b->cause_line && !strcmp(a->name, b->name) &&
           !strcmp(a->cause ? a->cause : "", b->cause ? b->cause : "");
}

static bool is_same(const outcome *a, const outcome *b)
{
    if (a->is_accepted != b->is_accepted || memcmp(a->counts, b->counts, sizeof a->counts) != 0)
        return false;
    for (int list = 0; list < NUM_LISTS; list++)
        for (int i = 0; i < a->counts[list]; i++)
            if (!is_same_remark(&a->lists[list][i], &b->lists[list][i]))
                return false;
    return true;
}

static void print(const char *who, const outcome *o)
{
    static const char *const words[] = {"error", "skipped", "ran"};
    printf("The %s %s:\n", who, o->is_accepted ? "accepts" : "refuses");
    for (int list = 0; list < NUM_LISTS; list++)
        for (const remark *e = o->lists[list]; e < o->lists[list] + o->counts[list]; e++) {
            printf("  %d: %s %s", e->line, words[list], e->name);
            if (e->cause_line)
                printf(", because of %s on line %d", e->cause ? e->cause : "the value",
                       e->cause_line);
            putchar('\n');
        }
}

bool outcomes_agree(tally *t, const outcome *wanted, const outcome *actual)
{
    if (is_same(wanted, actual)) {
        t->valid += actual->is_accepted;
        t->diagnostics += (uint64_t)actual->counts[DIAGNOSTICS];
        t->skips += (uint64_t)actual->counts[SKIPS];
        return true;
    }
    if (!t->is_quiet) {
        print("reference", wanted);
        print("verifier", actual);
    }
    return false;
}
