/* The supervisor: starts the jobs, watches them, and starts again those that die. */
#include "campaign/campaign.h"
#include "engines/engine.h"
#include "report/results.h"
#include "system/heap.h"
#include "targets/dialects.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { GRACE_SECONDS = 5 };

ord_tally ord_campaign_tally(const ord_campaign *c)
{
    ord_tally total = c->tally;
    for (size_t i = 0; i < c->plan.jobs; i++)
        ord_tally_add(&total, &c->jobs[i].slot->tally);
    return total;
}

double ord_campaign_seconds(const ord_campaign *c)
{
    return ord_seconds() - c->started;
}

double ord_campaign_progress(const ord_campaign *c)
{
    double of_time = c->plan.seconds > 0 ? ord_campaign_seconds(c) / c->plan.seconds : 0;
    double of_runs = c->plan.runs ? (double)ord_campaign_tally(c).runs / (double)c->plan.runs : 0;
    return ORD_MAX(of_time, of_runs);
}

bool ord_campaign_is_over(const ord_campaign *c)
{
    return ord_is_interrupted() || c->must_end || ord_campaign_progress(c) >= 1;
}

static void start(ord_campaign *c, ord_job *job)
{
    ord_slot_clear(job->slot);
    job->slot->should_stop = false;
    job->is_stopping = false;
    job->runs_at_start = job->slot->tally.runs;
    job->mode = c->plan.engine->mode ? c->plan.engine->mode(c) : 0;
    job->process = ord_process_fork(ord_span_of(""));
    if (!job->process.pid) {
        ord_keep_freed_memory();
        ord_export_slot(job->descriptor);
        c->plan.engine->run(c, job);
        _exit(0);
    }
    job->is_running = true;
    job->starts++;
}

static void file_slot(ord_campaign *c, const ord_job *job, const ord_verdict *verdict, ord_span log)
{
    char *input = ord_arena_text(c->arena, job->slot->input, job->slot->length);
    if (job->mode == ORD_MODE_TEXT)
        ord_claim_withdraw(input, job->slot->length);
    ord_file_sighting(c, (ord_span){input, job->slot->length}, verdict, log);
}

/* The last lines of what an engine wrote, which is where it says why it gave up. */
static ord_span tail_of(ord_span log)
{
    enum { SHOWN = 1500 };
    return log.length > SHOWN ? (ord_span){log.text + log.length - SHOWN, SHOWN} : log;
}

static void bury(ord_campaign *c, ord_job *job)
{
    enum { MOST_IDLE_DEATHS = 3 };
    ord_arena arena = ord_fatal_arena();
    const ord_slot *slot = job->slot;
    ord_span log = ord_process_stderr(&arena, &job->process),
             out = tail_of(ord_process_stdout(&arena, &job->process));
    ord_verdict verdict = ord_slot_cause_of_death(slot, &job->process, log);
    ord_ending ending = job->process.ending;
    bool is_clean = ord_is_clean(ending);
    bool was_busy = slot->phase != ORD_IDLE;
    if (c->plan.engine->ends_by_itself && ending.exit_code == ORD_EXIT_TROUBLE) {
        /* It has given up, and says why: the disk is full, say. */
        ord_clear_progress();
        fwrite(log.text, 1, log.length, stderr);
        c->had_trouble = c->must_end = job->is_done = true;
    } else if (slot->verdict.kind || (was_busy && !job->is_stopping)) {
        file_slot(c, job, &verdict, log);
    } else if (!job->is_stopping && (!is_clean || slot->tally.runs == job->runs_at_start)) {
        /* Outside any run, so the fault is the engine's or the folder's and not the target's. */
        job->is_done = is_clean && c->plan.engine->ends_by_itself;
        if (!job->is_done && ++job->idle_deaths == MOST_IDLE_DEATHS) {
            ord_clear_progress();
            log = tail_of(log);
            ord_complain("the %s engine keeps ending between runs. It last %s, and wrote%s%.*s%.*s",
                         c->plan.engine->name, ord_describe_ending(&arena, ending, (ord_limits){0}),
                         out.length || log.length ? ":\n" : " nothing", (int)out.length, out.text,
                         (int)log.length, log.text);
            c->had_trouble = job->is_done = true;
        }
    }
    ord_process_close(&job->process);
    job->is_running = false;
    ord_arena_release(&arena);
}

static void ask_to_stop(const ord_campaign *c, ord_job *job)
{
    job->is_stopping = true;
    /* The job of a real verifier confirms its own findings, and watches its own runs. */
    job->stop_by =
        ord_seconds() + (c->sandbox.tool ? 8 : 1) * (c->plan.limits.seconds + GRACE_SECONDS);
    job->slot->should_stop = true;
    if (!c->plan.engine->ends_by_itself)
        kill(job->process.pid, SIGINT);
}

/* The runner may be the job's own process, or one that its engine has started. */
static void enforce_limits(ord_campaign *c, ord_job *job)
{
    ord_verdict verdict = {0};
    if (!ord_slot_is_past_limit(job->slot, &verdict))
        return;
    bool is_own = job->slot->pid == job->process.pid;
    job->slot->verdict = verdict;
    if (is_own) {
        ord_process_kill(&job->process);
        return;
    }
    ord_span input = {ord_arena_text(c->arena, job->slot->input, job->slot->length),
                      job->slot->length};
    pid_t runner = job->slot->pid;
    ord_slot_clear(job->slot);
    /* A number that is no longer this job's may be anybody's. */
    if (ord_process_is_within(runner, &job->process))
        kill(runner, SIGKILL);
    ord_file_sighting(c, input, &verdict, ord_span_of(""));
}

