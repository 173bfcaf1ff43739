/* One campaign for all the switches. Each input that passes the oracles goes before them again, in
 * a child, under each switch that it touches and that they have not noticed yet. */
#include "core/claim.h"
#include "switches/switches.h"
#include "system/fatal.h"
#include "system/files.h"
#include "system/process.h"
#include "targets/dialects.h"

#include <inttypes.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* A switch that many inputs touch in vain gets only some of those that claim no fault. */
enum { EAGER_TOUCHES = 100, THEN_ONE_IN = 50, FIRST_TRIES = 3, CHILD_SECONDS = 3 };

typedef struct score {
    uint64_t touches, tries, noticed_at, campaign;
    const char *finding;
} score;

/* All the campaign's processes share it. */
typedef struct board {
    uint64_t runs, campaign;
    score scores[];
} board;

static ord_switches switches;
static const ord_context *true_context;
static board *shared;

extern const ord_target real_target ORD_REAL(ord_self_target);

/* ---- Which switches an input touches ---- */

/* What the verifier, with every switch on, did with one input. */
typedef struct sighting {
    ord_arena scratch;
    ord_map seen;
} sighting;

static void **slot_of(sighting *s, const char *op, const char *check, const char *what, bool adds)
{
    uint64_t key = 0;
    for (const char *const *part = (const char *[]){op, check, what, NULL}; *part; part++)
        key = ord_hash(*part, strlen(*part), key);
    ord_span bytes = {(const char *)&key, sizeof key};
    return adds ? ord_map_at(&s->seen, bytes) : ord_map_find(&s->seen, bytes);
}

static void see(sighting *s, const char *op, const char *check, const char *what)
{
    *slot_of(s, op, check, what, true) = s;
}

static bool saw(sighting *s, const char *op, const char *check, const char *what)
{
    return slot_of(s, op, check, what, false);
}

static void see_event(sighting *s, const ord_event *event)
{
    if (event->kind == ORD_EVENT_CENTER && event->outcome == ORD_FAILED)
        see(s, "", event->name, "failed");
    else if (event->kind == ORD_EVENT_REPORT && event->op->info)
        see(s, event->op->info->def->name, "", "reported");
    else if (event->kind == ORD_EVENT_END && event->op->info)
        see(s, event->op->info->def->name, event->name,
            event->outcome == ORD_PASSED ? "passed" : "failed");
}

static void see_skip(sighting *s, const ord_skip *skip)
{
    const ord_op_info *info = ord_context_find(true_context, ord_span_of(skip->op));
    see(s, "", skip->check, skip->cause_check);
    if (info && skip->at.line == skip->cause_at.line)
        see(s, info->def->name, skip->check, skip->cause_check);
}

static void watch(sighting *s, ord_source source)
{
    ord_report *report = ord_fatal_report();
    ord_module *module;
    ord_trace trace = {.arena = &s->scratch};
    ord_module_parse(true_context, source, report, &module);
    if (module)
        ord_module_verify_traced(module, 0, report, &trace);
    for (size_t i = 0; i < trace.events.count; i++)
        see_event(s, &trace.events.items[i]);
    for (size_t i = 0; i < ord_report_num_skips(report); i++)
        see_skip(s, ord_report_skip(report, i));
    ord_module_destroy(module);
    ord_report_destroy(report);
}

static bool is_touched(sighting *seen, const ord_switch *s, const score *so_far)
{
    switch (s->kind) {
    case ORD_SWITCH_SITE:
        return s->site->has_fired;
    case ORD_SWITCH_ASK:
        return s->site->has_fired || (s->site->has_run && so_far->tries < FIRST_TRIES);
    case ORD_SWITCH_USE:
        return saw(seen, s->op, "", "reported") &&
               saw(seen, "builtin.module", "symbol-table", "failed");
    case ORD_SWITCH_ROW:
        return saw(seen, "", s->check, "failed");
    case ORD_SWITCH_ROW_EDGE:
        return saw(seen, "", s->check, s->cause);
    case ORD_SWITCH_EDGE:
        return saw(seen, s->op, s->check, s->cause);
    case ORD_SWITCH_GROUP:
        return saw(seen, s->op, s->check, "failed") || saw(seen, s->op, s->check, "passed");
    default:
        /* A check that passes may yet have left something for others. */
        return saw(seen, s->op, s->check, "failed") ||
               (!so_far->tries && saw(seen, s->op, s->check, "passed"));
    }
}

