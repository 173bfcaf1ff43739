/* Reducing text that parses. Every cut starts from a fresh parse of the best text, so none has to
 * be undone and nothing piles up. */
#include "reduce/tree.h"
#include "text/print.h"

typedef struct tree_cut {
    ord_tree_cut *of_ops;
    ord_term_cut *everywhere, *of_each_value;
    ord_pace pace;
    bool sweeps; /* Also takes the definers that it leaves unused. */
    bool changes_numbers;
    bool is_of_program;
    bool is_of_graph, suits_graphs; /* Made for ideal graphs; or just of no harm to one. */
} tree_cut;

/* What can take most comes first, as each cut leaves fewer sites for the next. */
static const tree_cut cuts[] = {
    {.of_ops = ord_cut_data_nodes, .is_of_graph = true},
    {.of_ops = ord_cut_ways, .is_of_graph = true},
    {.of_ops = ord_cut_control_steps, .is_of_graph = true},
    {.of_ops = ord_cut_exits, .is_of_graph = true},
    {.of_ops = ord_cut_control_nodes, .is_of_graph = true},
    {.of_ops = ord_cut_edges, .is_of_graph = true},
    {.of_ops = ord_cut_to_early_return,
     .pace = ORD_ONE_BY_ONE,
     .sweeps = true,
     .is_of_program = true},
    {.of_ops = ord_cut_returned, .sweeps = true, .is_of_program = true},
    {.of_ops = ord_cut_to_parameters, .sweeps = true, .is_of_program = true},
    {.of_ops = ord_cut_to_successor, .pace = ORD_ONE_BY_ONE, .sweeps = true, .is_of_program = true},
    {.of_ops = ord_cut_carried, .sweeps = true, .is_of_program = true},
    {.of_ops = ord_cut_all_but_one_op, .pace = ORD_IF_FEW},
    {.of_ops = ord_cut_inner_ops},
    {.of_ops = ord_cut_all_but_one_op, .pace = ORD_ONE_BY_ONE},
    {.of_ops = ord_cut_locations, .suits_graphs = true},
    {.of_ops = ord_cut_resources},
    {.of_ops = ord_cut_root},
    {.of_ops = ord_cut_wrappers, .suits_graphs = true},
    {.of_ops = ord_cut_wrappers_alone},
    {.of_ops = ord_cut_regions},
    {.of_ops = ord_cut_region_bodies},
    {.of_ops = ord_cut_detours},
    {.of_ops = ord_cut_blocks},
    {.of_ops = ord_cut_ops, .suits_graphs = true},
    {.of_ops = ord_cut_ops, .sweeps = true},
    {.of_ops = ord_cut_to_one_body, .sweeps = true, .is_of_program = true},
    {.of_ops = ord_cut_to_operands, .sweeps = true, .is_of_program = true},
    {.of_ops = ord_cut_to_zero, .sweeps = true, .is_of_program = true},
    {.of_ops = ord_cut_to_one, .sweeps = true, .is_of_program = true},
    {.of_ops = ord_cut_to_earlier, .sweeps = true, .is_of_program = true},
    {.of_ops = ord_cut_casts},
    {.of_ops = ord_cut_attributes},
    {.of_ops = ord_cut_operands, .sweeps = true},
    {.of_ops = ord_cut_operands},
    {.of_ops = ord_cut_results},
    {.of_ops = ord_cut_successors},
    {.of_ops = ord_cut_parameters},
    {.of_ops = ord_cut_arguments},
    {.of_ops = ord_cut_casts_to_parameters},
    {.everywhere = ord_cut_literals, .changes_numbers = true},
    {.everywhere = ord_cut_layouts},
    {.everywhere = ord_cut_elements},
    {.everywhere = ord_cut_containers, .changes_numbers = true},
    {.everywhere = ord_cut_items, .pace = ORD_ROUGHLY},
    {.everywhere = ord_cut_aliases},
    {.everywhere = ord_cut_strings},
    {.everywhere = ord_cut_axes, .changes_numbers = true},
    {.everywhere = ord_cut_dimensions, .changes_numbers = true},
    {.everywhere = ord_cut_numbers, .changes_numbers = true},
    {.everywhere = ord_cut_numbers_to_two, .changes_numbers = true},
    {.of_each_value = ord_cut_layouts},
    {.of_each_value = ord_cut_elements},
    {.of_each_value = ord_cut_containers, .changes_numbers = true},
    {.of_each_value = ord_cut_dimensions, .changes_numbers = true},
};

