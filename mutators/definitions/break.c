/* Faults in a definition: in its traits, markers, names and constraints. */
#include "definitions/draft.h"
#include "report/codes.h"

static void pass(ord_check *check, const ord_op *op)
{
    (void)check;
    (void)op;
}

#define BEFORE .checks = {{ORD_BEFORE_NESTED, pass}}
static const ord_trait base = {.name = "base", BEFORE};
static const ord_trait late = {.name = "late", .checks = {{ORD_AFTER_NESTED, pass}}};
static const ord_trait dependent = {
    .name = "dependent", BEFORE, .dependent_traits = ORD_TRAITS(&base)};
static const ord_trait early = {.name = "early", BEFORE, .dependent_traits = ORD_TRAITS(&late)};
static const ord_trait groupless = {.name = "groupless", .checks = {{.run = pass}}};

/* After those that the op has. */
static void add_traits(ord_draft *d, ord_op_def *op, const ord_trait *const *added, size_t count)
{
    ORD_VEC(const ord_trait *) all = {0};
    for (const ord_trait *const *trait = op->traits; *trait; trait++)
        ORD_PUSH(d->arena, all, *trait);
    for (size_t i = 0; i <= count; i++)
        ORD_PUSH(d->arena, all, i < count ? added[i] : NULL);
    op->traits = all.items;
}

#define TRAIT_FAULT(function, ...)                                                                 \
    static void function(ord_draft *d, ord_op_def *op)                                             \
    {                                                                                              \
        static const ord_trait *const added[] = {__VA_ARGS__};                                     \
        add_traits(d, op, added, ORD_COUNT(added));                                                \
    }

TRAIT_FAULT(swap_traits, &dependent, &base)
TRAIT_FAULT(drop_dependency, &dependent)
TRAIT_FAULT(depend_on_later_group, &late, &early)
TRAIT_FAULT(repeat_trait, &base, &base)
TRAIT_FAULT(drop_group, &groupless)

static void close_cycle(ord_draft *d, ord_op_def *op)
{
    size_t count = 1 + ord_random_below(d->random, 4);
    ord_trait *ring = ORD_NEW(d->arena, ord_trait, count);
    const ord_trait **added = ORD_NEW(d->arena, const ord_trait *, count);
    for (size_t i = 0; i < count; i++) {
        const ord_trait **needs = ORD_NEW(d->arena, const ord_trait *, 2);
        needs[0] = &ring[(i + count - 1) % count];
        ring[i] = (ord_trait){
            .name = ord_format(d->arena, "ring%zu", i), BEFORE, .dependent_traits = needs};
        added[i] = &ring[i];
    }
    add_traits(d, op, added, count);
}

static size_t count_fields(const ord_op_def *op)
{
    size_t count = 0;
    while (op->fields[count].name)
        count++;
    return count;
}

/* A marked field goes to the end, and another anywhere before the marked ones. */
static void add_field(ord_draft *d, ord_op_def *op, ord_field field)
{
    ord_field *fields = (ord_field *)op->fields;
    size_t count = count_fields(op), unmarked = 0;
    while (unmarked < count && !fields[unmarked].marker)
        unmarked++;
    size_t at = field.marker ? count : ord_random_below(d->random, unmarked + 1);
    memmove(fields + at + 1, fields + at, (count - at) * sizeof field);
    fields[at] = field;
}

