/* From a draft to a module. */
#include "ideal/ideal.h"
#include "import/draft.h"
#include "support/limits.h"

#include <ctype.h>
#include <inttypes.h>
#include <ordeal/build.h>

typedef struct assembler {
    ord_importer *importer;
    ord_draft *draft;
    ord_module *module;
    ord_op *graph, *null;
    ord_map unknowns; /* By id. */
    bool has_root, is_partial, is_mach;
} assembler;

static void drop_removed(ord_draft *draft)
{
    size_t kept = 0;
    for (size_t i = 0; i < draft->nodes.count; i++)
        if (!draft->nodes.items[i]->is_removed)
            draft->nodes.items[kept++] = draft->nodes.items[i];
    draft->nodes.count = kept;
    kept = 0;
    for (size_t i = 0; i < draft->edges.count; i++)
        if (!draft->edges.items[i]->is_removed)
            draft->edges.items[kept++] = draft->edges.items[i];
    draft->edges.count = kept;
}

/* An index makes null inputs out of nothing, and a difference graph a whole copy. */
static void spend(assembler *a, uint64_t parts, ord_position at)
{
    ord_importer *importer = a->importer;
    importer->parts_made += parts;
    if (importer->parts_made > ORD_DUMP_BUDGET + ORD_DUMP_BUDGET_PER_BYTE * importer->bytes_read)
        ord_importer_refuse(importer, ORD_PAST_LIMIT, at, "nodes and inputs of all the graphs",
                            "at most 4,194,304, and 256 for each byte of the dump", "more");
}

static bool read_con(ord_span spec, bool is_parm, int64_t *con)
{
    static const char *const words[] = {"Control", "I_O", "Memory", "FramePtr", "ReturnAdr"};
    for (size_t i = 0; is_parm && i < ORD_COUNT(words); i++)
        if (ord_span_starts(spec, words[i])) {
            *con = (int64_t)i;
            return true;
        }
    const char *prefix = is_parm ? "Parm" : "#";
    if (!ord_span_starts(spec, prefix))
        return false;
    spec = ord_span_from(spec, spec.text + strlen(prefix));
    if (!ord_take_number(&spec, con))
        return false;
    *con += is_parm ? (int64_t)ORD_COUNT(words) : 0;
    return true;
}

/* Without its `con` a projection may be control or not, so the graph is not all known. */
static bool find_con(assembler *a, const ord_draft_node *node, uint32_t marks, int64_t *con)
{
    *con = node->con;
    if (node->has_con || !(marks & (ORD_C2_PROJ | ORD_C2_PARM | ORD_C2_BRANCH_PROJECTION)))
        return node->has_con;
    if (read_con(node->spec, marks & ORD_C2_PARM, con))
        return true;
    if (!(marks & ORD_C2_BRANCH_PROJECTION) && !a->is_mach) {
        ord_importer_warn(a->importer, node->at,
                          "node %" PRId64 " does not say which result it selects, so its graph "
                          "counts as partial",
                          node->idx);
        a->is_partial = true;
    }
    return false;
}

typedef struct attributes {
    const ord_term *pairs[2 * 4];
    size_t count;
} attributes;

static void add_attribute(assembler *a, attributes *all, const char *key, const ord_term *value)
{
    all->pairs[2 * all->count] = ord_make_string(a->module, ord_span_of(key));
    all->pairs[2 * all->count++ + 1] = value;
}

static void make_node(assembler *a, ord_draft_node *node)
{
    ord_module *module = a->module;
    ord_span name = node->class_name;
    /* The dialect's own two ops are no classes. */
    if (ord_span_is(name, "graph") || ord_span_is(name, "null"))
        name = ord_span_of(ord_format(&a->importer->scratch, "%.*s_", (int)name.length, name.text));
    a->is_partial |= !name.length;
    ord_op *op = ord_ideal_add_node(a->graph, NULL, name.length ? name : ord_span_of("Unknown"));
    node->op = op;
    op->at = node->at;
    op->num_operands = node->num_edges;

    uint32_t marks = ord_c2_marks(ord_ideal_class(op) ? ord_ideal_class(op) : "");
    a->has_root |= marks & ORD_C2_ROOT;
    attributes all = {0};
    int64_t con;
    add_attribute(a, &all, "idx", ord_ideal_make_number(module, node->idx));
    if (find_con(a, node, marks, &con))
        add_attribute(a, &all, "con", ord_ideal_make_number(module, con));
    if (node->num_precedence)
        add_attribute(a, &all, "prec", ord_ideal_make_number(module, node->num_precedence));
    if (node->spec.length)
        add_attribute(a, &all, "spec", ord_make_string(module, node->spec));
    op->attributes = ord_make_dictionary(module, all.pairs, all.count);
    spend(a, 1 + node->spec.length / 64, node->at);
}

static ord_op *unknown_for(assembler *a, const ord_draft_edge *edge)
{
    void **slot =
        ord_map_at(&a->unknowns, (ord_span){(const char *)&edge->from, sizeof edge->from});
    if (!*slot) {
        ord_op *op = ord_ideal_add_node(a->graph, NULL, ord_span_of("Unknown"));
        ord_ideal_set_number(op, "idx", edge->from % ORD_OLD_NODES);
        op->at = edge->at;
        *slot = op;
        a->is_partial |= !a->draft->lacks_only_top;
    }
    return *slot;
}

