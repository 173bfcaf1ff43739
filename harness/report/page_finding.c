/* One finding: a line that opens on its explanation, path, reproducer and stack. */
#include "folder/evidence.h"
#include "input/op_names.h"
#include "report/page_parts.h"
#include "system/fatal.h"

#include <stdio.h>

/* Bytes of reproducers: each has its share of the first, within the other two. */
enum { ALL_SHOWN = 8 << 20, LEAST_SHOWN = 16 << 10, MOST_SHOWN = 128 << 10 };

typedef struct view {
    ord_buffer *out;
    const ord_folder *folder; /* Its arena lasts only for this finding. */
    const ord_saved_finding *finding;
    const json_t *path;
} view;

static void put_line(const view *v, const ord_listed_finding *listed)
{
    const ord_saved_finding *f = v->finding;
    const char *state = ord_state_name(f->state), *kind = ord_finding_name(f->kind);
    ord_put_html(v->out,
                 "<details id=\"finding-%s\" data-dialect=\"%s\" data-kind=\"%s\" "
                 "data-state=\"%s\">\n<summary><span class=\"tags\">",
                 ord_uri_path(v->folder->arena, f->id), listed->dialect, kind, state);
    if (f->state != ORD_STATE_FAILING)
        ord_put_html(v->out, "<b class=\"state\">%s</b> ", state);
    ord_put_html(v->out, "<b class=\"kind\">%s</b></span> <strong>%s</strong> <code>%s</code> ",
                 kind, f->op, f->signature);
    bool is_ordering_bug = *ord_text_field(f->facts, "broken_invariant");
    bool stands_out = listed->is_fresh && f->state == ORD_STATE_FAILING;
    ord_buffer_put(v->out, stands_out ? "<small><em>just found</em> " : "<small>");
    ord_put_html(v->out, "%s%s%s</small></summary>\n", f->phase,
                 *f->phase && is_ordering_bug ? ", " : "", is_ordering_bug ? "ordering bug" : "");
}

static void put_heading(const view *v, const char *title, const char *note, bool can_be_copied)
{
    ord_put_html(v->out, "<h3>%s <small>%s</small>", title, note);
    if (can_be_copied)
        ord_put_html(v->out, "<button type=\"button\" class=\"copy\" title=\"Copy: %s\"></button>",
                     title);
    ord_buffer_put(v->out, "</h3>\n");
}

static void put_block(const view *v, const char *title, const char *text)
{
    if (!*text)
        return;
    put_heading(v, title, "", true);
    ord_put_html(v->out, "<pre><code>%s</code></pre>\n", text);
}

static void put_path(const view *v, const json_t *violation)
{
    ord_arena *arena = v->folder->arena;
    put_heading(v, "Path to the misshapen node", ord_text_field(violation, "code"), false);
    ord_buffer_put(v->out, "<ol class=\"path\">\n");
    for (size_t i = 0; i < json_array_size(v->path); i++) {
        const json_t *step = json_array_get(v->path, i);
        bool has_index = json_object_get(step, "index");
        ord_put_html(
            v->out, "<li><i>%s%s%s</i> <span><b>%s</b> <small>line %s</small></span></li>\n",
            ord_text_field(step, "step"), has_index ? " " : "",
            has_index ? ord_grouped(arena, ord_count_field(step, "index")) : "",
            ord_text_field(step, "node"), ord_grouped(arena, ord_count_field(step, "line")));
    }
    ord_put_html(v->out, "</ol>\n<p>Wanted %s, got %s.</p>\n", ord_text_field(violation, "wanted"),
                 ord_text_field(violation, "actual"));
}

/* The lines of the path, or else those of the op. */
static bool is_marked(const view *v, ord_span line, size_t number)
{
    for (size_t i = 0; i < json_array_size(v->path); i++)
        if (ord_count_field(json_array_get(v->path, i), "line") == number)
            return true;
    return !v->path && *v->finding->op && ord_span_is(ord_op_of_line(line), v->finding->op);
}

static void put_ir(const view *v, ord_span text)
{
    ord_buffer_put(v->out, "<pre><code>");
    for (size_t number = 1; text.length; number++) {
        ord_span line = ord_span_line(&text);
        if (ord_span_starts(ord_span_trim(line), "//"))
            ord_put_markup(v->out, "<i>", line, "</i>\n");
        else if (is_marked(v, line, number))
            ord_put_markup(v->out, "<mark>", line, "</mark>\n");
        else
            ord_put_markup(v->out, "", line, "\n");
    }
    ord_buffer_put(v->out, "</code></pre>\n");
}

