/* `ordeal run`. */
#include "cli/options.h"
#include "input/arguments.h"
#include "input/world.h"
#include "output/json.h"
#include "output/text.h"
#include "output/values.h"
#include "text/print.h"
#include "text/split.h"

#include <inttypes.h>

typedef struct running {
    const ord_options *options;
    const ord_input *input;
    ord_arena arena;
    const ord_op *function;
    size_t count; /* Of parameters. */
    ord_form *forms;
    ord_datum *arguments;
    ord_world world;
    ord_machine *machine;
} running;

static bool complain(running *r, const char *fault)
{
    unsigned line = r->function ? r->function->at.line : r->input->source.first_line;
    ord_complain("%s:%u: %s", r->input->file->path, ORD_MAX(line, 1), fault);
    return false;
}

static const char *name_of(running *r, const ord_op *function)
{
    return ord_excerpt(&r->arena, ord_name_of(function));
}

static bool choose_function(running *r)
{
    enum { MOST_NAMED = 8 };
    const ord_module *module = r->input->module;
    const char *entry = r->options->entry;
    if (entry && *entry == '@')
        entry++;
    r->function = ord_find_top_symbol(module, "func.func", ord_span_of(entry ? entry : "main"));
    if (r->function)
        return true;
    ord_buffer names = {.arena = &r->arena};
    size_t count = 0;
    const ord_op *last = NULL;
    ORD_EACH_OP (op, module->root->regions[0]->first)
        if (ord_function_has_body(op) && count++ < MOST_NAMED)
            ord_buffer_format(&names, "%s@%s", count > 1 ? ", " : "", name_of(r, last = op));
    if (!entry && count == 1)
        return (r->function = last) != NULL;
    const char *choice = count
                             ? ord_format(&r->arena, "the module has %s%s", ord_buffer_text(&names),
                                          count > MOST_NAMED ? " and more" : "")
                             : "the module has no function with a body at its top";
    return complain(r, entry ? ord_format(&r->arena, "there is no function @%s; %s", entry, choice)
                             : ord_format(&r->arena, "name a function with --entry; %s", choice));
}

static bool read_arguments(running *r)
{
    const ord_term *type = ord_function_type(r->function);
    ord_paths words = r->options->paths;
    r->count = ord_type_inputs(type).count;
    if (words.count - 1 != r->count)
        return complain(r,
                        ord_format(&r->arena, "@%s has type %s: wanted %s, got %zu",
                                   name_of(r, r->function), ord_term_show(&r->arena, type),
                                   ord_plural(&r->arena, r->count, "argument"), words.count - 1));
    r->forms = ORD_NEW(&r->arena, ord_form, r->count);
    r->arguments = ORD_NEW(&r->arena, ord_datum, r->count);
    for (size_t i = 0; i < r->count; i++) {
        r->forms[i] = ord_form_of(type->children[i], &r->arena);
        const char *fault =
            ord_form_can_be_given(&r->forms[i])
                ? ord_read_argument(&r->arena, r->input->module, words.items[i + 1], &r->forms[i],
                                    r->options->memory << 20, &r->arguments[i])
                : "the interpreter takes no argument of this type";
        if (fault)
            return complain(r, ord_format(&r->arena, "argument %zu of @%s (%s): %s", i,
                                          name_of(r, r->function),
                                          ord_term_show(&r->arena, type->children[i]), fault));
    }
    return true;
}

static bool read_writes(running *r)
{
    ord_entry entry = {r->input->module, r->forms, r->arguments, r->count};
    for (size_t i = 0; i < r->options->writes.count; i++) {
        const char *text = r->options->writes.items[i];
        const char *fault = ord_read_scripted_write(&r->arena, text, &entry, &r->world);
        if (fault)
            return complain(r, ord_format(&r->arena, "--at-yield %s: %s", text, fault));
    }
    return true;
}

/* Adds it to the array if there is one, and otherwise prints it. */
static void show(running *r, json_t *array, const char *what, size_t index, const ord_form *form,
                 ord_buffer *value)
{
    const char *type = ord_term_show(&r->arena, form->type), *text = ord_buffer_text(value);
    if (array)
        json_array_append_new(array, json_pack("{sIsoso}", "index", (json_int_t)index, "type",
                                               ord_json_text(type), "value", ord_json_text(text)));
    else
        printf("%s %zu = %s : %s\n", what, index, text, type);
    value->count = 0;
}

