/* The search for each op: where the next specimen comes from, and what its answer teaches. */
#include "reach/breeder.h"
#include "system/fatal.h"

#include <stdlib.h>

enum { MOST_ORGANS = 12 };

ord_breeder *ord_breeder_create(ord_breeding breeding)
{
    ord_breeder *b = calloc(1, sizeof *b);
    if (!b || !(b->module = ord_module_create(breeding.context)))
        ord_die("out of memory");
    b->given = breeding;
    b->arena = ord_fatal_arena();
    b->module->arena.escape = b->arena.escape;
    b->kin = b->goals = b->namesakes = b->verdicts = b->classes =
        (ord_map){.arena = &b->arena, .copy_keys = true};
    b->choices = ORD_NEW(&b->arena, ord_choices *, breeding.schema->rules.count + 1);
    ord_find_goals(b);
    ord_lay_in_stock(b);
    return b;
}

void ord_breeder_destroy(ord_breeder *b)
{
    for (size_t i = 0; i < b->all_goals.count; i++)
        for (size_t k = 0; k < b->all_goals.items[i]->leads.count; k++)
            ord_arena_release(&b->all_goals.items[i]->leads.items[k]->arena);
    ord_module_destroy(b->module);
    ord_arena_release(&b->arena);
    free(b);
}

bool ord_breeder_is_full(const ord_breeder *b)
{
    enum { MOST_TERMS = 1 << 19, MOST_BRED = 3 << 20 };
    return b->module->num_terms > MOST_TERMS || b->num_bred > MOST_BRED;
}

/* An edit may have taken the subject away, or copied it. */
static bool is_viable(ord_anatomy anatomy)
{
    size_t subjects = 0;
    for (size_t i = 0; i < anatomy.count; i++)
        subjects += anatomy.items[i].organ->is_subject;
    return subjects == 1 && anatomy.count <= MOST_ORGANS;
}

/* Those of which the target's parser has not said that it reads them. */
static ord_term_list doubtful_terms(ord_breeder *b, ord_arena *arena, ord_anatomy anatomy)
{
    ord_term_list doubtful = {0};
    for (size_t i = 0; i < anatomy.count; i++) {
        const ord_organ *organ = anatomy.items[i].organ;
        for (size_t k = 0; k < ord_num_fields(organ) + organ->cavities.count; k++) {
            ord_term_list terms = k < ord_num_fields(organ)
                                      ? organ->fillings[k].terms
                                      : organ->cavities.items[k - ord_num_fields(organ)].arguments;
            for (size_t t = 0; t < terms.count; t++)
                if (ord_parses(b, terms.items[t]) != ORD_YES &&
                    (!doubtful.count || doubtful.items[0] != terms.items[t]))
                    ORD_PUSH(arena, doubtful, terms.items[t]);
        }
    }
    return doubtful;
}

/* The parser refuses an attribute of the wrong class. */
static bool should_parse(ord_breeder *b, ord_arena *arena, ord_anatomy anatomy)
{
    for (size_t i = 0; i < anatomy.count; i++) {
        const ord_organ *organ = anatomy.items[i].organ;
        for (size_t k = 0; k < ord_num_fields(organ); k++) {
            const ord_schema_field *field = ord_field_of(organ, k);
            if (field->kind == ORD_FIELD_ATTRIBUTE && organ->fillings[k].terms.count &&
                !ord_surely_fits(b, field->rule, organ->fillings[k].terms.items[0]))
                return false;
        }
    }
    return !doubtful_terms(b, arena, anatomy).count;
}

/* A death leaves no lead, so an op whose plainest specimen kills the target would get no further.
 * Verifiers mostly die of what they take for granted around the op and inside it. */
static ord_specimen grow_past_death(ord_breeder *b, ord_goal *goal, ord_arena *arena)
{
    ord_specimen specimen = ord_grow_specimen(b, arena, goal);
    ord_anatomy anatomy = ord_dissect(arena, &specimen);
    ord_clues clues = {.topics = ORD_OF_SYMBOLS | ORD_OF_PARENTS | ORD_OF_REGIONS | ORD_OF_DEFINERS,
                       .place = SIZE_MAX};
    while (!anatomy.items[clues.blamed].organ->is_subject)
        clues.blamed++;
    ord_surgery s = {b, arena, &specimen, anatomy, anatomy.items[clues.blamed], .clues = &clues};
    if (ord_rolls(b, 20) || !ord_edit_symbol(&s))
        ord_edit_specimen(b, arena, &specimen, &clues);
    return is_viable(ord_dissect(arena, &specimen)) ? specimen : ord_grow_specimen(b, arena, goal);
}

