/* Turning a schema's ops into definitions. What ordeal cannot state of an op is left out, and the
 * op is then one with rules that are not known. */
#include "schema/import.h"
#include "registry/definition.h"
#include "traits/traits.h"

enum { MOST_FIELDS = 256, MOST_TRAITS = ORD_MAX_CHECKS - 4 };
/* Ops share a relation's text, but each reads it for itself. */
enum { MOST_RELATION_BYTES = 16 << 20 };

typedef struct importer {
    const ord_schema *schema;
    ord_arena *arena;
    ord_context *builtins;
    ord_report report;
    ord_imported *made;
    size_t relation_bytes;
    ord_constraint **constraints; /* By the index of a rule. */
} importer;

typedef struct draft {
    importer *im;
    const ord_schema_op *op;
    ord_field *fields;
    ORD_VEC(const ord_trait *) traits;
    bool is_decided; /* Each of its predicates was understood. */
    bool has_other_rules;
    ord_definer definer;
    ord_op_info *info;
} draft;

static bool has_trait(const draft *d, const char *name)
{
    const ord_schema_trait *trait = ord_schema_trait_of(d->op, name);
    return trait && trait->kind != ORD_RELATION;
}

/* ---- Rules ---- */

static ord_truth test_rule(const ord_term *term, const void *data)
{
    return ord_cpp_test(((const ord_imported_rule *)data)->predicate, term);
}

const ord_imported_rule *ord_imported_rule_of(const ord_constraint *constraint)
{
    return constraint && constraint->test == test_rule ? constraint->data : NULL;
}

static const ord_constraint *constraint_of(importer *im, const ord_schema_rule *rule)
{
    ord_constraint **kept = &im->constraints[rule->index];
    if (*kept)
        return *kept;
    const char *summary = *rule->summary     ? rule->summary
                          : *rule->cpp_class ? rule->cpp_class
                                             : "what its definition asks for";
    ord_imported_rule *data = ORD_NEW(im->arena, ord_imported_rule, 1);
    *data = (ord_imported_rule){im->schema, rule, ord_excerpt(im->arena, ord_span_of(summary)),
                                ord_cpp_read(im->arena, im->schema, rule->predicate)};
    *kept = ORD_NEW(im->arena, ord_constraint, 1);
    **kept = (ord_constraint){.summary = data->summary, .test = test_rule, .data = data};
    return *kept;
}

/* ---- Fields ---- */

static const ord_field *attribute_named(const draft *d, const char *name)
{
    for (const ord_field *field = d->fields; field->name; field++)
        if (field->kind == ORD_FIELD_ATTRIBUTE && strcmp(field->name, name) == 0)
            return field;
    return NULL;
}

/* Returns false if the field cannot say it all. */
static bool bound_blocks(const draft *d, ord_field *field, const ord_cpp *rule)
{
    size_t least = 0, most = SIZE_MAX;
    bool is_bound = !rule || ord_cpp_block_bounds(rule, &least, &most);
    bool is_table = has_trait(d, "SymbolTable");
    if (is_table || has_trait(d, "SingleBlock") || most == 1)
        field->blocks = least || is_table ? ORD_ONE_BLOCK : ORD_AT_MOST_ONE_BLOCK;
    else if (least == most && least <= UINT16_MAX)
        field->num_blocks = (unsigned)least;
    return is_bound &&
           (field->num_blocks || (field->blocks ? least <= 1 && most : !least && most == SIZE_MAX));
}

static void add_trait(draft *d, const ord_trait *trait)
{
    for (size_t i = 0; i < d->traits.count; i++)
        if (d->traits.items[i] == trait)
            return;
    if (d->traits.count < MOST_TRAITS)
        ORD_PUSH(d->im->arena, d->traits, trait);
    else
        d->is_decided = false;
}

