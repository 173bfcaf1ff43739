/* The first specimen of an op, from its definition and from what is known of its parents. */
#include "reach/breeder.h"

const ord_term *ord_suit(ord_breeder *b, ord_arena *arena, const ord_organ *organ, size_t index)
{
    const ord_schema_field *field = ord_field_of(organ, index);
    const ord_term *drawn = ord_choose(b, organ->goal->kin, field);
    if (!ord_holds_values(field) || ord_rolls(b, 15))
        return drawn;
    const ord_term *same = NULL, *alike = NULL;
    for (size_t i = 0, seen = 0; i < ord_num_fields(organ); i++) {
        const ord_term *other = ORD_ANY(b, organ->fillings[i].terms);
        if (!other || !ord_term_is_type(other))
            continue;
        if (ord_may_fit(b, field->rule, other) && ord_random_keeps(b->given.random, &seen))
            same = other;
        const ord_term *blend = alike ? NULL : ord_blend_types(b, arena, drawn, other);
        alike = ord_may_fit(b, field->rule, blend) ? blend : alike;
    }
    return same ? same : alike ? alike : drawn;
}

void ord_resize_filling(ord_breeder *b, ord_arena *arena, ord_organ *organ, size_t index,
                        size_t count)
{
    const ord_schema_field *field = ord_field_of(organ, index);
    bool is_tied = ord_holds_values(field) &&
                   ord_schema_trait_of(organ->goal->op, field->kind == ORD_FIELD_OPERAND
                                                            ? "SameVariadicOperandSize"
                                                            : "SameVariadicResultSize");
    for (size_t i = 0; i < ord_num_fields(organ); i++) {
        const ord_schema_field *each = ord_field_of(organ, i);
        if (i != index && !(is_tied && field->arity && each->arity && each->kind == field->kind))
            continue;
        ord_term_list *terms = &organ->fillings[i].terms;
        size_t wanted = each->arity == ORD_VARIADIC ? count : ORD_MIN(count, 1);
        terms->count = ORD_MIN(terms->count, wanted);
        while (terms->count < wanted) {
            const ord_term *term =
                terms->count && ord_rolls(b, 70) ? terms->items[0] : ord_suit(b, arena, organ, i);
            ORD_PUSH(arena, *terms, term);
        }
    }
}

/* Without its regions' contents. */
static ord_organ *grow_bare(ord_breeder *b, ord_arena *arena, ord_goal *goal)
{
    ord_organ *organ = ORD_NEW(arena, ord_organ, 1);
    organ->goal = goal;
    organ->fillings = ORD_NEW(arena, ord_filling, goal->op->fields.count);
    size_t fullness = ord_roll(b, 3) * 35;
    for (size_t i = 0; i < ord_num_fields(organ); i++) {
        const ord_schema_field *field = ord_field_of(organ, i);
        size_t count = field->arity == ORD_SINGLE ||
                       ord_rolls(b, field->arity == ORD_VARIADIC ? fullness : fullness / 4);
        count += count && field->arity == ORD_VARIADIC && ord_rolls(b, 30);
        if (field->kind == ORD_FIELD_SUCCESSOR)
            organ->num_successors += count;
        else if (field->kind != ORD_FIELD_REGION)
            ord_resize_filling(b, arena, organ, i, count);
        for (size_t k = 0; field->kind == ORD_FIELD_REGION && k < count; k++)
            ORD_PUSH(arena, organ->cavities, (ord_cavity){0});
    }
    return organ;
}

ord_organ *ord_grow_organ(ord_breeder *b, ord_arena *arena, ord_goal *goal)
{
    ord_organ *organ = grow_bare(b, arena, goal);
    bool has_blocks = ord_rolls(b, 85);
    /* A terminator with regions might be asked to end them itself. */
    for (size_t i = 0; i < organ->cavities.count && has_blocks; i++)
        if (goal->is_terminator)
            organ->cavities.items[i].has_block = true;
        else if (!i || ord_rolls(b, 75))
            ord_grow_cavity(b, arena, organ, &organ->cavities.items[i]);
    return organ;
}

