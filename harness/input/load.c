/* Parsing each module of each input, and keeping the user's line numbers across a conversion. */
#include "input/load.h"
#include "ir/walk.h"
#include "report/report.h"
#include "text/lexer.h"

typedef struct file_load {
    ord_loader *loader;
    ord_arena *arena;
    ord_source_file file;
    ord_conversion *conversions; /* By module; NULL until one turns out to be in custom syntax. */
} file_load;

ord_exit ord_exit_for(ord_status status)
{
    return status == ORD_OK        ? ORD_EXIT_CLEAN
           : status == ORD_INVALID ? ORD_EXIT_FAULTS
                                   : ORD_EXIT_TROUBLE;
}

/* Turns each `loc(...)` after an op or an argument into spaces. Those that are values stay. */
static ord_source without_locations(ord_arena *arena, ord_source source)
{
    if (!source.length || !memmem(source.text, source.length, "loc(", 4))
        return source;
    char *text = ord_arena_text(arena, source.text, source.length);
    const char *start = NULL;
    int previous = 0;
    size_t depth = 0;
    for (ord_lexer lexer = ord_lexer_start(source); lexer.token.kind != ORD_TOKEN_END;
         ord_lexer_next(&lexer)) {
        ord_token token = lexer.token;
        bool is_value = previous < ORD_TOKEN_END && strchr("=[(<,", previous);
        if (!start && !is_value && ord_span_is(token.span, "loc") && lexer.cursor < lexer.end &&
            *lexer.cursor == '(')
            start = token.span.text;
        depth += start && token.kind == '(';
        if (start && token.kind == ')' && --depth == 0) {
            for (; start < lexer.cursor; start++)
                text[start - source.text] = *start == '\n' ? '\n' : ' ';
            start = NULL;
        }
        previous = token.kind;
    }
    return (ord_source){text, source.length, source.first_line};
}

