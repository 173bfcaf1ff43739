/* A finding's folder. docs/formats.md has the layout. */
#include "campaign/campaign.h"
#include "folder/evidence.h"
#include "output/json.h"
#include "output/markup.h"
#include "pattern/match.h"
#include "tools/miscompiles.h"
#include "triage/explain.h"
#include "triage/record.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

static void put_block(ord_buffer *page, const char *heading, const char *language, ord_span text)
{
    enum { MOST_SHOWN = 24 << 10 };
    if (!text.length || !ord_span_trim(text).length)
        return;
    const char *fence = ord_markdown_fence(page->arena, text, 3);
    ord_buffer_format(page, "\n## %s\n\n%s%s\n", heading, fence, language);
    while (text.length && text.text[text.length - 1] == '\n')
        text.length--;
    ord_buffer_add(page, text.text, ORD_MIN(text.length, MOST_SHOWN));
    ord_buffer_format(page, "%s\n%s\n", text.length > MOST_SHOWN ? "\n..." : "", fence);
}

/* A sentence a line, since a fence does not wrap. */
static ord_span in_lines(ord_arena *arena, const char *sentences)
{
    char *text = ord_format(arena, "%s", sentences);
    for (char *end = text; (end = strstr(end, ". "));)
        *++end = '\n';
    return ord_span_of(text);
}

static ord_span in_steps(ord_arena *arena, const ord_diagnostic *failure)
{
    ord_buffer text = {.arena = arena};
    ord_buffer_format(&text, "repro.mlir:%" PRIu32 ": %s [%s]\n", failure->at.line,
                      failure->message, failure->code);
    ord_path_append(&text, failure->path, failure->path_length);
    return ord_buffer_span(&text);
}

static const char *command(const ord_campaign *c, ord_arena *arena, const ord_verdict *verdict)
{
    return ord_repro_command(arena, &c->sandbox, verdict->kind, "repro.mlir");
}

static ord_span markdown(const ord_campaign *c, ord_arena *arena, const ord_trial *trial,
                         const ord_explanation *explanation, ord_span repro)
{
    const ord_verdict *verdict = &trial->result.verdict;
    const char *version = ord_sandbox_version(&c->sandbox);
    ord_buffer page = {.arena = arena};
    ord_buffer_format(&page, "# A finding of kind `%s`\n\nFound by ordeal " ORD_VERSION ".\n",
                      ord_finding_name(verdict->kind));
    put_block(&page, "What happened", "",
              ord_span_of(ord_format(arena, "%s\n%s", verdict->detail,
                                     in_lines(arena, explanation->text).text)));
    if (explanation->misshapen)
        put_block(&page, "Path", "", in_steps(arena, explanation->misshapen));
    put_block(&page, "Signature", "", ord_span_of(verdict->signature));
    put_block(&page, "Version", "", ord_span_of(version ? version : "The target does not say."));
    put_block(&page, "To reproduce", "sh", ord_span_of(command(c, arena, verdict)));
    put_block(&page, "repro.mlir", "mlir", repro);
    put_block(&page, ord_is_death(verdict->kind) ? "Stack" : "Output", "", trial->log);
    return ord_buffer_span(&page);
}

static json_t *text_or_null(const char *text)
{
    return text ? ord_json_text(text) : json_null();
}

/* A miscompile's signature starts with it. */
static json_t *guilty_pass(const ord_campaign *c, const ord_verdict *verdict)
{
    const char *joint = c->sandbox.tool ? ORD_BEFORE_OPS : ": ";
    const char *end = verdict->kind == ORD_MISCOMPILE ? strstr(verdict->signature, joint) : NULL;
    char name[sizeof verdict->signature] = "";
    if (end)
        memcpy(name, verdict->signature, (size_t)(end - verdict->signature));
    return text_or_null(end ? name : NULL);
}

static json_t *facts(const ord_campaign *c, ord_arena *arena, const ord_trial *trial,
                     const ord_explanation *e, bool is_reduced)
{
    const ord_verdict *verdict = &trial->result.verdict;
    json_t *all = json_pack(
        "{si ss so so so so so so so so so so sb so}", "format", ORD_CAMPAIGN_FORMAT, "kind",
        ord_finding_name(verdict->kind), "signature", ord_json_text(verdict->signature), "detail",
        ord_json_text(verdict->detail), "target", ord_json_text(c->plan.target), "version",
        text_or_null(ord_sandbox_version(&c->sandbox)), "op", text_or_null(e->op), "mutator",
        text_or_null(e->mutator), "phase", text_or_null(e->phase), "broken_invariant",
        text_or_null(e->broken_invariant), "pass", guilty_pass(c, verdict), "explanation",
        ord_json_text(e->text), "reduced", is_reduced, "violation",
        e->misshapen ? ord_json_diagnostic(e->misshapen) : json_null());
    json_object_update_new(
        all, ord_evidence_as_json(arena, command(c, arena, verdict), &e->stack, trial->log));
    return all;
}