/* A copy that differs from the file might not reproduce, so there is none to be had. */
static void put_reproducer(const view *v)
{
    size_t share = ALL_SHOWN / v->folder->findings.count,
           most = ORD_MIN(ORD_MAX(share, LEAST_SHOWN), MOST_SHOWN);
    char *bytes = ORD_NEW(v->folder->arena, char, most + 1);
    FILE *file = fopen(ord_finding_path(v->folder, v->finding, "repro.mlir"), "rbe");
    if (!file) {
        put_heading(v, "Reproducer", "is missing from the folder", false);
        return;
    }
    size_t length = fread(bytes, 1, most + 1, file);
    fclose(file);
    ord_span text = {bytes, ORD_MIN(length, most)};
    if (memchr(bytes, '\0', text.length)) {
        put_heading(v, "Reproducer", "is binary; take repro.mlir", false);
        return;
    }
    const char *flaw = length > most            ? "is cut short here; take repro.mlir"
                       : !ord_fits_markup(text) ? "has bytes that are not text; take repro.mlir"
                                                : NULL;
    bool is_unreduced = json_is_false(json_object_get(v->finding->facts, "reduced"));
    put_heading(v, "Reproducer", flaw ? flaw : is_unreduced ? "not fully reduced" : "", !flaw);
    put_ir(v, text);
}

static void put_stack(const view *v, const json_t *frames)
{
    put_heading(v, "Stack", "report.md has the log", true);
    ord_buffer_put(v->out, "<pre><code>");
    for (size_t i = 0; i < json_array_size(frames); i++) {
        const json_t *frame = json_array_get(frames, i);
        ord_put_html(v->out, "%s <i>%s</i>\n", ord_text_field(frame, "function"),
                     ord_text_field(frame, "place"));
    }
    ord_buffer_put(v->out, "</code></pre>\n");
}

static void put_links(const view *v)
{
    static const char *const files[] = {"repro.mlir", "original.mlir", "report.md"};
    ord_arena *arena = v->folder->arena;
    const ord_saved_finding *f = v->finding;
    const char *id = ord_uri_path(arena, f->id);
    ord_put_html(v->out, "<p class=\"links\"><a href=\"#finding-%s\">%s</a>", id, f->id);
    for (size_t i = 0; i < ORD_COUNT(files); i++)
        if (ord_exists(ord_finding_path(v->folder, f, files[i])))
            ord_put_html(v->out, " <a href=\"findings/%s/%s\">%s</a>", id, files[i], files[i]);
    if (f->found_ms)
        ord_put_html(v->out, " <span>First met %s UTC</span>", ord_minute(arena, f->found_ms));
    ord_buffer_put(v->out, "</p>\n");
}

static void put_body(const view *v)
{
    const ord_saved_finding *f = v->finding;
    const char *explanation = ord_text_field(f->facts, "explanation");
    json_t *evidence = ord_read_evidence(v->folder, f);
    if (*f->detail)
        ord_put_html(v->out, "<p class=\"detail\">%s</p>\n", f->detail);
    if (*explanation)
        ord_put_html(v->out, "<p>%s</p>\n", explanation);
    if (json_array_size(v->path))
        put_path(v, json_object_get(f->facts, "violation"));
    put_reproducer(v);
    put_block(v, "Command", ord_text_field(evidence, "command"));
    if (json_array_size(json_object_get(evidence, "stack")))
        put_stack(v, json_object_get(evidence, "stack"));
    put_block(v, "Output", ord_text_field(evidence, "output"));
    put_links(v);
    json_decref(evidence);
}

void ord_put_finding(ord_buffer *out, const ord_folder *folder, const ord_listed_finding *finding)
{
    ord_arena scratch = ord_fatal_arena();
    ord_folder own = *folder;
    own.arena = &scratch;
    view v = {out, &own, finding->saved,
              json_object_get(json_object_get(finding->saved->facts, "violation"), "path")};
    put_line(&v, finding);
    ord_buffer_put(out, "<div>\n");
    put_body(&v);
    ord_buffer_put(out, "</div></details>\n");
    ord_arena_release(&scratch);
}