/* It depends on the structure alone, and is named apart from the op's other traits. */
static ord_trait *add_check(draft *d, const char *name, ord_group group, ord_check_fn *run,
                            const void *data)
{
    static const ord_trait *const none[] = {NULL};
    ord_trait *trait = ORD_NEW(d->im->arena, ord_trait, 1);
    *trait = (ord_trait){name, {{group, run}}, none, .data = data};
    for (size_t i = 0; i < d->traits.count; i++)
        if (strcmp(d->traits.items[i]->name, name) == 0)
            trait->name = ord_format(d->im->arena, "%s#%zu", name, d->traits.count);
    add_trait(d, trait);
    return trait;
}

static void draft_fields(draft *d)
{
    ord_arena *arena = d->im->arena;
    size_t count = d->op->fields.count, num_regions = 0;
    const ord_imported_rule **region_rules = NULL;
    d->fields = ORD_NEW(arena, ord_field, count + 1);
    for (size_t i = 0; i < count; i++) {
        const ord_schema_field *given = &d->op->fields.items[i];
        const ord_constraint *constraint = given->rule ? constraint_of(d->im, given->rule) : NULL;
        const ord_imported_rule *rule = ord_imported_rule_of(constraint);
        ord_field *field = &d->fields[i];
        /* MLIR leaves a property that is not given at its default. */
        *field = (ord_field){*given->name ? given->name : ord_format(arena, "%zu", i), given->kind,
                             .arity = given->is_property ? ORD_OPTIONAL : given->arity};
        d->is_decided &= !rule || ord_cpp_is_known(rule->predicate);
        if (rule && given->kind <= ORD_FIELD_ATTRIBUTE && !ord_cpp_is_true(rule->predicate))
            field->constraint = constraint;
        if (given->kind == ORD_FIELD_REGION &&
            !bound_blocks(d, field, rule ? rule->predicate : NULL)) {
            region_rules =
                region_rules ? region_rules : ORD_NEW(arena, const ord_imported_rule *, count);
            region_rules[num_regions] = rule;
        }
        num_regions += given->kind == ORD_FIELD_REGION;
    }
    for (size_t i = 0; i < count; i++) {
        const char *name = d->op->fields.items[i].split_by;
        const ord_field *sizes = name ? attribute_named(d, name) : NULL;
        d->fields[i].split_by = sizes && sizes->arity == ORD_SINGLE ? name : NULL;
        d->has_other_rules |= name && !d->fields[i].split_by;
    }
    if (region_rules)
        add_check(d, ORD_REGION_RULES, ORD_BEFORE_NESTED, ord_verify_region_rules, region_rules)
            ->structural = true;
}

/* ---- Traits ---- */

/* Those that check nothing, or whose checks are in the fields. */
static const char *const quiet_traits[] = {"AffineScope",
                                           "AlwaysSpeculatableImplTrait",
                                           "ArithFastMathInterface",
                                           "AttrSizedOperandSegments",
                                           "AttrSizedResultSegments",
                                           "ConditionallySpeculatable",
                                           "HasOnlyGraphRegion",
                                           "HasRecursiveMemoryEffects",
                                           "InferIntRangeInterface",
                                           "IsCommutative",
                                           "MemRefsNormalizable",
                                           "MemoryEffectOpInterface",
                                           "OpAsmOpInterface",
                                           "RecursivelySpeculatableImplTrait",
                                           "SameVariadicOperandSize",
                                           "SameVariadicResultSize",
                                           "Scalarizable",
                                           "SingleBlock",
                                           "Tensorizable",
                                           "VectorUnrollOpInterface",
                                           "Vectorizable",
                                           NULL};

