/* The XML of the Ideal Graph Visualizer. An element means something only in its own place, so the
 * `nodes` of a `controlFlow`, say, are passed over with it. */
#include "ideal/ideal.h"
#include "import/bytecodes.h"
#include "import/xml.h"
#include "support/limits.h"

#include <inttypes.h>

#define ROOT_ELEMENT "graphDocument"

typedef enum place {
    OUTSIDE,
    GROUP, /* The document is one too. */
    METHOD,
    GRAPH,
    NODES,
    EDGES,
    NODE,
    REMOVED_NODE,
    EDGE,
    REMOVED_EDGE,
    PROPERTIES,
    PROPERTY,
    ELSEWHERE
} place;

static const struct {
    const char *element;
    place parent, child;
} places[] = {
    {"p", PROPERTIES, PROPERTY},
    {"edge", EDGES, EDGE},
    {"node", NODES, NODE},
    {"properties", NODE, PROPERTIES},
    {"removeNode", NODES, REMOVED_NODE},
    {"removeEdge", EDGES, REMOVED_EDGE},
    {"nodes", GRAPH, NODES},
    {"edges", GRAPH, EDGES},
    {"properties", GRAPH, PROPERTIES},
    {"graph", GROUP, GRAPH},
    {"group", GROUP, GROUP},
    {"method", GROUP, METHOD},
    {"properties", GROUP, PROPERTIES},
    {ROOT_ELEMENT, OUTSIDE, GROUP},
};

typedef struct group {
    ord_draft draft;
    ord_buffer method;
    bool is_named; /* By its properties, and not by its method or the group around it. */
} group;

typedef struct igv {
    ord_importer importer;
    ORD_VEC(place) open;
    ORD_VEC(group *) groups; /* Those past `depth` wait to be used again. */
    size_t depth;
    int64_t num_groups;
    uint64_t num_graphs, graph_start;
    bool is_in_graph;
    ord_buffer phase, property, text;
    ord_position property_at;
    ord_draft_node node;
} igv;

static group *group_of(const igv *x)
{
    return x->groups.items[x->depth - 1];
}

/* The innermost open element, or one around it. */
static place open_place(const igv *x, size_t outward)
{
    return outward < x->open.count ? x->open.items[x->open.count - 1 - outward] : OUTSIDE;
}

static const char *attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(*attributes, name) == 0)
            return attributes[1];
    return NULL;
}

static void set_text(ord_buffer *buffer, ord_span text)
{
    buffer->count = 0;
    ord_buffer_add(buffer, text.text, text.length);
}

static void set_from_attribute(ord_buffer *buffer, const char **attributes)
{
    const char *name = attribute(attributes, "name");
    set_text(buffer, ord_span_trim(ord_span_of(name ? name : "")));
}

static int64_t number_in(igv *x, const char *text, const char *subject, bool may_be_negative,
                         ord_position at)
{
    ord_span rest = ord_span_trim(ord_span_of(text ? text : ""));
    int64_t number;
    if (ord_take_number(&rest, &number) && !rest.length && (may_be_negative || number >= 0))
        return number;
    ord_arena *scratch = &x->importer.scratch;
    ord_importer_refuse(&x->importer, ORD_INVALID, at, subject,
                        may_be_negative ? "a whole number" : "a whole number that is not negative",
                        text ? ord_format(scratch, "'%s'", ord_excerpt(scratch, ord_span_of(text)))
                             : "none");
}

static void open_group(igv *x, const char **attributes)
{
    /* Bytes of a name, so that many groups cannot multiply a long one. */
    enum { INHERITED = 1024 };
    ord_arena *arena = &x->importer.arena;
    if (x->depth == x->groups.count)
        ORD_PUSH(arena, x->groups, ORD_NEW(arena, group, 1));
    group *outer = x->depth ? group_of(x) : NULL, *g = x->groups.items[x->depth++];
    const char *difference = attribute(attributes, "difference");
    ord_draft_clear(&x->importer, &g->draft);
    g->draft.is_cumulative =
        difference && (strcmp(difference, "true") == 0 || strcmp(difference, "1") == 0);
    g->draft.is_after_igvn = g->is_named = false;
    g->draft.group = x->num_groups++;
    g->method.arena = arena;
    g->method.count = 0;
    if (outer)
        ord_buffer_add(&g->method, outer->method.items, ORD_MIN(outer->method.count, INHERITED));
}