ord_finding ord_name_finding(const ord_verdict *verdict, const char *op)
{
    ord_finding finding = {.verdict = *verdict};
    snprintf(finding.id, sizeof finding.id, "%s-%012" PRIx64, ord_finding_name(verdict->kind),
             ord_verdict_id(verdict) >> 16);
    snprintf(finding.op, sizeof finding.op, "%s", op ? op : "");
    return finding;
}

bool ord_find_saved(const ord_campaign *c, const ord_verdict *verdict, ord_finding *finding)
{
    ord_arena arena = ord_fatal_arena();
    json_t *saved = json_load_file(ord_format(&arena, "%s/findings/%s/finding.json", c->plan.out,
                                              ord_name_finding(verdict, NULL).id),
                                   0, NULL);
    *finding = ord_name_finding(verdict, ord_text_field(saved, "op"));
    bool is_saved = saved;
    json_decref(saved);
    ord_arena_release(&arena);
    return is_saved;
}

/* How often its reproducer has passed and been replaced. A merge prefers the greatest. */
static json_t *count_renewals(const ord_campaign *c, ord_arena *arena, const char *id)
{
    json_t *old =
        json_load_file(ord_format(arena, "%s/findings/%s/finding.json", c->plan.out, id), 0, NULL);
    uint64_t count = ord_count_field(old, "renewed") + ord_words_have(c->fixed, id);
    json_decref(old);
    return ord_json_count(count);
}

ord_finding ord_save_finding(const ord_campaign *c, ord_arena *arena, ord_span original,
                             const ord_trial *trial, bool is_reduced)
{
    const ord_verdict *verdict = &trial->result.verdict;
    ord_span repro = ord_with_record(arena, &c->sandbox, verdict, trial->text);
    ord_explanation explanation =
        ord_explain(arena, &c->sandbox, c->context, original, trial, repro);
    ord_finding finding = ord_name_finding(verdict, explanation.op);
    const char *folder = ord_format(arena, "%s/findings/%s", c->plan.out, finding.id);
    /* A new folder is filled under another name, so that it appears whole or not at all. */
    const char *draft =
        ord_exists(folder) ? folder : ord_format(arena, "%s/finding-%ld", c->work, (long)getpid());
    ord_make_folders(draft);
    ord_write_file(ord_format(arena, "%s/original.mlir", draft), original);
    ord_write_file(ord_format(arena, "%s/repro.mlir", draft), repro);
    ord_write_file(ord_format(arena, "%s/report.md", draft),
                   markdown(c, arena, trial, &explanation, repro));
    json_t *all = facts(c, arena, trial, &explanation, is_reduced);
    json_object_set_new(all, "renewed", count_renewals(c, arena, finding.id));
    ord_json_write_file(ord_format(arena, "%s/finding.json", draft), all);
    if (rename(draft, folder) != 0)
        ord_die("cannot write %s: %s", folder, strerror(errno));
    return finding;
}

void ord_save_unconfirmed(const ord_campaign *c, const ord_failure *failure, const char *why)
{
    if (c->ledger->unconfirmed++ >= ORD_MOST_UNCONFIRMED && !failure->is_given)
        return;
    ord_arena arena = ord_fatal_arena();
    const ord_verdict *seen = failure->seen;
    const char *stem = ord_format(&arena, "%s/unconfirmed/%s-%016" PRIx64, c->plan.out,
                                  seen->kind ? ord_finding_name(seen->kind) : "input",
                                  ord_hash(failure->input.text, failure->input.length, 0));
    ord_buffer log = {.arena = &arena};
    ord_buffer_format(&log, "%s\n%s\n", why, seen->detail);
    ord_buffer_add(&log, failure->log.text, failure->log.length);
    ord_write_file(ord_format(&arena, "%s.mlir", stem), failure->input);
    ord_write_file(ord_format(&arena, "%s.log", stem), ord_buffer_span(&log));
    ord_arena_release(&arena);
}

void ord_save_stray(const ord_campaign *c, const ord_tool *tool)
{
    const ord_query *stray = tool->stray;
    if (stray && ord_ledger_sight(c->ledger, stray->verdict))
        ord_save_unconfirmed(c, &(ord_failure){stray->text, stray->verdict, .log = stray->log},
                             "The target died on this batch, and on no part of it.");
}
