/* Parsing each module of each input, and keeping the user's line numbers across a conversion. */
#include "input/load.h"
#include "input/custom_names.h"
#include "input/dumps.h"
#include "ir/walk.h"
#include "report/report.h"
#include "text/lexer.h"

/* Starting the converter costs as much as converting forty modules, so files are read in groups
 * that share one run. */
enum { GROUP_FILES = 512, GROUP_BYTES = 4 << 20 };

typedef struct loaded_file {
    ord_source_file source;
    size_t first; /* The number of its first module within the group. */
} loaded_file;

typedef struct file_load {
    ord_loader *loader;
    ord_arena *arena;
    ORD_VEC(loaded_file) files;
    ORD_VEC(ord_source) modules;
    ord_conversion *conversions; /* By module; NULL until one turns out to be in custom syntax. */
} file_load;

ord_exit ord_exit_for(ord_status status)
{
    return status == ORD_OK        ? ORD_EXIT_CLEAN
           : status == ORD_INVALID ? ORD_EXIT_FAULTS
                                   : ORD_EXIT_TROUBLE;
}

static bool mentions(ord_source source, const char *word)
{
    return source.length && memmem(source.text, source.length, word, strlen(word));
}

static bool starts_location(ord_lexer lexer)
{
    if (!ord_span_is(lexer.token.span, "loc"))
        return false;
    ord_lexer_next(&lexer);
    return lexer.token.kind == '(';
}

/* Turns each `loc(...)` after an op or an argument into spaces. Those that are values stay. */
static ord_source without_locations(ord_arena *arena, ord_source source)
{
    if (!mentions(source, "loc"))
        return source;
    char *text = ord_arena_text(arena, source.text, source.length);
    const char *start = NULL;
    int previous = 0;
    size_t depth = 0;
    for (ord_lexer lexer = ord_lexer_start(source); lexer.token.kind != ORD_TOKEN_END;
         ord_lexer_next(&lexer)) {
        ord_token token = lexer.token;
        bool is_value = previous < ORD_TOKEN_END && strchr("=[(<,", previous);
        if (!start && !is_value && starts_location(lexer))
            start = token.span.text;
        depth += start && token.kind == '(';
        if (start && token.kind == ')' && --depth == 0) {
            for (; start < lexer.cursor; start++)
                text[start - source.text] = *start == '\n' ? '\n' : ' ';
            start = NULL;
        }
        previous = token.kind;
    }
    bool changed = memcmp(text, source.text, source.length) != 0;
    return changed ? (ord_source){text, source.length, source.first_line} : source;
}

static bool is_custom(const file_load *load, size_t index, ord_report *scratch)
{
    ord_module *module;
    ord_status status =
        ord_module_parse(load->loader->context, load->modules.items[index], scratch, &module);
    ord_module_destroy(module);
    ord_report_clear(scratch);
    return status == ORD_CUSTOM_SYNTAX;
}

/* Converts the modules with these numbers, with or without their own locations. A failure does not
 * replace an earlier refusal, which has a line to show. */
static void convert(file_load *load, const size_t *chosen, size_t count, bool as_written)
{
    ord_conversion *batch = ORD_NEW(load->arena, ord_conversion, count);
    for (size_t i = 0; i < count; i++) {
        ord_source source = load->modules.items[chosen[i]];
        batch[i].source = as_written ? source : without_locations(load->arena, source);
    }
    ord_convert(&load->loader->converter, load->arena, batch, count, true);
    for (size_t i = 0; i < count; i++)
        if (batch[i].result != ORD_CONVERTER_FAILED ||
            load->conversions[chosen[i]].result != ORD_REFUSED)
            load->conversions[chosen[i]] = batch[i];
}

/* One run of the tool costs more than parsing hundreds of modules twice, so all go together. */
static void convert_from(file_load *load, size_t first, ord_report *scratch)
{
    size_t count = 0, again = 0, total = load->modules.count;
    size_t *chosen = ORD_NEW(load->arena, size_t, total);
    for (size_t i = first; i < total; i++)
        if (i == first || is_custom(load, i, scratch))
            chosen[count++] = i;
    load->conversions = ORD_NEW(load->arena, ord_conversion, total);
    convert(load, chosen, count, !load->loader->for_diagnostics);

    /* Some dialect's syntax may have needed a location that was taken out. */
    for (size_t i = 0; i < count; i++) {
        const ord_conversion *done = &load->conversions[chosen[i]];
        if (done->result == ORD_REFUSED && done->source.text != load->modules.items[chosen[i]].text)
            chosen[again++] = chosen[i];
    }
    convert(load, chosen, again, true);
}