/* ---- Trying one ---- */

/* The kind of finding that the oracles make, or NULL. */
static const char *try_switch(void *state, ord_span text, const ord_switch *s)
{
    enum { FIRST_FINDING = 16 };
    pid_t child = fork();
    if (!child) {
        close(STDERR_FILENO);
        setrlimit(RLIMIT_CPU, &(struct rlimit){CHILD_SECONDS, CHILD_SECONDS + 1});
        ord_throw_switch(s);
        ord_run run = {.text = text,
                       .tally = &(ord_tally){0},
                       .phase = &(ord_phase){ORD_IDLE},
                       .checks = &(ord_running_checks){0}};
        _exit(FIRST_FINDING + (int)real_target.run(state, &run).verdict.kind);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) != child)
        ord_die("cannot run a child");
    if (WIFSIGNALED(status))
        return ord_finding_name(WTERMSIG(status) == SIGXCPU ? ORD_HANG : ORD_CRASH);
    int kind = WEXITSTATUS(status) - FIRST_FINDING;
    return kind < 0 ? "refused" : kind ? ord_finding_name((ord_finding_kind)kind) : NULL;
}

static void try_touched(void *state, ord_span text)
{
    sighting seen = {.scratch = ord_fatal_arena()};
    seen.seen = (ord_map){.arena = &seen.scratch, .copy_keys = true};
    ord_source source = {text.text, text.length, 1};
    watch(&seen, source);
    bool claims_fault = ord_claim_read(&seen.scratch, source).kind == ORD_CLAIM_BROKEN;
    for (size_t i = 0; i < switches.count; i++) {
        score *s = &shared->scores[i];
        if (s->finding || !is_touched(&seen, &switches.items[i], s))
            continue;
        bool hangs_on_claim = claims_fault && !switches.items[i].cause;
        if (++s->touches > EAGER_TOUCHES && s->touches % THEN_ONE_IN && !hangs_on_claim)
            continue;
        s->tries++;
        s->finding = try_switch(state, text, &switches.items[i]);
        s->noticed_at = s->finding ? shared->runs : 0;
        s->campaign = s->finding ? shared->campaign : 0;
    }
    ord_arena_release(&seen.scratch);
}

static void *open_target(void)
{
    true_context = ord_harness_context(ORD_PLAIN);
    return real_target.open();
}

static ord_result run_and_survey(void *state, const ord_run *run)
{
    for (size_t i = 0; i < switches.count; i++)
        if (switches.items[i].site)
            switches.items[i].site->has_fired = switches.items[i].site->has_run = false;
    ord_result result = real_target.run(state, run);
    if (shared && ++shared->runs && !result.verdict.kind)
        try_touched(state, run->text);
    return result;
}

const ord_target surveyed_target ORD_WRAPPER(ord_self_target) = {open_target, run_and_survey};

void ord_begin_survey(ord_switches all)
{
    switches = all;
    shared = ord_share_memory(sizeof *shared + all.count * sizeof(score), NULL);
}

void ord_next_campaign(void)
{
    shared->campaign++;
}

void ord_write_survey(const char *path)
{
    ord_arena arena = ord_fatal_arena();
    ord_buffer out = {.arena = &arena};
    for (size_t i = 0; i < switches.count; i++) {
        const score *s = &shared->scores[i];
        const ord_site *site = switches.items[i].site;
        ord_buffer_format(&out, "%s %" PRIu64 " %s %" PRIu64 " %u %" PRIu64 "\n",
                          switches.items[i].name, s->noticed_at, s->finding ? s->finding : "-",
                          s->tries, site ? site->line : 0, s->campaign);
    }
    ord_write_file(path, ord_buffer_span(&out));
    ord_arena_release(&arena);
}