static void show_values(running *r, ord_execution run, json_t *results, json_t *memory)
{
    ord_buffer value = {.arena = &r->arena};
    for (size_t i = 0; i < run.num_results; i++) {
        ord_write_returned(&value, &run.results[i], SIZE_MAX);
        show(r, results, "result", i, run.results[i].form, &value);
    }
    for (size_t i = 0; run.halt == ORD_RETURNED && i < r->count; i++) {
        const ord_store *store = ord_machine_argument(r->machine, i);
        if (store)
            ord_write_storage(&value, &r->forms[i], store->bytes, SIZE_MAX);
        else if (ord_form_is_memory(&r->forms[i]))
            ord_buffer_put(&value, "freed");
        if (value.count)
            show(r, memory, "argument", i, &r->forms[i], &value);
    }
}

static void show_globals(running *r, json_t *array)
{
    ORD_EACH_OP (op, r->input->module->root->regions[0]->first) {
        const ord_store *store =
            ord_is_mutable_global(op) ? ord_machine_global(r->machine, op) : NULL;
        if (!store)
            continue;
        ord_form form = ord_form_of(ord_op_peek_attr(op, "type"), &r->arena);
        ord_buffer value = {.arena = &r->arena};
        ord_write_storage(&value, &form, store->bytes, SIZE_MAX);
        const char *type = ord_term_show(&r->arena, form.type), *text = ord_buffer_text(&value);
        if (array)
            json_array_append_new(
                array, json_pack("{sososo}", "name", ord_json_text(name_of(r, op)), "type",
                                 ord_json_text(type), "value", ord_json_text(text)));
        else
            printf("global @%s = %s : %s\n", name_of(r, op), text, type);
    }
}

static void show_effects(running *r, const ord_execution *run, json_t *array)
{
    ord_buffer text = {.arena = &r->arena};
    for (size_t i = 0; i < run->num_effects; i++, text.count = 0) {
        ord_write_effect(&text, &run->effects[i]);
        if (array)
            json_array_append_new(array, ord_json_text(ord_buffer_text(&text)));
        else
            puts(ord_buffer_text(&text));
    }
}

static const char *miss_of(running *r, const ord_execution *run)
{
    ord_buffer text = {.arena = &r->arena};
    ord_write_miss(&text, &run->first_miss);
    return ord_buffer_text(&text);
}

static void show_as_text(running *r, const ord_execution *run)
{
    const ord_op *missed = run->first_miss.op;
    show_effects(r, run, NULL);
    show_values(r, *run, NULL, NULL);
    if (r->options->globals && run->halt == ORD_RETURNED)
        show_globals(r, NULL);
    if (missed)
        printf("missed at line %u: %s\n", (unsigned)missed->at.line, miss_of(r, run));
    else if (r->options->test_conditions && run->halt == ORD_RETURNED)
        puts("every condition held");
    if (r->options->stats)
        printf("ops = %" PRIu64 ", checks = %" PRIu64 ", failures = %" PRIu64 "\n",
               run->ops_executed, run->checks, run->failures);
    fflush(stdout);
}

static void show_as_json(running *r, bool is_ok, const ord_execution *run)
{
    json_t *verdict = ord_json_verdict(r->input, is_ok, NULL);
    json_t *results = json_array(), *memory = json_array(), *effects = json_array();
    const ord_op *missed = run->first_miss.op;
    bool has_returned = r->machine && run->halt == ORD_RETURNED;
    if (has_returned)
        show_values(r, *run, results, memory);
    show_effects(r, run, effects);
    json_object_update_new(verdict,
                           json_pack("{sososIsIsIsIso}", "results", results, "memory", memory,
                                     "ops", (json_int_t)run->ops_executed, "fuel",
                                     (json_int_t)run->fuel_used, "checks", (json_int_t)run->checks,
                                     "failures", (json_int_t)run->failures, "effects", effects));
    if (r->options->globals)
        json_object_set_new(verdict, "globals", json_array());
    if (r->options->globals && has_returned)
        show_globals(r, json_object_get(verdict, "globals"));
    if (r->options->test_conditions)
        json_object_set_new(verdict, "missed",
                            missed ? json_pack("{sIso}", "line", (json_int_t)missed->at.line,
                                               "message", ord_json_text(miss_of(r, run)))
                                   : json_null());
    ord_json_print_line(verdict);
}