static const ord_trait *stock_trait(const draft *d, const char *name)
{
    static const struct {
        const char *name;
        const ord_trait *trait;
    } stock[] = {
        {"IsTerminator", &ord_trait_terminator},
        {"SymbolTable", &ord_trait_symbol_table},
        {"NoTerminator", &ord_trait_no_terminator},
        {"IsIsolatedFromAbove", &ord_trait_isolated},
        {"NoRegionArguments", &ord_trait_no_region_arguments},
        {"AutomaticAllocationScope", &ord_trait_allocation_scope},
    };
    for (size_t i = 0; i < ORD_COUNT(stock); i++)
        if (strcmp(name, stock[i].name) == 0)
            return stock[i].trait;
    if (strcmp(name, "SymbolOpInterface") == 0 && attribute_named(d, "sym_name"))
        return &ord_trait_symbol;
    /* The trait only answers for the interface. */
    if (strcmp(name, "RegionKindInterface") == 0 && has_trait(d, "HasOnlyGraphRegion"))
        return &ord_trait_graph_regions;
    return NULL;
}

/* NULL unless each argument is an op that the schema has. */
static const char *const *op_names(const draft *d, const ord_schema_trait *trait)
{
    const char **names = ORD_NEW(d->im->arena, const char *, trait->arguments.count + 1);
    for (size_t i = 0; i < trait->arguments.count; i++) {
        names[i] = trait->arguments.items[i];
        if (!strchr(names[i], '.'))
            return NULL;
    }
    return *names ? names : NULL;
}

/* A check can wait only for one that comes before it. */
static void add_dependencies(draft *d, ord_trait *trait, ord_words names)
{
    const ord_trait **needed = ORD_NEW(d->im->arena, const ord_trait *, d->traits.count + 1);
    trait->dependent_traits = needed;
    for (size_t i = 0; i < d->traits.count && d->traits.items[i] != trait; i++) {
        const ord_trait *earlier = d->traits.items[i];
        bool is_named = false;
        for (size_t k = 0; k < names.count; k++)
            is_named |= earlier == stock_trait(d, names.items[k]) ||
                        strcmp(earlier->name, names.items[k]) == 0 ||
                        (earlier->checks[0].run == ord_verify_parent &&
                         strcmp(names.items[k], "HasParent") == 0);
        if (is_named && earlier->checks[0].group == ORD_BEFORE_NESTED)
            *needed++ = earlier;
    }
}

static void draft_trait(draft *d, const ord_schema_trait *given)
{
    if (given->kind == ORD_RELATION && d->im->relation_bytes > MOST_RELATION_BYTES) {
        d->is_decided = false;
        return;
    }
    d->im->relation_bytes += given->kind == ORD_RELATION ? strlen(given->predicate) : 0;
    ord_op_relation relation;
    if (ord_relation_of(d->im->arena, d->im->schema, d->op, given, &relation)) {
        d->is_decided &= !relation.predicate || ord_cpp_is_known(relation.predicate);
        /* ordeal's own traits, which others look for by name, are in lower case. */
        const char *name =
            given->name[0] >= 'A' && given->name[0] <= 'Z' ? given->name : "Relation";
        ord_trait *trait = add_check(d, name, ORD_BEFORE_NESTED, ord_verify_relation,
                                     ord_arena_copy(d->im->arena, &relation, 1, sizeof relation));
        if (given->dependent_traits.count)
            add_dependencies(d, trait, given->dependent_traits);
        return;
    }
    const ord_trait *stock = stock_trait(d, given->name);
    const char *const *names = given->arguments.count ? op_names(d, given) : NULL;
    if (stock)
        add_trait(d, stock);
    else if (names && strcmp(given->name, "HasParent") == 0)
        add_check(d, "parent", ORD_BEFORE_NESTED, ord_verify_parent, names);
    else if (names && strcmp(given->name, "SingleBlockImplicitTerminator") == 0)
        add_check(d, "terminated-by", ORD_AFTER_NESTED, ord_verify_terminated_by, names);
    else
        d->has_other_rules |= !ord_name_is_listed(quiet_traits, given->name);
    d->has_other_rules |= stock == &ord_trait_symbol;
}

/* ---- Ops ---- */