#define FIELD_FAULT(function, ...)                                                                 \
    static const ord_field function##_field = __VA_ARGS__;                                         \
    static void function(ord_draft *d, ord_op_def *op)                                             \
    {                                                                                              \
        add_field(d, op, function##_field);                                                        \
    }

FIELD_FAULT(default_single, ORD_OPERAND("x", NULL, .marker = ORD_NONE_BY_DEFAULT))
FIELD_FAULT(default_variadic,
            ORD_RESULT("x", NULL, .arity = ORD_VARIADIC, .marker = ORD_NONE_BY_DEFAULT))
FIELD_FAULT(default_region,
            ORD_REGION("x", ORD_ANY_BLOCKS, .arity = ORD_OPTIONAL, .marker = ORD_NONE_BY_DEFAULT))
FIELD_FAULT(infer_any, ORD_RESULT("x", NULL, .marker = ORD_INFER_TYPE))
FIELD_FAULT(infer_choice, ORD_RESULT("x", ORD_WHERE(.any_of = ORD_ANY_OF(&ord_is_i32, &ord_is_i64)),
                                     .marker = ORD_INFER_TYPE))
FIELD_FAULT(infer_attribute, ORD_RESULT("x", ORD_IS("1 : i32"), .marker = ORD_INFER_TYPE))
FIELD_FAULT(infer_operand, ORD_OPERAND("x", &ord_is_i32, .marker = ORD_INFER_TYPE))
FIELD_FAULT(spoil_field_name, ORD_OPERAND("x y", NULL))
FIELD_FAULT(repeat_attribute, ORD_ATTRIBUTE("x", NULL, .arity = ORD_VARIADIC))
FIELD_FAULT(misplace_parameter, ORD_PARAMETER("x", NULL))

static void mark_too_early(ord_draft *d, ord_op_def *op)
{
    add_field(d, op, (ord_field)ORD_RESULT("x", &ord_is_i1, .marker = ORD_INFER_TYPE));
    ((ord_field *)op->fields)[count_fields(op)] = (ord_field)ORD_OPERAND("y", NULL);
}

static void repeat_field_name(ord_draft *d, ord_op_def *op)
{
    add_field(d, op, (ord_field)ORD_OPERAND("x", NULL));
    add_field(d, op, (ord_field)ORD_RESULT("x", NULL));
}

static void repeat_op(ord_draft *d, ord_op_def *op)
{
    d->ops[d->def.num_ops++] = *op;
}

static void repeat_type(ord_draft *d, ord_op_def *op)
{
    for (int i = 0; i < 2; i++)
        d->types[d->def.num_types++] = (ord_term_def){.name = op->name};
}

static void move_to_other_dialect(ord_draft *d, ord_op_def *op)
{
    op->name = ord_format(d->arena, "x%s", op->name);
}

static void spoil_op_name(ord_draft *d, ord_op_def *op)
{
    op->name = ord_format(d->arena, "%s-x", op->name);
}

/* At some depth of a new field's constraint. */
static void add_constraint(ord_draft *d, ord_op_def *op, const ord_constraint *c)
{
    for (size_t depth = ord_random_below(d->random, 3); depth; depth--) {
        const ord_constraint **parts = ORD_NEW(d->arena, const ord_constraint *, 3);
        ord_constraint *outer = ORD_NEW(d->arena, ord_constraint, 1);
        parts[0] = &ord_is_float;
        parts[1] = c;
        *(ord_one_in(d->random, 2) ? &outer->any_of : &outer->all_of) = parts;
        c = outer;
    }
    add_field(d, op, (ord_field)ORD_OPERAND("x", c));
}

#define CONSTRAINT_FAULT(function, ...)                                                            \
    static const ord_constraint function##_constraint = {__VA_ARGS__};                             \
    static void function(ord_draft *d, ord_op_def *op)                                             \
    {                                                                                              \
        add_constraint(d, op, &function##_constraint);                                             \
    }

CONSTRAINT_FAULT(empty_any_of, .any_of = ORD_NO_ARGUMENTS)
CONSTRAINT_FAULT(empty_all_of, .all_of = ORD_NO_ARGUMENTS)
CONSTRAINT_FAULT(dangle_base, .base = "!builtin.nothing")
CONSTRAINT_FAULT(parametrise_builtin, .base = "!builtin.complex",
                 .parameters = ORD_CONSTRAINTS(&ord_is_float))
CONSTRAINT_FAULT(spoil_exact, .is = "vector<4x")
CONSTRAINT_FAULT(drop_summary, .kinds = ORD_KIND(ORD_TYPE_VECTOR))
CONSTRAINT_FAULT(overflow_variable, .variable = ORD_MAX_VARIABLE + 1)

static void miscount_parameters(ord_draft *d, ord_op_def *op)
{
    static const ord_constraint *const one[] = {&ord_is_i1, NULL};
    const char *base_name = ord_format(d->arena, "!%s", op->name);
    d->types[d->def.num_types++] = (ord_term_def){.name = op->name};
    add_constraint(d, op,
                   ord_arena_copy(d->arena, &(ord_constraint){.base = base_name, .parameters = one},
                                  1, sizeof(ord_constraint)));
}

static void tie_constraint(ord_draft *d, ord_op_def *op)
{
    ord_constraint *c = ORD_NEW(d->arena, ord_constraint, 1);
    const ord_constraint **self = ORD_NEW(d->arena, const ord_constraint *, 2);
    self[0] = c;
    *c = (ord_constraint){.summary = "itself", .all_of = self};
    add_constraint(d, op, c);
}

#define ORDER(function, words)                                                                     \
    {                                                                                              \
#function, ORD_E_TRAIT_ORDER, words, function                                              \
    }
#define FAULT(function, words)                                                                     \
    {                                                                                              \
#function, ORD_E_BAD_DEFINITION, words, function                                           \
    }

static const ord_draft_mutator rows[] = {
    ORDER(swap_traits, "move 'base' before 'dependent'"),
    ORDER(drop_dependency, "add 'base' before 'dependent'"),
    ORDER(depend_on_later_group, "make the check of 'early' after-nested too"),
    ORDER(close_cycle, "without a cycle"),
    FAULT(repeat_trait, "trait 'base': wanted one mention"),
    FAULT(drop_group, "trait 'groupless': wanted a group"),
    FAULT(mark_too_early, "after every unmarked parameter"),
    FAULT(default_single, "field 'x': wanted an optional field"),
    FAULT(default_variadic, "field 'x': wanted an optional field"),
    FAULT(default_region, "field 'x': wanted a marker only on what the builder takes"),
    FAULT(infer_any, "field 'x': wanted a constraint that names one type"),
    FAULT(infer_choice, "field 'x': wanted a constraint that names one type"),
    FAULT(infer_attribute, "field 'x': wanted a constraint that names one type"),
    FAULT(infer_operand, "field 'x': wanted a single result"),
    FAULT(spoil_field_name, "field 'x y': wanted a name of letters"),
    FAULT(repeat_field_name, "field 'x': wanted a name of its own"),
    FAULT(repeat_attribute, "field 'x': wanted a single or optional attribute"),
    FAULT(misplace_parameter, "field 'x': wanted a kind"),
    FAULT(repeat_op, "name: wanted a new one"),
    FAULT(repeat_type, "name: wanted a new one"),
    FAULT(move_to_other_dialect, "name: wanted one that starts with"),
    FAULT(spoil_op_name, "name: wanted a name of letters"),
    FAULT(empty_any_of, "field 'x': wanted at least one constraint"),
    FAULT(empty_all_of, "field 'x': wanted at least one constraint"),
    FAULT(dangle_base, "field 'x': wanted a base that is defined"),
    FAULT(parametrise_builtin, "field 'x': wanted a base with a definition"),
    FAULT(miscount_parameters, "field 'x': wanted a constraint for each parameter"),
    FAULT(spoil_exact, "field 'x': wanted a type or an attribute"),
    FAULT(drop_summary, "field 'x': wanted a constraint with a summary"),
    FAULT(overflow_variable, "field 'x': wanted a variable from 1"),
    FAULT(tie_constraint, "field 'x': wanted constraints without a cycle"),
};

const ord_draft_mutator *ord_draft_mutator_at(size_t index)
{
    return index < ORD_COUNT(rows) ? &rows[index] : NULL;
}

size_t ord_num_draft_mutators(void)
{
    return ORD_COUNT(rows);
}

void ord_break_draft(ord_draft *draft, const ord_draft_mutator *mutator)
{
    mutator->apply(draft, &draft->ops[ord_random_below(draft->random, draft->def.num_ops)]);
}