/* `run` is NULL if the module did not get that far. */
static ord_exit conclude(running *r, ord_status status, const ord_execution *run)
{
    if (status == ORD_NO_MEMORY)
        ord_die("%s: out of memory", r->input->file->path);
    if (ord_wants_json(r->options)) {
        show_as_json(r, status == ORD_OK, run ? run : &(ord_execution){0});
        return ord_exit_for(status);
    }
    if (run)
        show_as_text(r, run);
    if (status != ORD_OK || !run)
        ord_show_report(stderr, r->input);
    return ord_exit_for(status);
}

static void trace_op(void *user, ord_machine *machine, const ord_op *op)
{
    (void)user;
    fprintf(stderr, "%" PRIu64 ": line %u: %s\n", ord_machine_so_far(machine)->ops_executed,
            (unsigned)op->at.line, op->name->text);
}

static ord_exit run_module(running *r)
{
    const ord_input *input = r->input;
    ord_status status =
        input->module ? ord_module_verify(input->module, 0, input->report) : input->status;
    if (status != ORD_OK || !input->module)
        return conclude(r, status, NULL);
    if (!choose_function(r) || !read_arguments(r) || !read_writes(r))
        return ORD_EXIT_TROUBLE;
    if (!(r->machine = ord_machine_create(input->module)))
        return conclude(r, ORD_NO_MEMORY, NULL);
    ord_machine_options options = {
        .fuel = r->options->fuel,
        .memory = r->options->memory << 20,
        .world = r->world,
        .failing_check = r->options->fail_check,
        .conditions = r->options->test_conditions ? ORD_TESTS_CONDITIONS : ORD_IGNORES_CONDITIONS,
        .before_op = r->options->trace ? trace_op : NULL};
    ord_execution run = ord_machine_run(r->machine, r->function, r->arguments, &options);
    return conclude(r, ord_machine_report(r->machine, input->report), &run);
}

typedef struct visits {
    const ord_options *options;
    ord_world world; /* With only the streams, which every module shares. */
    size_t count;
} visits;

static ord_exit run_one(void *user, const ord_input *input)
{
    visits *v = user;
    if (!ord_is_chosen(v->options, input->index))
        return ORD_EXIT_CLEAN;
    if (v->count++ && !ord_wants_json(v->options))
        puts(ORD_SPLIT_MARKER);
    running r = {v->options, input, .arena = ord_fatal_arena(), .world = v->world};
    ord_exit result = run_module(&r);
    ord_machine_destroy(r.machine);
    ord_arena_release(&r.arena);
    return result;
}

static ord_exit run(const ord_options *options)
{
    if (options->memory > ORD_HUGE_BYTES >> 20)
        ord_usage_error(&ord_run_command, "--memory must be less than 2^48 bytes");
    ord_options of_file = *options;
    of_file.paths.count = 1;
    visits v = {.options = options};
    for (size_t i = 0; i < options->streams.count; i++) {
        const char *fault = ord_read_stream(options->arena, options->streams.items[i], &v.world);
        if (fault)
            ord_usage_error(&ord_run_command, "--stream %s: %s", options->streams.items[i], fault);
    }
    ord_exit result = ord_load_inputs(
        &of_file, (ord_loader){.for_diagnostics = true, .visit = run_one, .user = &v});
    if (!v.count && result == ORD_EXIT_CLEAN)
        ord_die("%s: there is no module at --index", options->paths.items[0]);
    return result;
}

const ord_command ord_run_command = {
    .name = "run",
    .arguments = "PATH [ARG]...",
    .summary = "Interpret a function, and print its results and the memory that it was given",
    .example = "scale.mlir --entry scale '[1, 2, 3]' -0.5",
    .options = " entry index fuel memory format stream at-yield fail-check test-conditions globals "
               "stats trace ",
    .formats = "text or json",
    .helps = ORD_NAMES("entry", "the function (default: main, or the only one)", "memory",
                       "cap on its frames and storages (default 256)", "trace",
                       "list each op that runs, on standard error"),
    .run = run,
};