static ord_draft_edge read_edge(igv *x, const char **attributes, ord_position at)
{
    const char *index = attribute(attributes, "toIndex");
    index = index ? index : attribute(attributes, "index");
    ord_draft_edge edge = {.at = at};
    edge.from = number_in(x, attribute(attributes, "from"), "an edge's 'from'", true, at);
    edge.to = number_in(x, attribute(attributes, "to"), "an edge's 'to'", true, at);
    edge.index = number_in(x, index ? index : "0", "an edge's index", false, at);
    return edge;
}

static void open_in_graph(igv *x, place here, const char **attributes, ord_position at)
{
    ord_draft *draft = &group_of(x)->draft;
    if (x->importer.bytes_read - x->graph_start > ORD_MAX_INPUT_BYTES)
        ord_importer_refuse(&x->importer, ORD_PAST_LIMIT, draft->at, "one graph", "at most 1 GiB",
                            "more");
    if (here == NODE || here == REMOVED_NODE) {
        int64_t id = number_in(x, attribute(attributes, "id"), "a node's 'id'", true, at);
        ord_draft_node *old = ord_draft_find(draft, id);
        x->node = (ord_draft_node){.id = id, .idx = id, .at = at};
        if (old && here == REMOVED_NODE)
            old->is_removed = draft->is_cumulative;
        else if (old && !draft->is_cumulative)
            ord_importer_warn(
                &x->importer, at,
                "a second node has the id %" PRId64 ", and takes the place of the first", id);
    } else if (here == EDGE) {
        ord_draft_add_edge(draft, read_edge(x, attributes, at));
    } else if (here == REMOVED_EDGE) {
        ord_draft_remove_edge(draft, read_edge(x, attributes, at));
    }
}

static void start(void *user, const char *element, const char **attributes, ord_position at)
{
    igv *x = user;
    ord_importer *importer = &x->importer;
    place parent = open_place(x, 0), here = ELSEWHERE;
    for (size_t i = 0; i < ORD_COUNT(places) && here == ELSEWHERE; i++)
        if (places[i].parent == parent && strcmp(places[i].element, element) == 0)
            here = places[i].child;
    if (parent == OUTSIDE && here == ELSEWHERE)
        ord_importer_refuse(importer, ORD_INVALID, at, "the root element", "'" ROOT_ELEMENT "'",
                            ord_format(&importer->scratch, "'%s'",
                                       ord_excerpt(&importer->scratch, ord_span_of(element))));
    if (x->open.count == ORD_MAX_REGION_DEPTH)
        ord_importer_refuse(importer, ORD_PAST_LIMIT, at, "nesting of elements", "at most 10,000",
                            "more");
    ORD_PUSH(&importer->arena, x->open, here);
    if (here == PROPERTY) {
        set_from_attribute(&x->property, attributes);
        x->property_at = at;
        x->text.count = 0;
    } else if (x->is_in_graph) {
        open_in_graph(x, here, attributes, at);
    } else if (here == GROUP) {
        open_group(x, attributes);
    } else if (here == METHOD && !group_of(x)->is_named) {
        set_from_attribute(&group_of(x)->method, attributes);
    } else if (here == GRAPH) {
        set_from_attribute(&x->phase, attributes);
        group_of(x)->draft.at = at;
        x->graph_start = importer->bytes_read;
        x->is_in_graph = true;
    }
}

static void take_text(void *user, ord_span text)
{
    igv *x = user;
    if (open_place(x, 0) != PROPERTY)
        return;
    if (x->text.count + text.length > ORD_MAX_XML_TOKEN)
        ord_importer_refuse(&x->importer, ORD_PAST_LIMIT, x->property_at, "one property",
                            "at most 16 MiB", "more");
    ord_buffer_add(&x->text, text.text, text.length);
}

