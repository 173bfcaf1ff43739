/* race ENGINE SEED SECONDS FOLDER CORPUS DICTIONARY BUGS...: times an engine against planted bugs.
 *
 * A bug changes nothing until an input shows it, so one campaign on the sound verifier serves for
 * all of them: its inputs are logged and replayed, once for each set of BUGS (numbers, by commas).
 * The clock is the CPU time of the engine's processes since they last ran a seed while loading.
 *
 * Prints `BUG OUTCOME SECONDS RUNS` for each bug, and then `0 loading SECONDS RUNS` with the time
 * before the clock started and all the runs. The outcome is the kind of the finding, `none`, or
 * `seed` if a seed shows it. FOLDER/BUG.mlir is the input. Bug 0 is a fault of the sound build. */
#include "bugs/clock.h"
#include "bugs/replay.h"
#include "engines/engine.h"

#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { ENGINE = 1, SEED, SECONDS, FOLDER, CORPUS, DICTIONARY, BUGS };
enum { GRACE_SECONDS = 10, MOST_MEGABYTES = 2048 };

typedef struct reading {
    uint64_t runs;
    double seconds;
} reading;

typedef struct race {
    ord_campaign c;
    probe *probe;
    int descriptor;
    double loading, most_seconds;
    ORD_VEC(reading) readings;
} race;

static void run_plain_libfuzzer(const ord_campaign *c, const ord_job *job)
{
    (void)job;
    ord_process_exec(
        (const char *[]){ord_find_helper(c->arena, "libfuzzer", "plain-libfuzzer"),
                         ord_format(c->arena, "-seed=%" PRIu64, c->plan.seed),
                         ord_format(c->arena, "-dict=%s", ord_work_path(c, "dictionary")),
                         "-verbosity=0", ord_work_path(c, "seeds"), NULL});
}

/* The variables only let it run unattended, and -t spares it timeouts on a busy machine. */
static void run_plain_afl(const ord_campaign *c, const ord_job *job)
{
    (void)job;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    ord_process_exec((const char *[]){"env",
                                      "--unset=ASAN_OPTIONS",
                                      "--unset=UBSAN_OPTIONS",
                                      "AFL_NO_UI=1",
                                      "AFL_NO_AFFINITY=1",
                                      "AFL_SKIP_CPUFREQ=1",
                                      "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1",
                                      "afl-fuzz",
                                      "-i",
                                      ord_work_path(c, "seeds"),
                                      "-o",
                                      ord_work_path(c, "afl"),
                                      "-x",
                                      ord_work_path(c, "dictionary"),
                                      "-s",
                                      ord_format(c->arena, "%" PRIu64, c->plan.seed),
                                      "-t",
                                      "12000",
                                      "--",
                                      ord_find_helper(c->arena, "afl", "ordeal-afl-harness"),
                                      NULL});
}

static const ord_engine plain_engines[] = {
    {.name = "plain-libfuzzer", .prepare = ord_prepare_work, .run = run_plain_libfuzzer},
    {.name = "plain-afl", .prepare = ord_prepare_work, .run = run_plain_afl}};

/* A campaign does this for the native engine, which takes its seeds as checked. */
static void check_seeds(ord_campaign *c, const ord_job *job)
{
    void *state = ord_self_target.open();
    for (size_t i = 0; i < c->seeds.count; i++) {
        ord_run run = {.text = c->seeds.items[i].text, .features = c->sandbox.features};
        c->seeds.items[i].is_valid = ord_slot_run(job->slot, &ord_self_target, state, run).is_valid;
    }
}

static void watch(race *r, ord_process *engine)
{
    ORD_PUSH(r->c.arena, r->readings, (reading){0});
    for (reading now = {0}; now.seconds < r->most_seconds; ord_sleep(0.001 + now.seconds / 100)) {
        if (ord_is_interrupted() || ord_process_has_ended(engine)) {
            const ord_slot *slot = r->c.jobs->slot;
            ord_write_file(ord_folder_path(&r->c, "0.mlir"), (ord_span){slot->input, slot->length});
            ord_die("the engine has stopped; %s/0.mlir was its last input\n%s%s", r->c.plan.out,
                    ord_process_stdout(r->c.arena, engine).text,
                    ord_process_stderr(r->c.arena, engine).text);
        }
        if (r->probe->has_run_seed) {
            r->loading = tree_seconds(r->c.jobs->slot->pid, engine->pid);
            r->probe->has_run_seed = false;
        } else if (r->probe->runs) {
            reading next = {r->probe->runs,
                            tree_seconds(r->c.jobs->slot->pid, engine->pid) - r->loading};
            /* AFL++ may just have replaced the runner. */
            if (next.seconds > now.seconds)
                ORD_PUSH(r->c.arena, r->readings, now = next);
        }
    }
}

