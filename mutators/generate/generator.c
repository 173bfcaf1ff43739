/* Generating valid modules from nothing: the frame, and the choice of recipes. */
#include "generate/generator.h"
#include "buffers/program.h"
#include "conditions/scene.h"
#include "graphs/pieces.h"
#include "text/print.h"

enum { DEEPEST = 3 };

size_t ord_gen_below(ord_generator *g, size_t bound)
{
    return ord_random_below(g->e->random, bound);
}

ord_op *ord_gen_op(ord_generator *g, const char *name, ord_operands operands)
{
    ord_op *op = ord_add_op(g->e, g->block, g->before, name);
    ord_op_splice_operands(op, 0, 0, operands.items, operands.count);
    return op;
}

ord_value *ord_gen_result(ord_generator *g, ord_op *op, const ord_term *type)
{
    ORD_PUSH(g->e->scratch, g->visible, ord_add_result(op, type));
    return g->visible.items[g->visible.count - 1];
}

static ord_value *add_argument(ord_generator *g, ord_block *block, const ord_term *type)
{
    ORD_PUSH(g->e->scratch, g->visible, ord_add_argument(block, type));
    return g->visible.items[g->visible.count - 1];
}

void ord_gen_results(ord_generator *g, ord_op *op, ord_terms types)
{
    for (size_t i = 0; i < types.count; i++)
        ord_gen_result(g, op, types.items[i]);
}

ord_value *ord_gen_constant(ord_generator *g, const ord_term *type, int64_t value)
{
    const ord_term *attr = ord_constant_of(g->e, type, value);
    ord_op *op =
        ord_gen_op(g, attr ? "arith.constant" : "builtin.unrealized_conversion_cast", ORD_NOTHING);
    ord_op_set_attr(op, "value", attr);
    return ord_gen_result(g, op, type);
}

ord_value *ord_gen_value(ord_generator *g, const ord_term *type)
{
    ord_value *chosen = NULL;
    for (size_t i = 0, seen = 0; i < g->visible.count; i++)
        if (g->visible.items[i]->type == type && ord_random_keeps(g->e->random, &seen))
            chosen = g->visible.items[i];
    return chosen ? chosen : ord_gen_constant(g, type, (int64_t)ord_gen_below(g, 9));
}

ord_operands ord_gen_values(ord_generator *g, ord_terms types)
{
    ord_value **values = ORD_NEW(g->e->scratch, ord_value *, types.count);
    for (size_t i = 0; i < types.count; i++)
        values[i] = ord_gen_value(g, types.items[i]);
    return (ord_operands){values, types.count};
}

ord_value *ord_gen_index(ord_generator *g)
{
    return ord_gen_value(g, ord_make_index_type(g->e->module));
}

int64_t ord_gen_add_indices(ord_generator *g, ord_op *op, size_t count)
{
    ord_op *before = g->before;
    g->before = op;
    for (size_t i = 0; i < count; i++)
        ord_add_operand(op, ord_gen_index(g));
    g->before = before;
    return (int64_t)count;
}

int64_t ord_gen_mixed_list(ord_generator *g, ord_op *op, const char *name, ord_ints list)
{
    ord_op_set_attr(op, name, ord_make_dense_array(op->module, 64, list));
    return ord_gen_add_indices(g, op, ord_ints_num_dynamic(list));
}

ord_op *ord_gen_form(ord_generator *g, const char *name, ord_filled_form form)
{
    ord_op *op = ord_gen_op(g, name, ord_gen_values(g, ord_type_inputs(form.types)));
    ord_set_attributes(op, form.attributes);
    ord_gen_results(g, op, ord_type_results(form.types));
    return op;
}

ord_terms ord_gen_types(ord_generator *g, size_t most)
{
    size_t count = ord_gen_below(g, most + 1);
    const ord_term **types = ORD_NEW(g->e->scratch, const ord_term *, count);
    for (size_t i = 0; i < count; i++) {
        size_t at = ord_gen_below(g, 2 * g->visible.count + 1);
        types[i] = at < g->visible.count ? g->visible.items[at]->type : ord_random_type(g->e);
    }
    return (ord_terms){types, count};
}

static const ord_recipe *draw_recipe(ord_generator *g, bool of_subject)
{
    static const ord_recipe_table *const tables[] = {&ord_value_recipes, &ord_control_recipes,
                                                     &ord_memory_recipes, &ord_view_recipes,
                                                     &ord_form_recipes};
    const ord_recipe *chosen = NULL;
    size_t total = 0;
    for (size_t t = 0; t < ORD_COUNT(tables); t++)
        for (size_t i = 0; i < tables[t]->count; i++) {
            const ord_recipe *recipe = &tables[t]->rows[i];
            if (of_subject && recipe->dialect && !ord_subject_has(g->subject, recipe->dialect))
                continue;
            total += recipe->weight;
            if (ord_gen_below(g, total) < recipe->weight)
                chosen = recipe;
        }
    return chosen;
}

