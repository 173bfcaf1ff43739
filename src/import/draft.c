/* Gathering the nodes and edges of a dump. */
#include "import/draft.h"
#include "report/report.h"
#include "text/lexer.h"

ord_status ord_importer_try(ord_importer *importer, void (*body)(void *), void *data)
{
    ord_status status =
        ord_try((ord_arena *[]){&importer->arena, &importer->scratch, NULL}, body, data);
    if (status != ORD_OK) {
        ord_module_destroy(importer->module);
        importer->module = NULL;
        ord_arena_release(&importer->scratch);
    }
    return status;
}

typedef struct refusal {
    ord_report *report;
    const char *code, *subject, *wanted, *actual;
    ord_position at;
} refusal;

static void add_refusal(void *data)
{
    const refusal *r = data;
    ord_report_add(r->report, &r->report->entries, r->code, r->at, r->subject, r->wanted,
                   r->actual);
}

_Noreturn void ord_importer_refuse(ord_importer *importer, ord_status status, ord_position at,
                                   const char *subject, const char *wanted, const char *actual)
{
    ord_report *report = importer->import->report;
    refusal r = {
        report, status == ORD_INVALID ? ORD_E_SYNTAX : ORD_E_LIMIT, subject, wanted, actual, at};
    bool is_told = ord_try((ord_arena *[]){&report->arena, NULL, NULL}, add_refusal, &r) == ORD_OK;
    ord_arena_raise(&importer->arena, is_told ? status : ORD_NO_MEMORY);
}

void ord_importer_warn(ord_importer *importer, ord_position at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = ord_vformat(&importer->scratch, format, arguments);
    va_end(arguments);
    importer->import->warn(importer->import->user, at, message);
}

static void pass_on(void *arena, ord_status status)
{
    ord_arena_raise(arena, status);
}

void ord_draft_clear(ord_importer *importer, ord_draft *draft)
{
    ord_arena_release(&draft->arena);
    draft->arena.escape = (ord_escape){pass_on, &importer->arena};
    memset(&draft->nodes, 0, sizeof draft->nodes);
    memset(&draft->edges, 0, sizeof draft->edges);
    memset(&draft->by_low_id, 0, sizeof draft->by_low_id);
    draft->by_id = draft->by_ends = (ord_map){.arena = &draft->arena};
}

static ord_span key_of(const int64_t *first, size_t count)
{
    return (ord_span){(const char *)first, count * sizeof *first};
}

ord_draft_node *ord_draft_find(const ord_draft *draft, int64_t id)
{
    ord_draft_node *node =
        (uint64_t)id < draft->by_low_id.count ? draft->by_low_id.items[id] : NULL;
    node = node ? node : ord_map_get(&draft->by_id, key_of(&id, 1));
    return node && !node->is_removed ? node : NULL;
}

void ord_draft_add_node(ord_draft *draft, ord_draft_node node)
{
    ord_draft_node *place = ord_draft_find(draft, node.id);
    if (place) {
        *place = node;
        return;
    }
    place = ord_arena_copy(&draft->arena, &node, 1, sizeof node);
    bool is_low = (uint64_t)node.id < 4 * draft->nodes.count + 1024;
    while (is_low && draft->by_low_id.count <= (size_t)node.id)
        ORD_PUSH(&draft->arena, draft->by_low_id, NULL);
    if ((uint64_t)node.id < draft->by_low_id.count)
        draft->by_low_id.items[node.id] = place;
    else
        *ord_map_at(&draft->by_id, key_of(&place->id, 1)) = place;
    ORD_PUSH(&draft->arena, draft->nodes, place);
}

void ord_draft_remove_edge(ord_draft *draft, ord_draft_edge edge)
{
    ord_draft_edge *old = ord_map_get(&draft->by_ends, key_of(&edge.from, 3));
    if (old)
        old->is_removed = true;
}

void ord_draft_add_edge(ord_draft *draft, ord_draft_edge edge)
{
    ord_draft_remove_edge(draft, edge);
    ord_draft_edge *added = ord_arena_copy(&draft->arena, &edge, 1, sizeof edge);
    if (draft->is_cumulative)
        *ord_map_at(&draft->by_ends, key_of(&added->from, 3)) = added;
    ORD_PUSH(&draft->arena, draft->edges, added);
}

bool ord_take_number(ord_span *text, int64_t *number)
{
    enum { MOST_DIGITS = 18 };
    size_t sign = ord_span_starts(*text, "-"), end = sign;
    int64_t value = 0;
    for (; end < text->length && ord_is_digit(text->text[end]); end++) {
        if (end - sign == MOST_DIGITS)
            return false;
        value = 10 * value + (text->text[end] - '0');
    }
    if (end == sign)
        return false;
    *number = sign ? -value : value;
    *text = ord_span_from(*text, text->text + end);
    return true;
}