static void run_engine(race *r)
{
    ord_campaign *c = &r->c;
    ord_process engine = ord_process_fork(ord_span_of(""));
    if (!engine.pid) {
        setenv(PROBE_VARIABLE, ord_format(c->arena, "%d", r->descriptor), 1);
        ord_export_slot(c->jobs->descriptor);
        if (c->plan.engine == &ord_native_engine)
            check_seeds(c, c->jobs);
        c->plan.engine->run(c, c->jobs);
        _exit(0);
    }
    watch(r, &engine);
    /* afl-fuzz must end its harness and free its segments. */
    if (strstr(c->plan.engine->name, "afl") && kill(engine.pid, SIGTERM) == 0)
        ord_process_wait(&engine, GRACE_SECONDS);
    ord_process_close(&engine);
}

/* By the first reading of the clock after that run. */
static double seconds_at(const race *r, uint64_t run)
{
    for (size_t i = 0; i < r->readings.count; i++)
        if (r->readings.items[i].runs >= run)
            return r->readings.items[i].seconds;
    return INFINITY;
}

static void show(const race *r, unsigned bug, sighting first)
{
    const entry *e = first.input;
    if (!e || seconds_at(r, e->run) > r->most_seconds) {
        printf("%u none %.3f %" PRIu64 "\n", bug, r->most_seconds, r->probe->runs);
        return;
    }
    ord_write_file(ord_format(r->c.arena, "%s/%u.mlir", r->c.plan.out, bug),
                   (ord_span){e->text, e->length});
    printf("%u %s %.3f %" PRIu64 "\n", bug, e->run ? ord_finding_name(first.kind) : "seed",
           seconds_at(r, e->run), e->run);
}

static uint64_t read_bugs(char *list)
{
    uint64_t bugs = 0;
    for (char *word = strtok(list, ","); word; word = strtok(NULL, ",")) {
        unsigned long bug = strtoul(word, NULL, 10);
        if (!bug || bug > MOST_BUGS)
            ord_die("there is no bug '%s'", word);
        bugs |= UINT64_C(1) << bug;
    }
    return bugs;
}

static void prepare(race *r, ord_arena *arena, char **arguments)
{
    ord_campaign *c = &r->c;
    r->probe = ord_share_memory(sizeof *r->probe, &r->descriptor);
    const ord_engine *engine = ord_engine_named(arguments[ENGINE]);
    r->probe->ignores_claims = !engine;
    for (size_t i = 0; i < ORD_COUNT(plain_engines); i++)
        engine = strcmp(arguments[ENGINE], plain_engines[i].name) ? engine : &plain_engines[i];
    if (!engine)
        ord_die("there is no engine '%s'", arguments[ENGINE]);
    ord_begin_campaign(c, arena,
                       (ord_plan){.out = arguments[FOLDER],
                                  .engine = engine,
                                  .target = ORD_SELF_TARGET,
                                  .limits = {GRACE_SECONDS, MOST_MEGABYTES},
                                  .seed = strtoull(arguments[SEED], NULL, 10),
                                  .jobs = 1});
    ord_inputs inputs = {.arena = arena, .converter.arena = arena};
    ord_paths corpus = {0};
    ORD_PUSH(arena, corpus, arguments[CORPUS]);
    ord_inputs_read(&inputs, corpus);
    ord_span dictionary;
    if (!inputs.trials.count || inputs.trials.count > PROBE_MOST_SEEDS ||
        ord_read_file(arena, arguments[DICTIONARY], &dictionary))
        ord_die("it needs from 1 to %d seeds, and a dictionary", PROBE_MOST_SEEDS);
    for (size_t i = 0; i < inputs.trials.count; i++) {
        ord_span text = inputs.trials.items[i].text;
        ORD_PUSH(arena, c->seeds, (ord_seed){.text = text});
        r->probe->seeds[r->probe->num_seeds++] = ord_hash(text.text, text.length, 0);
    }
    c->sandbox.program = engine->find_harness ? engine->find_harness(arena) : NULL;
    if (engine->prepare)
        engine->prepare(c);
    ord_write_file(ord_work_path(c, "dictionary"), dictionary);
}

int main(int count, char **arguments)
{
    if (count <= BUGS)
        ord_die("usage: race ENGINE SEED SECONDS FOLDER CORPUS DICTIONARY BUGS...");
    ord_arena arena = ord_fatal_arena();
    race r = {.most_seconds = strtod(arguments[SECONDS], NULL)};
    prepare(&r, &arena, arguments);
    run_engine(&r);
    ord_remove_tree(r.c.work);
    sighting firsts[MOST_BUGS + 1] = {0};
    uint64_t all = 0;
    for (int i = BUGS; i < count; i++) {
        uint64_t bugs = read_bugs(arguments[i]);
        replay(r.probe, bugs, firsts);
        all |= bugs;
    }
    for (unsigned bug = 0; bug <= MOST_BUGS; bug++)
        if (all >> bug & 1 || firsts[bug].input)
            show(&r, bug, firsts[bug]);
    printf("0 loading %.3f %" PRIu64 "\n", r.loading, r.probe->runs);
    fflush(stdout);
    _exit(0);
}