/* The first file position inside a location, or NULL. */
static const ord_term *file_position(const ord_term *location)
{
    while (location && location->kind == ORD_ATTR_LOCATION &&
           location->ints[0] != ORD_LOCATION_FILE) {
        size_t inner = location->ints[0] != ORD_LOCATION_CALLSITE;
        location = inner < location->num_children ? location->children[inner] : NULL;
    }
    return location && location->kind == ORD_ATTR_LOCATION ? location : NULL;
}

typedef struct restorer {
    const ord_conversion *conversion; /* NULL for bytecode. */
    bool keeps_locations;
    ord_module *module;
    ord_name_finder finder;
} restorer;

/* With a conversion, takes out a location that the tool made up. Without one, the location is the
 * user's and gives the line in the file that the bytecode was compiled from. */
static bool take_position(const restorer *r, const ord_term **location, ord_position *at)
{
    const ord_term *file = file_position(*location);
    if (!file)
        return false;
    *at = (ord_position){(uint32_t)file->ints[1], file->num_ints > 2 ? (uint32_t)file->ints[2] : 1};
    if (!r->conversion)
        return at->line != 0;
    if (!ord_conversion_locate(r->conversion, ord_term_span(file->children[0]), at))
        return false;
    if (!r->keeps_locations)
        *location = NULL;
    return true;
}

static void restore(void *data)
{
    const restorer *r = data;
    ord_position last = {r->conversion ? r->conversion->source.first_line : 1, 1};
    ORD_WALK (walk, r->module->root) {
        ord_position at;
        if (walk.event == ORD_ENTER_OP) {
            bool is_own = take_position(r, &walk.op->location, &at);
            walk.op->at = last = is_own ? at : last;
            if (is_own)
                ord_find_op_names(&r->finder, walk.op);
        } else if (walk.event == ORD_ENTER_BLOCK) {
            walk.block->at = walk.op->at;
            for (size_t i = walk.block->num_arguments; i-- > 0;)
                if (take_position(r, &walk.block->arguments[i]->location, &at)) {
                    walk.block->at = at;
                    ord_find_argument_name(&r->finder, walk.block->arguments[i], at);
                }
        }
    }
}

static ord_written_names *names_for(const file_load *load, ord_input *input)
{
    return load->loader->keeps_names ? &input->names : NULL;
}

static void restore_positions(const file_load *load, ord_input *input,
                              const ord_conversion *conversion)
{
    /* Text that was once piped through a tool has locations that look like the made-up ones. */
    restorer r = {conversion, conversion && mentions(conversion->source, "<stdin>"),
                  .module = input->module};
    if (conversion)
        r.finder = ord_name_finder_of(load->arena, input->source, names_for(load, input));
    if (ord_try((ord_arena *[]){&input->module->arena, NULL, NULL}, restore, &r) != ORD_OK)
        ord_die("out of memory");
}

static ord_status explain_failure(const file_load *load, const ord_conversion *conversion,
                                  ord_report *report, ord_position custom_at)
{
    const char *tool = load->loader->converter.command;
    const char *said = ord_excerpt(load->arena, conversion->text);
    if (conversion->result == ORD_CONVERTER_MISSING) {
        ord_report_add(report, &report->entries, ORD_E_CUSTOM_SYNTAX, custom_at, "module",
                       "generic syntax, or an installed mlir-opt",
                       "custom syntax; convert it with `" ORD_CONVERT_COMMAND
                       "`, or name a tool with --convert-with");
        return ORD_CUSTOM_SYNTAX;
    }
    tool = ord_excerpt(load->arena, ord_span_of(tool));
    if (conversion->result == ORD_CONVERTER_FAILED) {
        ord_report_add(report, &report->entries, ORD_E_CUSTOM_SYNTAX, custom_at, "custom syntax",
                       ord_format(load->arena, "`%s` to convert it", tool),
                       ord_format(load->arena, "a failure: %s", said));
        return ORD_CUSTOM_SYNTAX;
    }
    bool lacks_dialect = ord_conversion_lacks_dialect(conversion);
    ord_report_add(report, &report->entries, lacks_dialect ? ORD_E_CUSTOM_SYNTAX : ORD_E_SYNTAX,
                   conversion->at, "custom syntax",
                   ord_format(load->arena, "text that `%s` can read", tool),
                   ord_format(load->arena, "this error: %s", said));
    if (lacks_dialect)
        ord_report_note(report, &report->entries, conversion->at,
                        "name a tool that has this dialect with --convert-with");
    return lacks_dialect ? ORD_CUSTOM_SYNTAX : ORD_INVALID;
}