static void set_node_property(igv *x, ord_span name, ord_span text)
{
    ord_arena *arena = &group_of(x)->draft.arena;
    ord_draft_node *node = &x->node;
    if (ord_span_is(name, "name")) {
        if (text.length > ORD_LONGEST_CLASS)
            ord_importer_refuse(&x->importer, ORD_PAST_LIMIT, x->property_at, "a node's class",
                                "at most 200 bytes", "more");
        node->class_name = ord_span_copy(arena, text);
    } else if (ord_span_is(name, "dump_spec")) {
        node->spec = ord_span_copy(arena, text);
    } else if (ord_span_is(name, "idx")) {
        node->idx = number_in(x, text.text, "a node's 'idx'", true, x->property_at);
    } else if (ord_span_is(name, "con")) {
        node->con = number_in(x, text.text, "a node's 'con'", true, x->property_at);
        node->has_con = true;
    } else {
        node->is_mach |= ord_span_is(name, "idealOpcode");
    }
}

static void close_property(igv *x, place owner)
{
    ord_span name = ord_buffer_span(&x->property), text = ord_span_trim(ord_buffer_span(&x->text));
    if (owner == NODE) {
        set_node_property(x, name, text);
    } else if (ord_span_is(name, "name") && owner == GROUP) {
        set_text(&group_of(x)->method, text);
        group_of(x)->is_named = true;
    } else if (ord_span_is(name, "name") && !x->phase.count) {
        set_text(&x->phase, text);
    }
}

static void end(void *user)
{
    igv *x = user;
    place here = open_place(x, 0);
    group *g = group_of(x);
    if (here == PROPERTY) {
        close_property(x, open_place(x, 2));
    } else if (here == NODE) {
        ord_draft_add_node(&g->draft, x->node);
    } else if (here == GRAPH) {
        x->is_in_graph = false;
        x->num_graphs++;
        g->draft.method = ord_buffer_span(&g->method);
        g->draft.phase = ord_buffer_span(&x->phase);
        ord_draft_deliver(&x->importer, &g->draft);
    } else if (here == GROUP) {
        ord_draft_clear(&x->importer, &g->draft);
        if (!--x->depth && !x->num_graphs)
            ord_importer_warn(&x->importer, (ord_position){1, 1}, "the dump holds no graph");
    }
    x->open.count--;
}

static void warn_of_the_rest(void *user, ord_position at)
{
    igv *x = user;
    ord_arena *scratch = &x->importer.scratch;
    const char *lost = x->is_in_graph
                           ? ord_format(scratch, ", inside the graph \"%s\", which is left out",
                                        ord_excerpt(scratch, ord_buffer_span(&x->phase)))
                           : "";
    ord_importer_warn(&x->importer, at,
                      "the dump is cut short%s; it has %" PRIu64 " whole graph%s before that", lost,
                      x->num_graphs, x->num_graphs == 1 ? "" : "s");
}

/* Spares most other files the cost of a parser. */
static bool starts_as_xml(ord_span head)
{
    static const char before[] = " \t\r\n\xEF\xBB\xBF\xFF\xFE"; /* And its NUL. */
    size_t at = 0;
    while (at < head.length && memchr(before, head.text[at], sizeof before))
        at++;
    return at < head.length && head.text[at] == '<';
}

bool ord_is_igv(ord_span head)
{
    return starts_as_xml(head) && ord_xml_has_root(head, ROOT_ELEMENT);
}

ord_status ord_import_igv(const ord_import *import, ord_pull_fn *pull, void *source)
{
    igv x = {.importer.import = import};
    x.phase.arena = x.property.arena = x.text.arena = &x.importer.arena;
    ord_status status =
        ord_xml_read(&x.importer, &(ord_xml_handlers){start, end, take_text, warn_of_the_rest, &x},
                     ord_pull_without_bytecodes, &(ord_bytecode_filter){pull, .source = source});
    for (size_t i = 0; i < x.groups.count; i++)
        ord_arena_release(&x.groups.items[i]->draft.arena);
    ord_arena_release(&x.importer.scratch);
    ord_arena_release(&x.importer.arena);
    return status;
}