static void define(void *data)
{
    draft *d = data;
    ord_op_def def = {.name = d->op->name, .fields = d->fields, .traits = d->traits.items};
    d->info = ord_define_op(&d->definer, &def);
}

static void set_sizing(draft *d, ord_field_kind kind, const char *stated, const char *even)
{
    ord_field_list *list = &d->info->by_kind[kind];
    if (has_trait(d, stated) && list->fields.count)
        list->sizing = ORD_SIZES_STATED;
    else if (has_trait(d, even))
        list->sizing = ORD_SIZES_EVEN;
}

static void finish(draft *d)
{
    ord_op_info *info = d->info;
    info->imported = d->op;
    set_sizing(d, ORD_FIELD_OPERAND, "AttrSizedOperandSegments", "SameVariadicOperandSize");
    set_sizing(d, ORD_FIELD_RESULT, "AttrSizedResultSegments", "SameVariadicResultSize");
    if (has_trait(d, "RegionKindInterface"))
        info->flags |= ORD_MAY_HAVE_GRAPH_REGIONS;
    if (d->is_decided)
        info->flags |= ORD_HAS_KNOWN_PREDICATES;
    if (d->is_decided && !d->has_other_rules && !d->op->has_verifier && !d->op->has_region_verifier)
        info->flags |= ORD_HAS_KNOWN_RULES;
}

static void add_name(importer *im, const char *name)
{
    *ord_map_at(&im->made->named, ord_span_of(name)) = im->made;
}

static void import_op(importer *im, const ord_schema_op *op)
{
    add_name(im, op->name);
    if (op->fields.count > MOST_FIELDS || op->traits.count > MOST_FIELDS ||
        ord_context_find(im->builtins, ord_span_of(op->name)))
        return;
    draft d = {im, op, .is_decided = true};
    draft_fields(&d);
    for (size_t i = 0; i < op->traits.count; i++)
        draft_trait(&d, &op->traits.items[i]);
    ORD_PUSH(im->arena, d.traits, NULL);
    d.definer = (ord_definer){im->builtins, &im->report, im->arena,
                              .loading = &(ord_loading){.source = NULL}, .origin = ORD_FROM_SCHEMA};
    ord_status status = ord_definer_run(&d.definer, define, &d);
    if (status == ORD_NO_MEMORY)
        ord_arena_raise(im->arena, status);
    if (status != ORD_OK)
        return;
    finish(&d);
    ORD_PUSH(im->arena, im->made->ops, d.info);
    *ord_map_at(&im->made->by_name, ord_span_of(op->name)) = d.info;
    void **dialect = ord_map_at(&im->made->dialects, ord_dialect_part(ord_span_of(op->name)));
    if (!*dialect)
        *dialect = ORD_NEW(im->arena, ord_op_infos, 1);
    ORD_PUSH(im->arena, *(ord_op_infos *)*dialect, d.info);
}

static void import_all(void *data)
{
    importer *im = data;
    im->made = ORD_NEW(im->arena, ord_imported, 1);
    im->made->by_name.arena = im->made->named.arena = im->made->dialects.arena = im->arena;
    im->constraints = ORD_NEW(im->arena, ord_constraint *, im->schema->rules.count);
    for (size_t i = 0; i < im->schema->ops.count; i++)
        import_op(im, im->schema->ops.items[i]);
    for (size_t i = 0; i < im->schema->dialects.count; i++) {
        ord_words names = im->schema->dialects.items[i]->cpp_ops;
        for (size_t k = 0; k < names.count; k++)
            add_name(im, names.items[k]);
    }
}

const ord_imported *ord_import_schema(const ord_schema *schema)
{
    importer im = {schema, schema->arena, .builtins = ord_context_create()};
    bool is_made =
        im.builtins && ord_try((ord_arena *[]){im.arena, NULL, NULL}, import_all, &im) == ORD_OK;
    ord_arena_release(&im.report.arena);
    ord_context_destroy(im.builtins);
    return is_made ? im.made : NULL;
}
