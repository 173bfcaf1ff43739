/* Following each compilation through its phases. */
#include "output/phases.h"
#include "ideal/ideal.h"
#include "ir/walk.h"
#include "report/report.h"

typedef struct compilation {
    ord_buffer last_sound; /* The phase before this one, unless that failed. */
    bool has_failed[2];    /* After IGVN, and before it. */
    bool is_failing;
    size_t line; /* That says since when. */
} compilation;

static const char *quoted(ord_arena *arena, const ord_op *graph, const char *attribute)
{
    ord_span text = ord_ideal_text(graph, attribute);
    return text.text ? ord_format(arena, "\"%s\"", ord_excerpt(arena, text)) : "(unnamed)";
}

static void note_gaps(ord_phases *p, const ord_input *input, const ord_op *graph, FILE *out)
{
    bool is_mach = ord_ideal_flag(graph, "mach");
    bool is_told = is_mach && p->last_was_mach && input->index;
    p->last_was_mach = is_mach;
    if (!is_mach && !ord_ideal_flag(graph, "partial"))
        return;
    ++*(is_mach ? &p->num_skipped : &p->num_partial);
    if (is_mach)
        ORD_PUSH(&input->report->arena, input->report->entries.skips,
                 (ord_skip){ORD_IDEAL_GRAPH, "invariants", graph->at, ORD_IDEAL_GRAPH,
                            "machine-nodes", graph->at});
    if (!out || is_told)
        return;
    ord_arena scratch = ord_fatal_arena();
    bool is_named = ord_ideal_text(graph, "phase").text;
    fprintf(out, "%s:%u:%u: notice: graph %zu%s %s\n", input->file->path, (unsigned)graph->at.line,
            (unsigned)graph->at.column, input->index,
            is_named ? ord_format(&scratch, ", of phase %s,", quoted(&scratch, graph, "phase"))
                     : "",
            is_mach ? "has machine nodes, and is skipped with those like it that follow"
                    : "is partial, so what the missing nodes could cure is not reported");
    ord_arena_release(&scratch);
}

static compilation *compilation_of(ord_phases *p, ord_arena *scratch, const ord_input *input,
                                   const ord_op *graph)
{
    p->compilations.arena = p->arena;
    p->compilations.copy_keys = true;
    const char *key =
        ord_format(scratch, "%lld %s %s", (long long)ord_ideal_number(graph, "group", 0),
                   quoted(scratch, graph, "method"), input->file->path);
    void **slot = ord_map_at(&p->compilations, ord_span_of(key));
    if (!*slot)
        *slot = ord_arena_copy(p->arena, &(compilation){.last_sound.arena = p->arena}, 1,
                               sizeof(compilation));
    return *slot;
}

/* A failure before IGVN proves little, and must not hide one after it. */
static void follow(ord_phases *p, const ord_input *input, const ord_op *graph)
{
    ord_arena scratch = ord_fatal_arena();
    compilation *c = compilation_of(p, &scratch, input, graph);
    const char *phase = quoted(&scratch, graph, "phase");
    bool fails = ord_report_num_diagnostics(input->report);
    bool is_early = ord_ideal_flag(graph, "before_igvn");
    if (fails && (!c->is_failing || !c->has_failed[is_early])) {
        const char *verb = c->has_failed[is_early] ? "goes wrong again"
                           : c->has_failed[true]   ? "first goes wrong after IGVN"
                                                   : "first goes wrong";
        const char *line = ord_format(
            p->arena, "%s:%u: method %s %s in phase %s (graph %zu)%s%s%s", input->file->path,
            (unsigned)graph->at.line, quoted(&scratch, graph, "method"), verb, phase, input->index,
            c->last_sound.count ? ", and was sound in " : "", ord_buffer_text(&c->last_sound),
            is_early ? "; that is before IGVN, where C2 promises nothing" : "");
        c->line = p->lines.count;
        ORD_PUSH(p->arena, p->lines, line);
        c->has_failed[is_early] = true;
    } else if (!fails && c->is_failing) {
        p->lines.items[c->line] =
            ord_format(p->arena, "%s; it is sound again in %s", p->lines.items[c->line], phase);
    }
    c->is_failing = fails;
    c->last_sound.count = 0;
    ord_buffer_put(&c->last_sound, fails ? "" : phase);
    ord_arena_release(&scratch);
}

void ord_note_phase(ord_phases *phases, const ord_input *input, FILE *out)
{
    if (!input->module)
        return;
    ORD_WALK (walk, input->module->root)
        if (walk.event == ORD_ENTER_OP && ord_op_is(walk.op, ORD_IDEAL_GRAPH)) {
            note_gaps(phases, input, walk.op, out);
            walk.skip = true;
        }
    const ord_op *graph = ord_ideal_sole_graph(input->module);
    if (graph && ord_ideal_text(graph, "phase").text && !ord_ideal_flag(graph, "mach"))
        follow(phases, input, graph);
}

void ord_show_phases(FILE *out, const ord_phases *phases)
{
    for (size_t i = 0; i < phases->lines.count; i++)
        fprintf(out, "%s\n", phases->lines.items[i]);
}