typedef void append_fn(ord_buffer *out, const ord_module *module);

typedef struct job {
    const tree_cut *cut;
    append_fn *append;
} job;

/* A cut need not know all the parser's rules, such as that a literal must fit its shape. */
static void offer_if_it_parses(ord_search *search, ord_span text)
{
    ord_module *module = ord_search_parse(search, text);
    bool parses = module != NULL;
    ord_module_destroy(module);
    if (parses)
        ord_search_offer(search, text);
}

static void make_cut(ord_search *search, const void *data, ord_sites *sites)
{
    const job *j = data;
    ord_arena scratch = ord_search_arena(search);
    ord_tree t = {.e = {ord_search_parse(search, ord_search_best(search)), &scratch, NULL},
                  .sites = sites,
                  .keeps_numbers = search->reduction->keeps_numbers};
    if (!t.e.module)
        return;
    ord_tree_survey(&t);
    if (j->cut->of_ops)
        j->cut->of_ops(&t);
    else if (j->cut->everywhere)
        ord_tree_rewrite_everywhere(&t, j->cut->everywhere);
    else
        ord_tree_rewrite_each_value(&t, j->cut->of_each_value);

    ord_buffer text = {.arena = &scratch};
    if (ord_sites_any_taken(sites)) {
        if (!j->cut->is_of_graph)
            ord_tree_mend(&t, j->cut->sweeps);
        j->append(&text, t.e.module);
    }
    ord_module_destroy(t.e.module);
    if (ord_sites_any_taken(sites))
        offer_if_it_parses(search, ord_buffer_span(&text));
    ord_arena_release(&scratch);
}

/* ORD_KEPT also if the best text was in that form already. */
static ord_offered reprint(ord_search *search, append_fn *append)
{
    ord_span best = ord_search_best(search);
    ord_module *module = ord_search_parse(search, best);
    if (!module)
        return ORD_REFUSED;
    ord_arena scratch = ord_search_arena(search);
    ord_buffer out = {.arena = &scratch};
    append(&out, module);
    ord_module_destroy(module);
    ord_span text = ord_buffer_span(&out);
    bool is_same = text.length == best.length && memcmp(text.text, best.text, best.length) == 0;
    ord_offered result = is_same ? ORD_KEPT : ord_search_offer(search, text);
    ord_arena_release(&scratch);
    return result;
}

static bool is_barred(const tree_cut *cut, const ord_reduction *reduction)
{
    /* Where the verifier must not run, neither must the optimiser, which reads a graph as it does.
     */
    if (cut->is_of_graph)
        return !reduction->adds_no_fault;
    return (cut->changes_numbers && reduction->keeps_numbers) ||
           (cut->is_of_program && !reduction->is_of_program) ||
           (reduction->is_of_graph && !cut->suits_graphs);
}

/* Goes round the table until every cut has had a fruitless turn at one and the same text. */
static void cut_to_fixed_point(ord_search *search, append_fn *append)
{
    for (size_t i = 0, idle = 0; idle < ORD_COUNT(cuts); i = (i + 1) % ORD_COUNT(cuts)) {
        job j = {&cuts[i], append};
        bool gains = !is_barred(&cuts[i], search->reduction) &&
                     ord_search_run(search, make_cut, &j, cuts[i].pace);
        idle = gains ? 0 : idle + 1;
    }
}

bool ord_reduce_tree(ord_search *search)
{
    ord_offered bare = reprint(search, ord_module_append_bare);
    if (bare == ORD_REFUSED) {
        if (reprint(search, ord_module_append) != ORD_KEPT)
            return false;
        cut_to_fixed_point(search, ord_module_append);
        if (reprint(search, ord_module_append_bare) != ORD_KEPT)
            return true;
    }
    /* Where printing alone makes the text no smaller, only a cut can show that it is harmless. */
    size_t num_kept = search->num_kept;
    cut_to_fixed_point(search, ord_module_append_bare);
    return bare != ORD_NOT_SMALLER || search->num_kept > num_kept;
}
