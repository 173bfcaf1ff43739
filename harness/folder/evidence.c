/* Cutting a log down to what a reader needs. report.md has the rest. */
#include "folder/evidence.h"
#include "output/json.h"

enum { MOST_FRAMES = 24, MOST_OUTPUT = 4 << 10 };

/* Frames with no symbol say nothing beside those that have one. */
static json_t *frames_of(const ord_stack *stack)
{
    json_t *frames = json_array();
    bool has_symbols = false;
    for (size_t i = 0; i < stack->frames.count; i++)
        has_symbols |= stack->frames.items[i].has_symbol;
    for (size_t i = 0; i < stack->frames.count && json_array_size(frames) < MOST_FRAMES; i++) {
        const ord_frame *frame = &stack->frames.items[i];
        if (frame->has_symbol == has_symbols)
            json_array_append_new(
                frames, json_pack("{so so}", "function", ord_json_text(frame->name), "place",
                                  ord_json_text(*frame->line ? frame->line : frame->module)));
    }
    return frames;
}

static const char *start_of(ord_arena *arena, ord_span log)
{
    if (log.length <= MOST_OUTPUT)
        return log.length ? ord_span_copy(arena, ord_span_trim(log)).text : "";
    const char *end = memrchr(log.text, '\n', MOST_OUTPUT);
    return ord_format(arena, "%.*s\n...", end ? (int)(end - log.text) : MOST_OUTPUT, log.text);
}

json_t *ord_evidence_as_json(ord_arena *arena, const char *command, const ord_stack *stack,
                             ord_span log)
{
    return json_pack("{so so so}", "command", ord_json_text(command), "stack", frames_of(stack),
                     "output", ord_json_text(stack->frames.count ? "" : start_of(arena, log)));
}

/* The fenced block under that heading. Other blocks may hold a line that looks like it. */
static ord_span block_under(ord_span page, const char *heading)
{
    for (bool is_wanted = false; page.length;) {
        ord_span fence = ord_span_line(&page);
        is_wanted |= ord_span_is(fence, heading);
        if (!ord_span_starts(fence, "```"))
            continue;
        while (fence.text[fence.length - 1] != '`')
            fence.length--;
        const char *start = page.text, *end = start;
        while (page.length && !ord_span_equal(ord_span_line(&page), fence))
            end = page.text;
        if (is_wanted)
            return (ord_span){start, (size_t)(end - start)};
    }
    return ord_span_of("");
}

json_t *ord_read_evidence(const ord_folder *folder, const ord_saved_finding *finding)
{
    if (json_object_get(finding->facts, "command"))
        return json_copy(finding->facts);
    ord_arena *arena = folder->arena;
    ord_span page = ord_span_of("");
    ord_read_file(arena, ord_finding_path(folder, finding, "report.md"), &page);
    bool is_death = ord_is_death(finding->kind);
    ord_span log = block_under(page, is_death ? "## Stack" : "## Output");
    ord_stack stack = is_death ? ord_read_stack(arena, log) : (ord_stack){0};
    return ord_evidence_as_json(arena, start_of(arena, block_under(page, "## To reproduce")),
                                &stack, log);
}
