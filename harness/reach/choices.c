/* The terms that a rule allows: as far as its predicate can be evaluated, and then as the target
 * has shown. */
#include "reach/choices.h"
#include "registry/registry.h"

enum { MOST_PROVEN = 48 };

/* The values of `verdicts`. */
static char yes, no;

typedef struct verdict_key {
    uint32_t rule, term; /* The rule is UINT32_MAX for the parser's verdict. */
} verdict_key;

#define KEY(rule, term)                                                                            \
    ((ord_span){(const char *)&(verdict_key){(uint32_t)(rule), (term)->id}, sizeof(verdict_key)})

static ord_choices *choices_of(ord_breeder *b, const ord_schema_rule *rule)
{
    size_t index = rule ? rule->index : b->given.schema->rules.count;
    if (!b->choices[index]) {
        b->choices[index] = ORD_NEW(&b->arena, ord_choices, 1);
        b->choices[index]->predicate =
            ord_cpp_read(&b->arena, b->given.schema, rule ? rule->predicate : "true");
    }
    return b->choices[index];
}

/* The same few terms are put to each rule again and again, so the latest answers are kept. */
struct ord_tested {
    const ord_choices *choices;
    const ord_term *term;
    ord_truth truth;
};

static ord_truth test(ord_breeder *b, const ord_schema_rule *rule, const ord_term *term)
{
    enum { KEPT = 1 << 15 };
    if (!b->tested)
        b->tested = ORD_NEW(&b->arena, struct ord_tested, KEPT);
    const ord_choices *choices = choices_of(b, rule);
    struct ord_tested *kept = &b->tested[ord_hash_join(term->hash, rule->index) % KEPT];
    if (kept->choices != choices || kept->term != term)
        *kept = (struct ord_tested){choices, term, ord_cpp_test(choices->predicate, term)};
    return kept->truth;
}

ord_truth ord_parses(const ord_breeder *b, const ord_term *term)
{
    /* A dialect type may be refused as an element, so whatever holds one needs its own verdict. */
    if (!ord_term_holds_dialect_term(term))
        return ORD_YES;
    const void *verdict = ord_map_get(&b->verdicts, KEY(UINT32_MAX, term));
    if (verdict || (term->kind != ORD_ATTR_ARRAY && term->kind != ORD_TYPE_FUNCTION))
        return verdict ? ord_truth_of(verdict == &yes) : ORD_UNKNOWN;
    ord_truth truth = ORD_YES;
    for (size_t i = 0; truth == ORD_YES && i < term->num_children; i++)
        truth = ord_parses(b, term->children[i]);
    return truth;
}

void ord_note_parse(ord_breeder *b, const ord_term *term, bool parses)
{
    if (ord_parses(b, term) == ORD_UNKNOWN)
        *ord_map_at(&b->verdicts, KEY(UINT32_MAX, term)) = parses ? &yes : &no;
}

bool ord_may_fit(ord_breeder *b, const ord_schema_rule *rule, const ord_term *term)
{
    if (!term || ord_parses(b, term) == ORD_NO)
        return false;
    if (!rule)
        return ord_term_is_type(term);
    const void *verdict = ord_map_get(&b->verdicts, KEY(rule->index, term));
    return verdict ? verdict == &yes : test(b, rule, term) != ORD_NO;
}

bool ord_surely_fits(ord_breeder *b, const ord_schema_rule *rule, const ord_term *term)
{
    const void *verdict = ord_map_get(&b->verdicts, KEY(rule->index, term));
    return verdict ? verdict == &yes : test(b, rule, term) == ORD_YES;
}

void ord_note_fit(ord_breeder *b, const ord_schema_rule *rule, const ord_term *term, bool fits)
{
    if (!rule || ord_map_get(&b->verdicts, KEY(rule->index, term)))
        return;
    ord_choices *choices = choices_of(b, rule);
    bool is_news = test(b, rule, term) != ORD_YES;
    if (fits && !is_news)
        return;
    *ord_map_at(&b->verdicts, KEY(rule->index, term)) = fits ? &yes : &no;
    if (fits && choices->proven.count < MOST_PROVEN)
        ORD_PUSH(&b->arena, choices->proven, term);
    else if (fits && ord_rolls(b, 10))
        choices->proven.items[MOST_PROVEN / 2 + ord_roll(b, MOST_PROVEN / 2)] = term;
}

/* A kind first, or the many shaped types would crowd out the few scalars. */
static const ord_term *take_listed(ord_breeder *b, const ord_schema_rule *rule, ord_standing its)
{
    static const uint64_t rare = ORD_KIND(ORD_TYPE_NONE) | ORD_KIND(ORD_TYPE_TUPLE) |
                                 ORD_KIND(ORD_TYPE_FUNCTION) | ORD_KIND(ORD_TYPE_COMPLEX) |
                                 ORD_KIND(ORD_TYPE_UNRANKED_TENSOR) |
                                 ORD_KIND(ORD_TYPE_UNRANKED_MEMREF);
    ord_choices *choices = choices_of(b, rule);
    ord_term_list *terms = NULL;
    for (size_t kind = 0, total = 0; kind < ORD_NUM_TERM_KINDS; kind++) {
        size_t weight = !choices->by_kind[its][kind].count ? 0 : rare & ORD_KIND(kind) ? 1 : 5;
        if (weight && ord_roll(b, total += weight) < weight)
            terms = &choices->by_kind[its][kind];
    }
    if (!terms)
        return NULL;
    size_t at = ord_roll_low(b, terms->count);
    const ord_term *term = terms->items[at];
    if (ord_may_fit(b, rule, term))
        return term;
    memmove(terms->items + at, terms->items + at + 1, (--terms->count - at) * sizeof term);
    choices->count[its]--;
    return NULL;
}

const ord_term *ord_choose(ord_breeder *b, const ord_clan *kin, const ord_schema_field *field)
{
    enum { TRIES = 24 };
    const ord_schema_rule *rule = field ? field->rule : NULL;
    bool is_type = !field || ord_holds_values(field);
    ord_choices *choices = choices_of(b, rule);
    if (!choices->is_listed)
        ord_list_candidates(b, rule, choices, is_type);
    for (int i = 0; i < TRIES; i++) {
        size_t roll = ord_roll(b, 100);
        const ord_term *term = roll < 35   ? ORD_ANY(b, choices->proven)
                               : roll < 70 ? take_listed(b, rule, ORD_SURE)
                               : roll < 80 ? take_listed(b, rule, ORD_LIKELY)
                               : roll < 85 ? take_listed(b, rule, ORD_POSSIBLE)
                                           : ORD_ANY(b, kin->terms[is_type]);
        if (term && (ord_term_is_type(term) || !is_type) && ord_may_fit(b, rule, term))
            return term;
    }
    for (ord_standing its = ORD_SURE; its < ORD_NUM_STANDINGS; its++)
        while (choices->count[its]) {
            const ord_term *term = take_listed(b, rule, its);
            if (term && (ord_term_is_type(term) || !is_type))
                return term;
            if (term)
                break;
        }
    /* The target's refusal then says what the rule wants. */
    return b->stock[is_type].items[0];
}
