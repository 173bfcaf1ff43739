/* The JSON forms of verdicts. docs/diagnostics.md lists their fields, which are a promise. */
#include "output/json.h"
#include "ideal/ideal.h"
#include "output/text.h"

#include <stdlib.h>

json_t *ord_json_text(const char *text)
{
    json_t *string = json_string(text);
    if (string)
        return string;
    ord_arena arena = ord_fatal_arena();
    ord_buffer escaped = {.arena = &arena};
    for (; *text; text++)
        ord_buffer_format(&escaped, *text & 0x80 ? "\\%02X" : "%c", (unsigned char)*text);
    string = json_string(ord_buffer_text(&escaped));
    ord_arena_release(&arena);
    return string;
}

static json_t *at(json_t *object, ord_position position)
{
    json_object_set_new(object, "line", json_integer(position.line));
    json_object_set_new(object, "column", json_integer(position.column));
    return object;
}

static json_t *path_array(const ord_diagnostic *diagnostic)
{
    static const char *const moves[] = {"center", "input", "output"};
    json_t *array = json_array();
    for (size_t i = 0; i < diagnostic->path_length; i++) {
        const ord_path_step *step = &diagnostic->path[i];
        json_t *object =
            json_pack("{ss so}", "step", moves[step->move], "node", ord_json_text(step->node));
        if (step->move == ORD_TO_INPUT)
            json_object_set_new(object, "index", json_integer((json_int_t)step->index));
        json_array_append_new(array, at(object, step->at));
    }
    return array;
}

json_t *ord_json_diagnostic(const ord_diagnostic *diagnostic)
{
    json_t *notes = json_array();
    for (const ord_note *note = diagnostic->notes; note; note = note->next)
        json_array_append_new(
            notes, at(json_pack("{so}", "message", ord_json_text(note->message)), note->at));
    json_t *object = at(json_pack("{so}", "code", ord_json_text(diagnostic->code)), diagnostic->at);
    json_object_set_new(object, "message", ord_json_text(diagnostic->message));
    json_object_set_new(object, "wanted", ord_json_text(diagnostic->wanted));
    json_object_set_new(object, "actual", ord_json_text(diagnostic->actual));
    json_object_set_new(object, "notes", notes);
    if (diagnostic->path_length)
        json_object_set_new(object, "path", path_array(diagnostic));
    return object;
}

static json_t *check_object(const char *op, const char *check, ord_position position)
{
    return at(json_pack("{soso}", "op", ord_json_text(op), "check", ord_json_text(check)),
              position);
}

static json_t *trace_array(const ord_trace *trace)
{
    json_t *array = json_array();
    for (size_t i = 0; i < trace->events.count; i++) {
        const ord_event *event = &trace->events.items[i];
        if (!ord_event_is_shown(event))
            continue;
        json_t *object = check_object(ord_op_name(event->op), event->name,
                                      event->block ? event->block->at : event->op->at);
        json_object_set_new(object, "step", json_integer(event->step));
        json_object_set_new(object, "outcome", json_string(ord_outcome_name(event->outcome)));
        json_array_append_new(array, object);
    }
    return array;
}

static void describe_graph(json_t *verdict, const ord_op *graph)
{
    for (const char *const *name = ORD_NAMES("method", "phase"); *name; name++) {
        const char *text = ord_ideal_text(graph, *name).text;
        json_object_set_new(verdict, *name, text ? ord_json_text(text) : json_null());
    }
    json_int_t count = 0;
    if (graph->num_regions && graph->regions[0]->first)
        ORD_EACH_OP (op, graph->regions[0]->first)
            count += ord_ideal_class(op) && !ord_op_is(op, ORD_IDEAL_UNKNOWN);
    json_object_set_new(verdict, "nodes", json_integer(count));
    for (const char *const *name = ORD_NAMES("mach", "partial", "before_igvn"); *name; name++)
        json_object_set_new(verdict, *name, json_boolean(ord_ideal_flag(graph, *name)));
}

json_t *ord_json_verdict(const ord_input *input, bool ok, const ord_trace *trace)
{
    const ord_report *report = input->report;
    json_t *diagnostics = json_array(), *skips = json_array();
    for (size_t i = 0; i < ord_report_num_diagnostics(report); i++)
        json_array_append_new(diagnostics, ord_json_diagnostic(ord_report_diagnostic(report, i)));
    for (size_t i = 0; i < ord_report_num_skips(report); i++) {
        const ord_skip *skip = ord_report_skip(report, i);
        json_t *object = check_object(skip->op, skip->check, skip->at);
        json_object_set_new(object, "cause",
                            check_object(skip->cause_op, skip->cause_check, skip->cause_at));
        json_array_append_new(skips, object);
    }
    json_t *verdict =
        json_pack("{so sI sb so so sI}", "file", ord_json_text(input->file->path), "index",
                  (json_int_t)input->index, "ok", ok, "diagnostics", diagnostics, "skipped", skips,
                  "undefined_ops", (json_int_t)ord_report_num_undefined_ops(report));
    if (input->module && ord_ideal_sole_graph(input->module))
        describe_graph(verdict, ord_ideal_sole_graph(input->module));
    if (trace)
        json_object_set_new(verdict, "trace", trace_array(trace));
    return verdict;
}

static char *dump(json_t *value, size_t flags)
{
    char *text = json_dumps(value, flags | JSON_REAL_PRECISION(6));
    json_decref(value);
    if (!text)
        ord_die("out of memory");
    return text;
}

void ord_json_print_line(json_t *value)
{
    char *text = dump(value, 0);
    puts(text);
    free(text);
}

static void write_file(const char *path, json_t *value, size_t flags)
{
    ord_arena arena = ord_fatal_arena();
    char *text = dump(value, flags);
    ord_write_file(path, ord_span_of(ord_format(&arena, "%s\n", text)));
    free(text);
    ord_arena_release(&arena);
}

void ord_json_write_file(const char *path, json_t *value)
{
    write_file(path, value, JSON_INDENT(2));
}

void ord_json_write_compact_file(const char *path, json_t *value)
{
    write_file(path, value, JSON_COMPACT);
}
