/* From a failure to a saved finding: confirm it alone, reduce it, and write its folder. */
#include "campaign/campaign.h"
#include "output/json.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

enum { REDUCTION_SECONDS = 10, MOST_UNCONFIRMED = 100 };

static bool is_met(const ord_campaign *c, const ord_verdict *verdict)
{
    for (size_t i = 0; i < c->findings.count; i++)
        if (ord_verdict_id(&c->findings.items[i].verdict) == ord_verdict_id(verdict))
            return true;
    return false;
}

/* A cut would make a claim false, and each try at a hang costs the whole timeout. The cuts are
 * made in this process, so it must not be the parser or the printer that fails. */
static bool can_reduce(const ord_trial *trial)
{
    ord_finding_kind kind = trial->result.verdict.kind;
    return kind == ORD_ORDER || kind == ORD_NONDETERMINISM || kind == ORD_ROUND_TRIP ||
           (kind == ORD_CRASH && trial->phase == ORD_VERIFYING);
}

static ord_span reduce(const ord_campaign *c, ord_arena *arena, const ord_trial *trial)
{
    ord_span best = trial->text;
    ord_buffer smaller = {.arena = arena};
    double deadline = ord_seconds() + REDUCTION_SECONDS;
    bool has_shrunk = false;
    for (size_t step = 0; can_reduce(trial) && ord_seconds() < deadline; step++) {
        if (ord_shrink(c->context, best, step, &smaller) != ORD_MUTANT_MADE) {
            if (!has_shrunk)
                break;
            has_shrunk = false;
            step = SIZE_MAX;
        } else if (smaller.count < best.length) {
            ord_trial tried = ord_sandbox_try(&c->sandbox, arena, ord_buffer_span(&smaller));
            if (ord_verdict_id(&tried.result.verdict) != ord_verdict_id(&trial->result.verdict))
                continue;
            best = (ord_span){ord_arena_text(arena, smaller.items, smaller.count), smaller.count};
            has_shrunk = true;
            step--;
        }
    }
    return best;
}

/* In a fence that is longer than any run of backticks inside it, so that the text stays text. */
static void put_block(ord_buffer *page, const char *heading, const char *language, ord_span text)
{
    size_t longest = 2;
    for (size_t i = 0, run = 0; i < text.length; i++) {
        run = text.text[i] == '`' ? run + 1 : 0;
        longest = ORD_MAX(longest, run);
    }
    char *fence = memset(ORD_NEW(page->arena, char, longest + 2), '`', longest + 1);
    text = ord_span_trim(text);
    if (!text.length)
        return;
    ord_buffer_format(page, "\n## %s\n\n%s%s\n", heading, fence, language);
    ord_buffer_add(page, text.text, text.length);
    ord_buffer_format(page, "\n%s\n", fence);
}

static ord_span markdown(ord_arena *arena, const ord_trial *trial, const char *command,
                         ord_span repro)
{
    const ord_verdict *verdict = &trial->result.verdict;
    ord_buffer page = {.arena = arena};
    ord_buffer_format(&page, "# A finding of kind `%s`\n\nFound by ordeal " ORD_VERSION ".\n",
                      ord_finding_name(verdict->kind));
    put_block(&page, "Signature", "", ord_span_of(verdict->signature));
    put_block(&page, "What happened", "", ord_span_of(verdict->detail));
    put_block(&page, "To reproduce", "sh",
              ord_span_of(ord_format(arena, "%s repro.mlir", command)));
    put_block(&page, "repro.mlir", "mlir", repro);
    put_block(&page, "Output of the original input", "", trial->log);
    return ord_buffer_span(&page);
}

static void write_in(ord_arena *arena, const char *folder, const char *name, ord_span contents)
{
    ord_write_file(ord_format(arena, "%s/%s", folder, name), contents);
}

/* The folder is filled under another name, so that it appears whole or not at all. */
static void save(const ord_campaign *c, ord_arena *arena, const char *folder,
                 const ord_trial *trial)
{
    const ord_verdict *verdict = &trial->result.verdict;
    const char *draft = ord_format(arena, "%s/finding", c->work);
    const char *command = ord_format(arena, "ordeal replay --timeout %g --memory %zu",
                                     c->plan.limits.seconds, c->plan.limits.megabytes);
    ord_make_folders(draft);
    write_in(arena, draft, "original.mlir", trial->text);

    ord_span reduced = reduce(c, arena, trial);
    ord_buffer repro = {.arena = arena};
    ord_buffer_format(&repro, "// RUN: %s %%s\n", command);
    ord_buffer_add(&repro, reduced.text, reduced.length);
    write_in(arena, draft, "repro.mlir", ord_buffer_span(&repro));
    write_in(arena, draft, "report.md", markdown(arena, trial, command, ord_buffer_span(&repro)));
    const char *mutator =
        ord_claim_read(arena, (ord_source){trial->text.text, trial->text.length, 1}).mutator;
    ord_json_write_file(ord_format(arena, "%s/finding.json", draft),
                        json_pack("{si ss so so ss so?}", "format", ORD_CAMPAIGN_FORMAT, "kind",
                                  ord_finding_name(verdict->kind), "signature",
                                  ord_json_text(verdict->signature), "detail",
                                  ord_json_text(verdict->detail), "target", c->plan.target->name,
                                  "mutator", mutator ? ord_json_text(mutator) : NULL));
    if (rename(draft, folder) != 0)
        ord_die("cannot write %s: %s", folder, strerror(errno));
}

static void file_confirmed(ord_campaign *c, ord_arena *arena, const ord_trial *trial)
{
    const ord_verdict *verdict = &trial->result.verdict;
    uint64_t id = ord_verdict_id(verdict);
    const char *name =
        ord_format(c->arena, "%s-%012" PRIx64, ord_finding_name(verdict->kind), id >> 16);
    ORD_PUSH(c->arena, c->findings, (ord_finding){name, *verdict});
    for (size_t i = 0; i < c->plan.jobs; i++) {
        ord_slot *slot = c->jobs[i].slot;
        if (slot->num_known < ORD_MOST_KNOWN) {
            slot->known[slot->num_known] = id;
            slot->num_known++;
        }
    }
    ord_clear_progress();
    ord_complain("finding %s: %s", name, verdict->signature);
    const char *folder = ord_format(arena, "%s/findings/%s", c->plan.out, name);
    if (!ord_exists(folder))
        save(c, arena, folder, trial);
}

static void file_unconfirmed(ord_campaign *c, ord_arena *arena, ord_span input,
                             const ord_verdict *seen, ord_span log)
{
    if (c->unconfirmed++ >= MOST_UNCONFIRMED)
        return;
    const char *stem =
        ord_format(arena, "%s/unconfirmed/%s-%016" PRIx64, c->plan.out,
                   ord_finding_name(seen->kind), ord_hash(input.text, input.length, 0));
    ord_write_file(ord_format(arena, "%s.mlir", stem), input);
    ord_write_file(ord_format(arena, "%s.log", stem),
                   ord_span_of(ord_format(arena, "%s\n%.*s", seen->detail, (int)log.length,
                                          log.text ? log.text : "")));
}

void ord_file_failure(ord_campaign *c, ord_span input, const ord_verdict *seen, ord_span log)
{
    if (is_met(c, seen))
        return;
    ord_arena arena = ord_fatal_arena();
    ord_trial trial = ord_sandbox_try(&c->sandbox, &arena, input);
    if (!trial.result.verdict.kind)
        file_unconfirmed(c, &arena, input, seen, log);
    else if (!is_met(c, &trial.result.verdict))
        file_confirmed(c, &arena, &trial);
    ord_arena_release(&arena);
}