static ord_specimen next_specimen(ord_breeder *b, ord_goal *goal, ord_arena *arena)
{
    enum { TRIES = 4 };
    if (goal->loan) {
        const ord_specimen *loan = goal->loan;
        goal->loan = NULL;
        return ord_copy_specimen(arena, loan);
    }
    bool is_deep = ord_has_reached(goal, ORD_CLOSE);
    if (goal->best && ord_rolls(b, goal->best->tier == ORD_SOUND ? 3 : 12)) {
        ord_specimen imitation = ord_imitate(b, arena, goal);
        if (imitation.root && is_viable(ord_dissect(arena, &imitation)))
            return imitation;
    }
    for (int i = 0; i < TRIES && goal->best && !ord_rolls(b, is_deep ? 5 : 20); i++) {
        ord_lead *lead = ord_choose_lead(b, goal);
        ord_specimen specimen = ord_copy_specimen(arena, &lead->specimen);
        specimen.parent = lead;
        lead->fatigue++;
        ord_edit_specimen(b, arena, &specimen, &lead->clues);
        if (is_viable(ord_dissect(arena, &specimen)))
            return specimen;
    }
    return goal->has_killed && ord_rolls(b, 75) ? grow_past_death(b, goal, arena)
                                                : ord_grow_specimen(b, arena, goal);
}

ord_offspring ord_breed(ord_breeder *b, const ord_schema_op *op, ord_arena *arena)
{
    ord_specimen *specimen = ORD_NEW(arena, ord_specimen, 1);
    *specimen = next_specimen(b, ord_goal_named(b, ord_span_of(op->name)), arena);
    b->num_bred++;
    return (ord_offspring){specimen, ord_render(b, arena, specimen),
                           !b->given.facts->packs ||
                               should_parse(b, arena, ord_dissect(arena, specimen))};
}

/* MLIR checks an op's attributes, then its operands, then its results. */
static void note_fits(ord_breeder *b, const ord_organ *organ, const ord_clues *clues,
                      ord_depth depth)
{
    static const int turn[] = {[ORD_FIELD_ATTRIBUTE] = 0,
                               [ORD_FIELD_OPERAND] = 1,
                               [ORD_FIELD_RESULT] = 2,
                               [ORD_FIELD_SUCCESSOR] = 0};
    size_t last = clues->misfit ? clues->fields.items[0] : 0;
    const ord_schema_field *failed = clues->misfit ? ord_field_of(organ, last) : NULL;
    if (failed)
        ord_note_fit(b, failed->rule, clues->misfit, false);
    for (size_t i = 0; i < ord_num_fields(organ); i++) {
        const ord_schema_field *field = ord_field_of(organ, i);
        bool has_passed =
            failed ? ord_holds_values(failed) && (turn[field->kind] < turn[failed->kind] ||
                                                  (field->kind == failed->kind && i < last))
                   : depth >= ORD_STOPPED_LATE;
        for (size_t k = 0; has_passed && k < organ->fillings[i].terms.count; k++)
            ord_note_fit(b, field->rule, organ->fillings[i].terms.items[k], true);
    }
}

ord_lesson ord_breeder_learn(ord_breeder *b, ord_specimen *specimen, const ord_query *query,
                             ord_depth depth, ord_arena *scratch)
{
    enum { FATIGUE_OF_A_DEATH = 30 };
    if (query->reply == ORD_DIED && specimen->parent)
        specimen->parent->fatigue += FATIGUE_OF_A_DEATH;
    specimen->goal->has_killed |= query->reply == ORD_DIED && !specimen->parent;
    if (query->reply != ORD_ACCEPTED && query->reply != ORD_REJECTED)
        return (ord_lesson){0};
    ord_anatomy anatomy = ord_dissect(scratch, specimen);
    ord_clues clues = ord_read_blame(scratch, anatomy, query);
    ord_term_list doubtful = doubtful_terms(b, scratch, anatomy);
    bool parses = depth != ORD_UNPARSED;
    for (size_t i = 0; i < doubtful.count && (parses || (doubtful.count == 1 && !clues.misfit));
         i++)
        ord_note_parse(b, doubtful.items[i], parses);
    note_fits(b, anatomy.items[clues.blamed].organ, &clues, depth);
    if (!parses && !clues.misfit)
        return (ord_lesson){0};
    return ord_keep_lead(b, scratch, specimen, anatomy, query, depth, &clues);
}
