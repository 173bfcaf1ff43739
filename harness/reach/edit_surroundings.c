/* Editing what a verifier may look at outside its op: parents, symbols and operands' definers. */
#include "reach/breeder.h"

ord_goal *ord_suggest_op(const ord_surgery *s, ord_goals goals, bool (*test)(const ord_goal *))
{
    enum { TRIES = 4 };
    for (int i = 0; i < TRIES; i++) {
        ord_goal *goal = ord_rolls(s->b, 70) ? ORD_ANY(s->b, s->clues->ops) : NULL;
        goal = goal && test(goal) ? goal : ORD_ANY(s->b, goals);
        if (goal && test(goal))
            return goal;
    }
    return NULL;
}

static bool is_no_terminator(const ord_goal *goal)
{
    return !goal->is_terminator && !goal->parents.count;
}

static bool is_any(const ord_goal *goal)
{
    return goal;
}

/* The op's own dialect, or now and then that of an op that the target has accepted. */
static const ord_clan *choose_kin(const ord_surgery *s)
{
    const ord_goal *other = ord_rolls(s->b, 15) ? ORD_ANY(s->b, s->b->all_goals) : NULL;
    return other && other->best ? other->kin : s->at.organ->goal->kin;
}

bool ord_edit_parent(ord_surgery *s)
{
    ord_breeder *b = s->b;
    ord_specimen *specimen = s->specimen;
    size_t way = ord_roll(b, 10);
    if (way < 2) {
        specimen->setting = (specimen->setting + 1) % ORD_NUM_SETTINGS;
        return true;
    }
    /* What was around the op makes way, unless the subject is among that. */
    ord_specimen inside = {.root = s->at.organ};
    if (way < 7 && ord_subject_in(ord_dissect(s->arena, &inside)).organ)
        specimen->root = s->at.organ;
    const ord_goal *goal = specimen->root->goal;
    ord_goal *parent =
        ord_suggest_op(s, goal->parents.count ? goal->parents : choose_kin(s)->holders, is_any);
    if (parent && way > 2)
        ord_house(b, s->arena, specimen, parent);
    return true;
}

/* Takes away what may have been added in vain. */
bool ord_edit_away(ord_surgery *s)
{

    ord_placed other = s->anatomy.items[ord_roll(s->b, s->anatomy.count)];
    if (s->anatomy.count == 1)
        return false;
    ord_specimen part = {.root = other.organ};
    if (ord_subject_in(ord_dissect(s->arena, &part)).organ)
        s->specimen->root = other.organ;
    else if (!other.organ->goal->is_terminator)
        *other.link = NULL;
    return true;
}

static bool refers(const ord_term *term)
{
    return term->kind == ORD_ATTR_SYMBOL_REF ||
           (term->kind == ORD_ATTR_STRING && strcmp(term->text, ORD_REFERRED) == 0) ||
           (term->kind == ORD_ATTR_ARRAY && term->num_children && refers(term->children[0]));
}

static bool is_symbol(const ord_goal *goal)
{
    return goal->is_symbol && !goal->is_terminator;
}

static void name(const ord_surgery *s, ord_organ *organ, const char *field, const char *text)
{
    ord_filling *filling = ord_filling_named(organ, field);
    if (filling)
        ord_set_filling(s->arena, filling, ord_make_string(s->b->module, ord_span_of(text)));
}

/* A callee takes and gives what its caller does. */
static void suit_callee(const ord_surgery *s, const ord_organ *caller, ord_organ *callee)
{
    ord_filling *signature = ord_filling_named(callee, "function_type");
    const ord_term *type = signature ? ORD_ANY(s->b, signature->terms) : NULL;
    if (!type || type->kind != ORD_TYPE_FUNCTION)
        return;
    ord_term_list inputs = ord_terms_in(s->arena, caller, ORD_FIELD_OPERAND);
    ord_term_list results = ord_terms_in(s->arena, caller, ORD_FIELD_RESULT);
    ord_set_filling(s->arena, signature,
                    ord_make_function_type(s->b->module, (ord_terms){inputs.items, inputs.count},
                                           (ord_terms){results.items, results.count}));
    for (size_t i = 0; i < callee->cavities.count; i++)
        if (callee->cavities.items[i].has_block)
            ord_grow_cavity(s->b, s->arena, callee, &callee->cavities.items[i]);
}