/* Returns the user of each edge. An edge to a node that is not there is no one's input. */
static ord_op **make_room_for_inputs(assembler *a)
{
    const ord_draft *draft = a->draft;
    ord_op **users = ORD_NEW(&a->importer->scratch, ord_op *, draft->edges.count);
    uint64_t total = 0;
    for (size_t i = 0; i < draft->edges.count; i++) {
        const ord_draft_edge *edge = draft->edges.items[i];
        const ord_draft_node *user = ord_draft_find(draft, edge->to);
        if (!user)
            continue;
        users[i] = user->op;
        uint64_t more = (uint64_t)ORD_MAX(edge->index + 1 - user->op->num_operands, 0);
        if ((total += more) > ORD_SPARE_INPUTS + ORD_INPUTS_PER_EDGE * draft->edges.count)
            ord_importer_refuse(a->importer, ORD_PAST_LIMIT, edge->at, "inputs of the graph",
                                "at most 1,048,576, and 16 for each edge",
                                "an index that makes more");
        user->op->num_operands += (uint32_t)more;
    }
    spend(a, total + draft->edges.count, draft->at);
    for (size_t i = 0; i < draft->nodes.count; i++) {
        ord_op *op = draft->nodes.items[i]->op;
        op->operands = ORD_NEW(&a->module->arena, ord_value *, op->num_operands);
    }
    return users;
}

static void connect(assembler *a)
{
    const ord_draft *draft = a->draft;
    ord_op **users = make_room_for_inputs(a);
    for (size_t i = 0; i < draft->edges.count; i++) {
        if (!users[i])
            continue;
        const ord_draft_edge *edge = draft->edges.items[i];
        const ord_draft_node *input = ord_draft_find(draft, edge->from);
        ord_value *value = (input ? input->op : unknown_for(a, edge))->results[0];
        ord_value **place = &users[i]->operands[edge->index];
        if (*place && *place != value)
            ord_importer_warn(a->importer, edge->at,
                              "a second edge leads to input %" PRId64
                              " of the node with id %" PRId64 ", and takes the place of the first",
                              edge->index, edge->to);
        *place = value;
    }
}

static void fill_nulls(assembler *a)
{
    ord_block *body = a->graph->regions[0]->first;
    ORD_EACH_OP (op, body)
        for (size_t i = 0; i < op->num_operands; i++) {
            if (!op->operands[i] && !a->null) {
                a->null = ord_ideal_add_node(a->graph, body->first, ord_span_of("null"));
                a->null->at = a->graph->at;
            }
            op->operands[i] = op->operands[i] ? op->operands[i] : a->null->results[0];
        }
}

/* A dump may leave out any phase. C2 runs IGVN first of all, so one that belongs to the optimiser
 * shows that it has run, unless it is a part of that very run. */
static bool follows_igvn(ord_arena *scratch, ord_span phase)
{
    static const char *const later[] = {"printideal", "loop",    "ccp",      "splitif", "escape",
                                        "macro",      "barrier", "optimize", "matching"};
    ord_buffer letters = {.arena = scratch};
    for (size_t i = 0; i < phase.length; i++)
        if (isalpha((unsigned char)phase.text[i]))
            ord_buffer_char(&letters, (char)tolower((unsigned char)phase.text[i]));
    ord_span name = ord_buffer_span(&letters);
    for (size_t i = 0; i < ORD_COUNT(later) && !ord_span_starts(name, "bytecode"); i++)
        if (ord_span_find(name, later[i]))
            return true;
    return (ord_span_find(name, "itergvn") || ord_span_find(name, "igvn")) &&
           !ord_span_starts(name, "before") && !ord_span_find(name, "step");
}

static void describe(assembler *a)
{
    ord_draft *draft = a->draft;
    ord_op *graph = a->graph;
    draft->is_after_igvn |= follows_igvn(&a->importer->scratch, draft->phase);
    if (draft->method.length)
        ord_op_set_attr(graph, "method", ord_make_string(a->module, draft->method));
    if (draft->phase.length)
        ord_op_set_attr(graph, "phase", ord_make_string(a->module, draft->phase));
    spend(a, draft->method.length / 64, draft->at);
    ord_ideal_set_number(graph, "group", draft->group);
    if (a->is_mach)
        ord_ideal_set_flag(graph, "mach");
    if (a->is_partial || !a->has_root)
        ord_ideal_set_flag(graph, "partial");
    if (!draft->is_after_igvn && !a->is_mach)
        ord_ideal_set_flag(graph, "before_igvn");
}

static bool is_mach(const ord_draft_node *node)
{
    ord_span name = node->class_name;
    return node->is_mach || ord_span_starts(name, "Mach") ||
           (name.length && name.text[0] >= 'a' && name.text[0] <= 'z');
}

void ord_draft_deliver(ord_importer *importer, ord_draft *draft)
{
    ord_module *module = importer->module = ord_module_create_empty(importer->import->context);
    if (!module)
        ord_arena_raise(&importer->arena, ORD_NO_MEMORY);
    module->arena.escape = draft->arena.escape;
    ord_block *top = module->root->regions[0]->first;
    assembler a = {importer, draft, module, ord_ideal_add_graph(top),
                   .unknowns = {.arena = &importer->scratch}};
    module->root->at = top->at = a.graph->at = a.graph->regions[0]->first->at = draft->at;

    drop_removed(draft);
    for (size_t i = 0; i < draft->nodes.count; i++)
        a.is_mach |= is_mach(draft->nodes.items[i]);
    for (size_t i = 0; i < draft->nodes.count; i++)
        make_node(&a, draft->nodes.items[i]);
    connect(&a);
    fill_nulls(&a);
    if (!a.is_mach)
        ord_infer_control(&importer->scratch, a.graph);
    describe(&a);

    ord_arena_release(&importer->scratch);
    /* It can be large, and nothing else needs it unless the next graph starts from it. */
    if (!draft->is_cumulative)
        ord_draft_clear(importer, draft);
    module->arena.escape = (ord_escape){0};
    importer->import->take(importer->import->user, module);
    ord_module_destroy(module);
    importer->module = NULL;
}