void ord_gen_some(ord_generator *g)
{
    if (g->depth == DEEPEST)
        return;
    size_t count = 1 + ord_gen_below(g, 2 * (DEEPEST - g->depth) - 1);
    g->depth++;
    for (; count; count--) {
        const ord_op_info *foreign = ord_gen_draw_foreign(g);
        if (foreign && ord_gen_below(g, 4) < (g->subject.count ? 3 : 1)) {
            ord_gen_foreign(g, foreign);
            continue;
        }
        const ord_recipe *recipe = draw_recipe(g, !ord_one_in(g->e->random, 5));
        if (recipe)
            recipe->make(g);
    }
    g->depth--;
}

ord_generator ord_gen_enter(ord_generator *g, ord_op *op, ord_terms arguments, bool may_branch)
{
    ord_generator outer = *g;
    g->block = ord_add_block(ord_add_region(op));
    g->before = NULL;
    g->may_branch = may_branch;
    for (size_t i = 0; i < arguments.count; i++)
        add_argument(g, g->block, arguments.items[i]);
    return outer;
}

void ord_gen_leave(ord_generator *g, const ord_generator *outer)
{
    g->block = outer->block;
    g->before = outer->before;
    g->may_branch = outer->may_branch;
    g->visible.count = outer->visible.count;
}

void ord_gen_region(ord_generator *g, ord_op *op, ord_terms arguments, const char *terminator,
                    ord_terms passed, bool may_branch)
{
    ord_generator outer = ord_gen_enter(g, op, arguments, may_branch);
    ord_gen_some(g);
    ord_gen_op(g, terminator, ord_gen_values(g, passed));
    ord_gen_leave(g, &outer);
}

bool ord_generate_before(ord_editor *e, ord_subject subject, ord_op *op)
{
    ord_generator g = {e, subject, op->block, op, .depth = 1, .visible = ord_visible_values(e, op)};
    /* A recipe may make nothing. */
    for (const ord_op *before = op->previous; op->previous == before;)
        ord_gen_some(&g);
    return !g.is_unsure;
}

static void declare_global(ord_generator *g)
{
    static const char *const forms[] = {
        "type = memref<Nx@>",
        "type = memref<NxMx@, 1>, initial_value, alignment = 64",
        "type = memref<Nxf32>, initial_value = dense<1.5> : tensor<Nxf32>, constant",
        "type = memref<i32>, initial_value = dense<N> : tensor<i32>",
        "type = memref<Mxi8>, initial_value = sparse<[[N]], [1]> : tensor<Mxi8>",
        "type = memref<Nxi8>, initial_value = dense_resource<blob> : tensor<Nxi8>"};
    const ord_term *element = ord_random_scalar(g->e);
    ord_form form = {.attributes = ORD_PICK(g->e->random, forms)};
    ord_op *op = ord_gen_op(g, "memref.global", ORD_NOTHING);
    ord_op_set_attr(op, "sym_name", ord_fresh_name(g->e, "g"));
    ord_set_attributes(op, ord_fill_form(g->e, form, element, element).attributes);
    ORD_PUSH(g->e->scratch, g->globals, op);
}

static void declare_module(ord_generator *g)
{
    ord_op *op = ord_gen_op(g, "builtin.module", ORD_NOTHING);
    ord_add_block(ord_add_region(op));
    op->attributes = ord_known_term(g->e, "{ordeal.note, sym_name = \"inner\"}");
}

static void maybe_annotate(ord_generator *g, ord_op *op, const char *name, size_t count)
{
    if (count && ord_one_in(g->e->random, 6))
        ord_op_set_attr(op, name, ord_keyed_list(g->e, count, "ordeal.note"));
}

/* All are declared before any has a body, so that calls go forwards, backwards and in circles. */
static void declare_function(ord_generator *g)
{
    ord_terms inputs = ord_gen_types(g, 3);
    ord_terms results = ord_gen_types(g, 2);
    ord_op *op = ord_gen_op(g, "func.func", ORD_NOTHING);
    ord_op_set_attr(op, "sym_name", ord_fresh_name(g->e, "f"));
    ord_op_set_attr(op, "function_type", ord_make_function_type(g->e->module, inputs, results));
    maybe_annotate(g, op, "arg_attrs", inputs.count);
    maybe_annotate(g, op, "res_attrs", results.count);
    ORD_PUSH(g->e->scratch, g->functions, op);
}

