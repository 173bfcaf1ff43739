/* `ordeal transform`. */
#include "cli/options.h"
#include "input/assumption.h"
#include "output/text.h"
#include "passes/passes.h"
#include "text/split.h"

#include <sys/stat.h>

typedef struct transforming {
    const ord_options *options;
    const ord_input *script; /* NULL if each payload holds its own. */
    const char *entry;
    bool is_first;
    ord_pass_options pass_options;
    ord_assumptions assumptions;
    const char *function; /* Where an assumption belongs, if that is in doubt; or NULL. */
} transforming;

static ord_status verify(const ord_input *input)
{
    ord_status status =
        input->module ? ord_module_verify(input->module, 0, input->report) : input->status;
    if (status != ORD_OK)
        ord_show_report(stderr, input);
    return status;
}

static ord_status run_script(const transforming *t, const ord_input *payload)
{
    const ord_input *script = t->script ? t->script : payload;
    ord_status status = ord_script_apply((ord_script){.module = script->module,
                                                      .entry = t->entry,
                                                      .write = ord_write_to_file,
                                                      .user = stderr},
                                         payload->module, script->report);
    ord_show_report(stderr, script);
    ord_report_clear(script->report);
    if (t->script && status != ORD_OK)
        ord_complain("%s:%u: the script failed on this module", payload->file->path,
                     (unsigned)payload->source.first_line);
    if (status == ORD_OK && (status = verify(payload)) == ORD_INVALID)
        ord_complain("%s: the script has left this module invalid", payload->file->path);
    return status;
}

static ord_status run_pass(const transforming *t, const ord_pass *pass, const ord_input *payload)
{
    ord_pass_outcome outcome =
        ord_pass_apply(pass, t->pass_options, payload->module, payload->report);
    if (outcome == ORD_PASS_APPLIED || outcome == ORD_PASS_NO_MEMORY)
        return outcome == ORD_PASS_APPLIED ? ORD_OK : ORD_NO_MEMORY;
    ord_show_report(stderr, payload);
    ord_complain("%s:%u: the pass '%s' %s", payload->file->path,
                 (unsigned)payload->source.first_line, pass->name,
                 outcome == ORD_PASS_REFUSED ? "does not take this module"
                                             : "has left this module invalid");
    return ORD_INVALID;
}

/* As with `print`, a module that fails leaves its place empty. */
static ord_exit transform_one(void *user, const ord_input *payload)
{
    transforming *t = user;
    ord_paths passes = t->options->passes;
    if (!t->is_first)
        puts(ORD_SPLIT_MARKER);
    t->is_first = false;
    ord_status status = verify(payload);
    if (status == ORD_OK && !ord_insert_assumptions(payload, &t->assumptions, t->function))
        return ORD_EXIT_TROUBLE;
    if (status == ORD_OK && (t->script || t->entry || !passes.count))
        status = run_script(t, payload);
    for (size_t i = 0; status == ORD_OK && i < passes.count; i++)
        status = run_pass(t, ord_pass_named(passes.items[i]), payload);
    if (status == ORD_OK)
        status = ord_module_print(payload->module, ord_write_to_file, stdout);
    if (status == ORD_NO_MEMORY)
        ord_die("out of memory");
    return ord_exit_for(status);
}

static ord_exit transform_all(transforming *t)
{
    return ord_load_inputs(
        t->options,
        (ord_loader){.keeps_names = t->assumptions.count, .visit = transform_one, .user = t});
}

static ord_exit take_script(void *user, const ord_input *script)
{
    transforming *t = user;
    if (script->file->is_dump)
        ord_die("transform: --script must name a script, and %s is a dump", script->file->path);
    if (script->file->modules.count > 1) {
        if (!script->index)
            ord_complain("transform: --script must name one module, and %s has %zu",
                         script->file->path, script->file->modules.count);
        return ORD_EXIT_TROUBLE;
    }
    t->script = script;
    ord_status status = verify(script);
    return status == ORD_OK ? transform_all(t) : ord_exit_for(status);
}

static bool check_script_path(const ord_options *options)
{
    struct stat about;
    if (stat(options->script, &about) == 0 && S_ISDIR(about.st_mode)) {
        ord_complain("transform: --script must name a file, and %s is a folder", options->script);
        return false;
    }
    for (size_t i = 0; strcmp(options->script, "-") == 0 && i < options->paths.count; i++)
        if (strcmp(options->paths.items[i], "-") == 0) {
            ord_complain("transform: stdin cannot be both the script and a payload");
            return false;
        }
    return true;
}

static ord_stage stage_named(const char *name)
{
    ord_stage stage = ORD_STAGE_DIE;
    while (strcmp(name, ord_stage_name(stage)) != 0)
        stage++;
    return stage;
}

static void refuse_unless_specialising(const ord_options *options)
{
    const char *given = options->assumptions.count            ? "assume"
                        : options->omit_checks                ? "omit-checks"
                        : options->stop_after                 ? "stop-after"
                        : options->unroll != ORD_USUAL_UNROLL ? "unroll"
                                                              : NULL;
    for (size_t i = 0; i < options->passes.count; i++)
        if (strcmp(options->passes.items[i], "specialise") == 0)
            return;
    if (given)
        ord_usage_error(&ord_transform_command, "--%s needs --pass specialise", given);
}

static void read_specialising(transforming *t)
{
    const ord_options *options = t->options;
    refuse_unless_specialising(options);
    t->pass_options = ORD_USUAL_PASS_OPTIONS;
    t->pass_options.omits_checks = options->omit_checks;
    if (options->stop_after)
        t->pass_options.last_stage = stage_named(options->stop_after);
    t->pass_options.unroll = (size_t)options->unroll;
    for (size_t i = 0; i < options->assumptions.count; i++) {
        const char *text = options->assumptions.items[i];
        ord_assumption assumption;
        const char *fault = ord_read_assumption(options->arena, text, &assumption);
        if (fault)
            ord_die("transform: --assume '%s': %s", ord_excerpt(options->arena, ord_span_of(text)),
                    fault);
        ORD_PUSH(options->arena, t->assumptions, assumption);
    }
    if (t->assumptions.count && !options->script) {
        t->function = t->entry;
        t->entry = NULL;
    }
}

static ord_exit run(const ord_options *options)
{
    for (size_t i = 0; options->list && ord_pass_at(i); i++)
        printf("%-19s %s\n", ord_pass_at(i)->name, ord_pass_at(i)->summary);
    if (options->list)
        return ORD_EXIT_CLEAN;
    transforming t = {.options = options, .entry = options->entry, .is_first = true};
    if (t.entry && t.entry[0] == '@')
        t.entry++;
    read_specialising(&t);
    if (!options->script)
        return transform_all(&t);
    if (!check_script_path(options))
        return ORD_EXIT_TROUBLE;
    ord_options of_script = *options;
    of_script.paths = (ord_paths){(const char **)&options->script, .count = 1};
    return ord_load_inputs(&of_script,
                           (ord_loader){.for_diagnostics = true, .visit = take_script, .user = &t});
}

const ord_command ord_transform_command = {
    .name = "transform",
    .arguments = "PATH...",
    .summary = "Apply a transform script or passes to each module, and print the result",
    .example = "payload.mlir --script script.mlir",
    .options = " script entry pass assume omit-checks stop-after unroll list ",
    .helps =
        (const char *const[]){
            "entry", "its named sequence (default __transform_main), or the function of --assume",
            NULL},
    .run = run,
};