bool ord_edit_symbol(ord_surgery *s)
{
    ord_breeder *b = s->b;
    ord_organ *organ = s->at.organ;
    ord_term_list attributes = ord_terms_in(s->arena, organ, ORD_FIELD_ATTRIBUTE);
    bool has_reference = false;
    for (size_t i = 0; i < attributes.count; i++)
        has_reference |= refers(attributes.items[i]);
    if (!has_reference || (organ->goal->is_symbol && ord_rolls(b, 70)))
        return false;
    ord_goal *goal = ord_rolls(b, 20) ? ord_map_get(&b->goals, ord_span_of("func.func"))
                                      : ord_suggest_op(s, choose_kin(s)->symbols, is_symbol);
    /* A dialect may call functions and not include their definition. */
    if (!goal && ord_has_functions(b) && !organ->refers_to_function) {
        organ->symbol = NULL;
        return organ->refers_to_function = true;
    }
    if (!goal)
        return false;
    organ->refers_to_function = false;
    organ->symbol = ord_fetch_organ(b, s->arena, goal);
    if (ord_rolls(b, 70))
        suit_callee(s, organ, organ->symbol);
    /* A nested reference has the same name at each level. */
    ord_specimen table = {.root = organ->symbol};
    if (goal->parents.count && ord_house(b, s->arena, &table, ORD_ANY(b, goal->parents)))
        name(s, table.root, "sym_name", ORD_REFERRED);
    name(s, organ->symbol, "sym_name", ORD_REFERRED);
    organ->symbol = table.root;
    for (size_t i = 0; i < s->anatomy.count; i++) {
        ord_organ *other = s->anatomy.items[i].organ;
        const ord_filling *own = ord_filling_named(other, "sym_name");
        if (own && own->terms.count &&
            ord_span_is(ord_term_span(own->terms.items[0]), ORD_REFERRED))
            name(s, other, "sym_name", ord_format(s->arena, "other%zu", i));
    }
    return true;
}

static bool is_operand(const ord_schema_field *field)
{
    return field->kind == ORD_FIELD_OPERAND;
}

/* Gives the definer a result of the field's type, or the field the type of a result. */
static bool connect(const ord_surgery *s, size_t index, ord_organ *definer)
{
    ord_term_list *terms = &s->at.organ->fillings[index].terms;
    for (size_t i = 0; i < ord_num_fields(definer); i++) {
        ord_term_list *results = &definer->fillings[i].terms;
        if (ord_field_of(definer, i)->kind != ORD_FIELD_RESULT || !results->count)
            continue;
        if (ord_may_fit(s->b, ord_field_of(s->at.organ, index)->rule, results->items[0])) {
            ord_set_filling(s->arena, &s->at.organ->fillings[index], results->items[0]);
            return true;
        }
        if (terms->count && ord_may_fit(s->b, ord_field_of(definer, i)->rule, terms->items[0])) {
            results->items[0] = terms->items[0];
            return true;
        }
    }
    return false;
}

bool ord_edit_supply(ord_surgery *s)
{
    enum { TRIES = 24 };
    ord_breeder *b = s->b;
    size_t index = ord_aim(s, is_operand);
    if (index == SIZE_MAX)
        return false;
    ord_filling *filling = &s->at.organ->fillings[index];
    if (ord_rolls(b, 45)) {
        ord_supply supply =
            ord_rolls(b, 50) ? ORD_FROM_CONSTANT : (ord_supply)ord_roll(b, ORD_FROM_CONSTANT);
        bool takes_all = ord_rolls(b, 40);
        for (size_t i = 0; i < ord_num_fields(s->at.organ); i++)
            if (i == index || takes_all)
                s->at.organ->fillings[i] =
                    (ord_filling){s->at.organ->fillings[i].terms, .supply = supply};
        return true;
    }
    for (int i = 0; i < TRIES; i++) {
        ord_goal *goal = ord_suggest_op(s, choose_kin(s)->producers, is_no_terminator);
        ord_organ *definer =
            goal && ord_has_reached(goal, ORD_SOUND) ? ord_fetch_organ(b, s->arena, goal) : NULL;
        if (!definer || !connect(s, index, definer))
            continue;
        filling->supply = ORD_FROM_DEFINER;
        filling->definer = definer;
        bool takes_all = ord_rolls(b, 60);
        for (size_t k = 0; takes_all && k < ord_num_fields(s->at.organ); k++) {
            ord_filling *other = &s->at.organ->fillings[k];
            const ord_schema_field *field = ord_field_of(s->at.organ, k);
            if (k != index && other->terms.count && is_operand(field) &&
                field->rule == ord_field_of(s->at.organ, index)->rule)
                *other = (ord_filling){ord_copy_terms(s->arena, filling->terms), ORD_FROM_DEFINER,
                                       ord_copy_organ(s->arena, definer)};
        }
        return true;
    }
    return false;
}