/* One run of the tool costs more than parsing hundreds of modules twice, so all go together. */
static void convert_from(file_load *load, size_t first, ord_report *scratch_report)
{
    ord_loader *loader = load->loader;
    const ord_source *modules = load->file.modules.items;
    size_t count = 0, total = load->file.modules.count;
    ord_conversion *batch = ORD_NEW(load->arena, ord_conversion, total);
    size_t *origins = ORD_NEW(load->arena, size_t, total);
    for (size_t i = first; i < total; i++) {
        ord_module *module;
        if (ord_module_parse(loader->context, modules[i], scratch_report, &module) ==
            ORD_CUSTOM_SYNTAX) {
            batch[count].source =
                loader->for_diagnostics ? without_locations(load->arena, modules[i]) : modules[i];
            origins[count++] = i;
        }
        ord_module_destroy(module);
        ord_report_clear(scratch_report);
    }
    ord_convert(&loader->converter, load->arena, batch, count, true);

    load->conversions = ORD_NEW(load->arena, ord_conversion, total);
    for (size_t i = 0; i < count; i++) {
        /* Some dialect's syntax may have needed a location that was taken out. */
        if (batch[i].result == ORD_REFUSED && batch[i].source.text != modules[origins[i]].text) {
            batch[i].source = modules[origins[i]];
            ord_convert(&loader->converter, load->arena, &batch[i], 1, true);
        }
        load->conversions[origins[i]] = batch[i];
    }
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

/* With a conversion, takes out a location that the tool made up. Without one, as for bytecode,
 * the location is the user's and gives the line in the file that it was compiled from. */
static bool take_position(const ord_conversion *conversion, const ord_term **location,
                          ord_position *at)
{
    const ord_term *file = file_position(*location);
    if (!file)
        return false;
    ord_position found = {(uint32_t)file->ints[1],
                          file->num_ints > 2 ? (uint32_t)file->ints[2] : 1};
    if (conversion && !ord_conversion_locate(conversion, ord_term_span(file->children[0]), &found))
        return false;
    if (conversion)
        *location = NULL;
    *at = found;
    return found.line != 0;
}

static void restore_positions(ord_module *module, const ord_conversion *conversion)
{
    ord_position last = {conversion ? conversion->source.first_line : 1, 1};
    ORD_WALK (walk, module->root) {
        ord_position at;
        if (walk.event == ORD_ENTER_OP) {
            last = take_position(conversion, &walk.op->location, &at) ? at : last;
            walk.op->at = last;
        } else if (walk.event == ORD_ENTER_BLOCK) {
            walk.block->at = walk.op->at;
            for (size_t i = walk.block->num_arguments; i-- > 0;)
                if (take_position(conversion, &walk.block->arguments[i]->location, &at))
                    walk.block->at = at;
        }
    }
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
    /* The module may be sound, in a dialect that this tool was built without. */
    bool lacks_dialect = strstr(said, "not found for custom op");
    ord_report_add(report, &report->entries, lacks_dialect ? ORD_E_CUSTOM_SYNTAX : ORD_E_SYNTAX,
                   conversion->at, "custom syntax",
                   ord_format(load->arena, "text that `%s` can read", tool),
                   ord_format(load->arena, "this error: %s", said));
    if (lacks_dialect)
        ord_report_note(report, &report->entries, conversion->at,
                        "name a tool that has this dialect with --convert-with");
    return lacks_dialect ? ORD_CUSTOM_SYNTAX : ORD_INVALID;
}

static void parse_converted(file_load *load, ord_input *input)
{
    ord_report *report = input->report;
    ord_position custom_at =
        ord_report_diagnostic(report, ord_report_num_diagnostics(report) - 1)->at;
    ord_report_clear(report);
    if (!load->conversions)
        convert_from(load, input->index, report);
    const ord_conversion *conversion = &load->conversions[input->index];
    if (conversion->result != ORD_CONVERTED) {
        input->status = explain_failure(load, conversion, report, custom_at);
        return;
    }
    ord_source generic = {conversion->text.text, conversion->text.length, 1};
    input->status = ord_module_parse(load->loader->context, generic, report, &input->module);
    if (input->module)
        restore_positions(input->module, conversion);
    /* Positions in the tool's output would mean nothing to the user. */
    for (size_t i = 0; i < report->entries.diagnostics.count; i++) {
        report->entries.diagnostics.items[i].at = custom_at;
        report->entries.diagnostics.items[i].notes = NULL;
    }
    if (!input->module && report->entries.diagnostics.count)
        ord_report_note(report, &report->entries, custom_at,
                        "found in the converter's output for this module");
}

static ord_exit load_file(ord_loader *loader, ord_arena *arena, const char *path,
                          ord_report *report)
{
    file_load load = {.loader = loader, .arena = arena};
    if (!ord_read_source_file(&loader->converter, arena, path, &load.file))
        return ORD_EXIT_TROUBLE;
    ord_exit worst = ORD_EXIT_CLEAN;
    for (size_t i = 0; i < load.file.modules.count; i++) {
        ord_input input = {.file = &load.file, .index = i, .report = report};
        input.status =
            ord_module_parse(loader->context, load.file.modules.items[i], report, &input.module);
        if (input.status == ORD_CUSTOM_SYNTAX)
            parse_converted(&load, &input);
        else if (input.module && !load.file.text.text)
            restore_positions(input.module, NULL);
        if (input.status == ORD_NO_MEMORY)
            ord_complain("%s: out of memory", load.file.path);
        ord_exit result =
            input.status == ORD_NO_MEMORY ? ORD_EXIT_TROUBLE : loader->visit(loader->user, &input);
        worst = ORD_MAX(worst, result);
        ord_module_destroy(input.module);
        ord_report_clear(report);
    }
    return worst;
}

ord_exit ord_load(ord_loader *loader, ord_paths paths)
{
    ord_arena names = ord_fatal_arena(), contents = ord_fatal_arena();
    ord_report *report = ord_fatal_report();
    ord_paths files = {0};
    ord_exit worst = ord_find_inputs(&names, paths, &files) ? ORD_EXIT_CLEAN : ORD_EXIT_TROUBLE;
    for (size_t i = 0; i < files.count; i++) {
        ord_exit result = load_file(loader, &contents, files.items[i], report);
        worst = ORD_MAX(worst, result);
        ord_arena_release(&contents);
    }
    ord_report_destroy(report);
    ord_arena_release(&names);
    return worst;
}