/* Returns whether the job has more to do. */
static bool tend(ord_campaign *c, ord_job *job, bool is_over)
{
    const ord_engine *engine = c->plan.engine;
    if (job->is_running && !ord_process_has_ended(&job->process)) {
        enforce_limits(c, job);
        job->slot->is_interrupted = ord_is_interrupted();
        if (!job->is_stopping && (is_over || (engine->mode && engine->mode(c) != job->mode)))
            ask_to_stop(c, job);
        if (job->is_stopping && ord_seconds() > job->stop_by)
            ord_process_kill(&job->process);
    }
    if (job->is_running && job->process.ended)
        bury(c, job);
    if (!job->is_running && !job->is_done && !is_over)
        start(c, job);
    return job->is_running;
}

/* A new finding is saved sooner. A large folder takes long to write of, and is saved less often. */
static void supervise(ord_campaign *c)
{
    enum { SECONDS_BETWEEN_SAVES = 5, REST_FOR_A_SAVE = 50 };
    const ord_engine *engine = c->plan.engine;
    double saved = 0, cost = 0;
    size_t num_saved = 0;
    for (bool is_busy = true; is_busy; ord_sleep(0.01)) {
        bool is_over = ord_campaign_is_over(c);
        is_busy = false;
        for (size_t i = 0; i < c->plan.jobs; i++)
            is_busy |= tend(c, &c->jobs[i], is_over);
        ord_gather_findings(c);
        ord_take_sample(c);
        double wait = c->findings.count > num_saved ? 1 : SECONDS_BETWEEN_SAVES;
        bool is_due = ord_seconds() - saved > ORD_MAX(wait, REST_FOR_A_SAVE * cost);
        if (engine->collect && (is_due || !is_busy))
            engine->collect(c);
        if (is_due && is_busy) {
            double started = ord_seconds();
            ord_write_status(c, true);
            num_saved = c->findings.count;
            saved = ord_seconds();
            cost = saved - started;
        }
        ord_show_progress(c, NULL);
    }
}

void ord_begin_campaign(ord_campaign *c, ord_arena *arena, ord_plan plan)
{
    *c = (ord_campaign){.plan = plan,
                        .arena = arena,
                        .context = ord_supervisor_context(plan.target),
                        .engine_files = {.arena = arena, .copy_keys = true},
                        .jobs = ORD_NEW(arena, ord_job, plan.jobs),
                        .ledger = ord_share_memory(sizeof *c->ledger, NULL)};
    c->sandbox = ord_sandbox_open(arena, plan.target, plan.limits);
    c->sandbox.features = ord_share_memory(ORD_NUM_FEATURES, NULL);
    for (size_t i = 0; i < plan.jobs; i++) {
        c->jobs[i].number = i;
        c->jobs[i].slot = ord_slot_create(plan.limits, &c->jobs[i].descriptor);
    }
    if (c->sandbox.tool && plan.engine)
        c->coverage = ord_plan_coverage(c);
    c->work = ord_open_folder(arena, plan.out);
    c->num_earlier = ord_folder_list(c, "runs").count;
    ord_catch_interrupts();
    /* Probing a slow tool must not use up the time. */
    c->started = ord_seconds();
    ord_name_run(c);
    /* From here on it is a campaign's folder, whenever this one is killed. */
    if (!ord_exists(ord_folder_path(c, "stats.json")))
        ord_write_status(c, true);
}

ord_exit ord_end_campaign(ord_campaign *c)
{
    const ord_known *known = c->plan.known;
    bool accepts_all = known && known->is_updated;
    ord_sandbox_close(&c->sandbox);
    if (accepts_all)
        ord_write_known(known);
    ord_write_status(c, false);
    ord_remove_tree(c->work);
    ord_clear_progress();
    ord_folder folder = ord_read_folder(c->arena, c->plan.out, true);
    ord_show_results(&folder, c->plan.format);
    bool fails = !accepts_all && ord_folder_fails(&folder);
    ord_release_folder(&folder);
    ord_context_destroy(c->context);
    return c->had_trouble ? ORD_EXIT_TROUBLE : fails ? ORD_EXIT_FAULTS : ORD_EXIT_CLEAN;
}

ord_exit ord_run_campaign(ord_arena *arena, ord_plan plan)
{
    const char *const *harness =
        plan.engine->find_harness ? plan.engine->find_harness(arena) : NULL;
    ord_campaign c;
    ord_begin_campaign(&c, arena, plan);
    /* What an engine's sanitizers see may pass unseen in this build. */
    c.sandbox.program = harness;
    if (harness)
        ord_sandbox_check(&c.sandbox, arena);
    ord_retry_findings(&c);
    /* Only this build can say more of a seed than whether it fails. */
    c.sandbox.program = NULL;
    ord_load_seeds(&c);
    c.sandbox.program = harness;
    /* Each job starts a worker of its own. */
    ord_sandbox_close(&c.sandbox);
    if (plan.engine->prepare)
        plan.engine->prepare(&c);
    supervise(&c);
    return ord_end_campaign(&c);
}