static void define_function(ord_generator *g, ord_op *op, bool may_be_external)
{
    const ord_term *type = ord_op_peek_attr(op, "function_type");
    if (may_be_external && ord_one_in(g->e->random, 3)) {
        ord_set_string(op, "sym_visibility", "private");
        ord_add_region(op);
    } else {
        ord_gen_region(g, op, ord_type_inputs(type), "func.return", ord_type_results(type), true);
    }
}

static bool holds_subject(const ord_op *root, ord_subject subject)
{
    ORD_EACH_NESTED (op, root)
        if (ord_subject_has(subject, op->name->text))
            return true;
    return false;
}

static bool holds_op(const ord_op *root, const ord_op_info *info)
{
    ORD_EACH_NESTED (op, root)
        if (op->info == info)
            return true;
    return false;
}

typedef struct job {
    ord_editor e;
    ord_subject subject;
    const ord_op_info *wanted;
    ord_buffer *out;
    bool is_runnable, is_made, is_unsure;
} job;

static void fill_module(ord_generator *g)
{
    if (ord_one_in(g->e->random, 3))
        declare_global(g);
    if (ord_one_in(g->e->random, 12))
        declare_module(g);
    for (size_t count = 1 + ord_gen_below(g, 3); count; count--)
        declare_function(g);
    for (size_t k = 0; k < g->functions.count; k++)
        define_function(g, g->functions.items[k], k > 0);
}

/* An op with a verifier of its own is valid only by luck, which a module of many would not have. */
static void hold_one(ord_generator *g, const ord_op_info *info)
{
    ord_op *function = ord_gen_op(g, "func.func", ORD_NOTHING);
    ord_op_set_attr(function, "sym_name", ord_fresh_name(g->e, "f"));
    ord_op_set_attr(function, "function_type",
                    ord_make_function_type(g->e->module, (ord_terms){0}, (ord_terms){0}));
    ORD_PUSH(g->e->scratch, g->functions, function);
    ord_gen_enter(g, function, (ord_terms){0}, false);
    g->depth = DEEPEST - ord_one_in(g->e->random, 4);
    ord_gen_foreign(g, info);
    ord_gen_op(g, "func.return", ORD_NOTHING);
}

/* Only on request, and then as one dialect among those that are named. */
static bool draws_own(const job *j, const char *dialect)
{
    return !j->wanted && j->subject.count && ord_subject_has(j->subject, dialect) &&
           ord_one_in(j->e.random, j->subject.count);
}

static void generate(void *data)
{
    enum { TRIES = 32 };
    job *j = data;
    ord_module *module = j->e.module;
    for (int i = 0; i < TRIES && !j->is_made; i++) {
        ord_region *body = ord_region_create(module);
        ord_module_set_root(module, ord_module_op_create(module, body));
        ord_generator g = {&j->e, j->subject, .block = ord_add_block(body)};
        const ord_op_info *foreign = j->wanted ? j->wanted : ord_gen_draw_foreign(&g);
        if (draws_own(j, ORD_IDEAL))
            ord_generate_graph(&j->e, g.block);
        else if (draws_own(j, ORD_BUF))
            ord_generate_buffers(&j->e, g.block);
        else if (draws_own(j, ORD_SPEC))
            ord_generate_conditions(&j->e, g.block);
        else if (j->is_runnable)
            ord_generate_program(&j->e, j->subject, g.block);
        else if (draws_own(j, "transform") && ord_one_in(j->e.random, 2))
            ord_gen_script(&g);
        else if (j->wanted || (foreign && ord_gen_below(&g, 4) < (j->subject.count ? 3 : 1)))
            hold_one(&g, foreign);
        else
            fill_module(&g);
        j->is_unsure = g.is_unsure;
        j->is_made =
            j->wanted ? holds_op(module->root, j->wanted) : holds_subject(module->root, j->subject);
    }
    j->out->count = 0;
    ord_buffer_format(j->out, ORD_CLAIM_HEADER "generate claim: %s\n",
                      j->is_unsure ? "unknown" : "valid");
    ord_module_append(j->out, module);
}

ord_mutant_status ord_generate(const ord_request *request, ord_buffer *out)
{
    ord_arena scratch = {0};
    ord_random random = request->random;
    job j = {{ord_module_create(request->context), &scratch, &random},
             request->subject,
             .out = out,
             .is_runnable = request->is_runnable};
    if (request->op_name)
        j.wanted = ord_context_find(request->context, ord_span_of(request->op_name));
    bool has_room = j.e.module && ord_try((ord_arena *[]){&scratch, &j.e.module->arena, out->arena},
                                          generate, &j) == ORD_OK;
    ord_module_destroy(j.e.module);
    ord_arena_release(&scratch);
    return !has_room ? ORD_MUTANT_NO_MEMORY : j.is_made ? ORD_MUTANT_MADE : ORD_MUTANT_NO_SITE;
}