const ord_lead *ord_good_lead(ord_breeder *b, const ord_goal *goal)
{
    const ord_lead *lead = ORD_ANY(b, goal->leads);
    return lead->tier == ORD_SOUND && ord_rolls(b, 50) ? lead : goal->best;
}

ord_organ *ord_fetch_organ(ord_breeder *b, ord_arena *arena, ord_goal *goal)
{
    if (!goal->best || ord_rolls(b, goal->best->tier == ORD_SOUND ? 10 : 50))
        return ord_grow_organ(b, arena, goal);
    ord_specimen copy = ord_copy_specimen(arena, &ord_good_lead(b, goal)->specimen);
    ord_organ *organ = ord_subject_in(ord_dissect(arena, &copy)).organ;
    organ->is_subject = false;
    return organ;
}

static void put_inside(ord_breeder *b, ord_arena *arena, ord_organ *holder, ord_organ *organ)
{
    if (!holder->cavities.count)
        ORD_PUSH(arena, holder->cavities, (ord_cavity){0});
    ord_cavity *cavity = &holder->cavities.items[ord_roll(b, holder->cavities.count)];
    if (!cavity->has_block)
        ord_grow_cavity(b, arena, holder, cavity);
    if (organ->goal->is_terminator && cavity->terminator && ord_rolls(b, 85))
        ord_assign_types(b, arena, organ, ORD_FIELD_OPERAND,
                         ord_terms_in(arena, cavity->terminator, ORD_FIELD_OPERAND));
    *(organ->goal->is_terminator ? &cavity->terminator : &cavity->inner) = organ;
}

static ord_setting usual_setting(const ord_breeder *b, const ord_goal *goal)
{
    return goal->is_symbol || goal->is_table || !ord_has_functions(b) ? ORD_AT_TOP
                                                                      : ORD_IN_FUNCTION;
}

static bool house(ord_breeder *b, ord_arena *arena, ord_specimen *specimen, ord_goal *parent,
                  size_t levels_left)
{
    if (!ord_schema_has_field(parent->op, ORD_FIELD_REGION, NULL))
        return false;
    bool is_known = ord_has_reached(parent, ORD_CLOSE) && ord_rolls(b, 85);
    const ord_lead *lead = is_known ? ord_good_lead(b, parent) : NULL;
    ord_specimen around = lead ? ord_copy_specimen(arena, &lead->specimen)
                               : (ord_specimen){.root = ord_grow_organ(b, arena, parent),
                                                .setting = usual_setting(b, parent)};
    ord_organ *holder = lead ? ord_subject_in(ord_dissect(arena, &around)).organ : around.root;
    holder->is_subject = false;
    put_inside(b, arena, holder, specimen->root);
    specimen->root = around.root;
    specimen->setting = around.setting;
    specimen->module_extras = around.module_extras ? around.module_extras : specimen->module_extras;
    if (!lead && parent->parents.count && levels_left)
        house(b, arena, specimen, ORD_ANY(b, parent->parents), levels_left - 1);
    return true;
}

bool ord_house(ord_breeder *b, ord_arena *arena, ord_specimen *specimen, ord_goal *parent)
{
    enum { MOST_LEVELS = 3 };
    return house(b, arena, specimen, parent, MOST_LEVELS);
}

ord_specimen ord_grow_specimen(ord_breeder *b, ord_arena *arena, ord_goal *goal)
{
    ord_specimen specimen = {goal, ord_grow_organ(b, arena, goal),
                             .setting = usual_setting(b, goal)};
    specimen.root->is_subject = true;
    if (goal->parents.count)
        ord_house(b, arena, &specimen, ORD_ANY(b, goal->parents));
    return specimen;
}