static void parse_converted(file_load *load, size_t index, ord_input *input)
{
    ord_report *report = input->report;
    ord_position custom_at =
        ord_report_diagnostic(report, ord_report_num_diagnostics(report) - 1)->at;
    ord_report_clear(report);
    if (!load->conversions)
        convert_from(load, index, report);
    const ord_conversion *conversion = &load->conversions[index];
    if (conversion->result != ORD_CONVERTED) {
        input->status = explain_failure(load, conversion, report, custom_at);
        return;
    }
    ord_source generic = {conversion->text.text, conversion->text.length, 1};
    input->status = ord_module_parse(load->loader->context, generic, report, &input->module);
    if (input->module)
        restore_positions(load, input, conversion);
    /* Positions in the tool's output would mean nothing to the user. */
    for (size_t i = 0; i < report->entries.diagnostics.count; i++) {
        report->entries.diagnostics.items[i].at = custom_at;
        report->entries.diagnostics.items[i].notes = NULL;
    }
    if (!input->module && report->entries.diagnostics.count)
        ord_report_note(report, &report->entries, custom_at,
                        "found in the converter's output for this module");
}

typedef struct dump_load {
    const ord_loader *loader;
    ord_input input;
    ord_exit worst;
} dump_load;

/* With no module, it visits the fault that ended the dump. */
static void visit_graph(void *user, ord_module *module)
{
    dump_load *d = user;
    d->input.module = module;
    d->input.source = (ord_source){"", 0, module ? module->root->at.line : 1};
    ord_exit result = d->loader->visit(d->loader->user, &d->input);
    d->worst = ORD_MAX(d->worst, result);
    ord_report_clear(d->input.report);
    d->input.index++;
}

static ord_exit visit_dump(const ord_loader *loader, const ord_source_file *file,
                           ord_report *report)
{
    dump_load d = {loader, .input = {.file = file, .report = report}};
    d.input.status = ord_read_dump(file, loader->context, report, visit_graph, &d);
    if (ord_report_num_diagnostics(report))
        visit_graph(&d, NULL);
    return ORD_MAX(d.worst, ord_exit_for(d.input.status));
}

static ord_exit visit_file(file_load *load, const loaded_file *file, ord_report *report)
{
    const ord_loader *loader = load->loader;
    const ord_source_file *source = &file->source;
    if (source->is_dump)
        return visit_dump(loader, source, report);
    ord_exit worst = ORD_EXIT_CLEAN;
    for (size_t i = 0; i < source->modules.count; i++) {
        ord_input input = {source, i, source->modules.items[i], .report = report};
        input.status = ord_module_parse_named(loader->context, input.source, report, &input.module,
                                              source->text.text ? names_for(load, &input) : NULL);
        if (input.status == ORD_CUSTOM_SYNTAX)
            parse_converted(load, file->first + i, &input);
        else if (input.module && !source->text.text)
            restore_positions(load, &input, NULL);
        if (input.status == ORD_NO_MEMORY)
            ord_complain("%s: out of memory", source->path);
        ord_exit result =
            input.status == ORD_NO_MEMORY ? ORD_EXIT_TROUBLE : loader->visit(loader->user, &input);
        worst = ORD_MAX(worst, result);
        ord_module_destroy(input.module);
        ord_report_clear(report);
    }
    return worst;
}

/* Reads files from `*next` on until the group is full. False if one of them cannot be read. */
static bool read_group(file_load *load, ord_paths paths, size_t *next)
{
    bool all_read = true;
    for (size_t bytes = 0;
         *next < paths.count && load->files.count < GROUP_FILES && bytes < GROUP_BYTES; ++*next) {
        loaded_file file = {.first = load->modules.count};
        if (!ord_read_source_file(&load->loader->converter, load->arena, paths.items[*next], false,
                                  &file.source)) {
            all_read = false;
            continue;
        }
        ORD_PUSH(load->arena, load->files, file);
        /* It may hold a descriptor. */
        bytes += file.source.is_dump ? GROUP_BYTES : 0;
        for (size_t i = 0; i < file.source.modules.count; i++) {
            ORD_PUSH(load->arena, load->modules, file.source.modules.items[i]);
            bytes += file.source.modules.items[i].length + 1;
        }
    }
    return all_read;
}

ord_exit ord_load(ord_loader *loader, ord_paths paths)
{
    ord_arena names = ord_fatal_arena(), contents = ord_fatal_arena();
    ord_report *report = ord_fatal_report();
    ord_paths files = {0};
    ord_exit worst = ord_find_inputs(&names, paths, &files) ? ORD_EXIT_CLEAN : ORD_EXIT_TROUBLE;
    for (size_t next = 0; next < files.count; ord_arena_release(&contents)) {
        file_load load = {.loader = loader, .arena = &contents};
        if (!read_group(&load, files, &next))
            worst = ORD_EXIT_TROUBLE;
        for (size_t i = 0; i < load.files.count; i++) {
            ord_exit result = visit_file(&load, &load.files.items[i], report);
            worst = ORD_MAX(worst, result);
        }
    }
    ord_report_destroy(report);
    ord_arena_release(&names);
    return worst;
}
