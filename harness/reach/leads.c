/* An op's leads: one specimen for each distinct answer. Those that got furthest, and whose answers
 * are rarest, are followed most. */
#include "input/messages.h"
#include "reach/breeder.h"
#include "system/fatal.h"
#include "text/lexer.h"

static const struct {
    size_t most, worth;
} tiers[ORD_NUM_TIERS] = {[ORD_ASTRAY] = {6, 2},
                          [ORD_SHALLOW] = {12, 3},
                          [ORD_CLOSE] = {8, 8},
                          [ORD_DEEP] = {40, 20},
                          [ORD_SOUND] = {20, 20}};

static unsigned spread_of(const ord_lead *lead)
{
    return (unsigned)__builtin_popcountll(lead->outcomes);
}

ord_lead *ord_choose_lead(ord_breeder *b, const ord_goal *goal)
{
    enum { HEAD_START = 4, STEPS = 1 << 20 };
    ord_lead *chosen[ORD_NUM_TIERS] = {0}, *result = NULL;
    double totals[ORD_NUM_TIERS] = {0};
    for (size_t i = 0; i < goal->leads.count; i++) {
        ord_lead *lead = goal->leads.items[i];
        double weight = 1 / (lead->fatigue + HEAD_START);
        totals[lead->tier] += weight;
        if ((double)ord_roll(b, STEPS) * totals[lead->tier] <= weight * STEPS)
            chosen[lead->tier] = lead;
    }
    for (size_t tier = 0, total = 0; tier < ORD_NUM_TIERS; tier++)
        if (chosen[tier] && ord_roll(b, total += tiers[tier].worth) < tiers[tier].worth)
            result = chosen[tier];
    return result;
}

static ord_tier tier_of(ord_anatomy anatomy, ord_depth depth, const ord_clues *clues)
{
    ord_placed subject = ord_subject_in(anatomy), blamed = anatomy.items[clues->blamed];
    if (depth > ORD_STOPPED_EARLY)
        return depth == ORD_NOT_STOPPED ? ORD_SOUND : ORD_DEEP;
    if (blamed.organ == subject.organ)
        return depth == ORD_STOPPED_ELSEWHERE ? ORD_ASTRAY : ORD_SHALLOW;
    bool is_close = blamed.holder == subject.organ
                        ? blamed.organ->goal->is_terminator
                        : subject.holder == blamed.organ && subject.organ->goal->parents.count;
    return is_close ? ORD_CLOSE : ORD_ASTRAY;
}

/* No diagnostic tells accepted specimens apart, so their build does. */
static uint64_t build_of(ord_anatomy anatomy)
{
    const ord_organ *organ = ord_subject_in(anatomy).organ;
    uint64_t key = anatomy.count;
    for (size_t i = 0; i < ord_num_fields(organ); i++) {
        ord_term_list terms = organ->fillings[i].terms;
        key = ord_hash_join(key, terms.count ? terms.items[0]->kind + 1U : 0);
    }
    return key;
}

/* The same check on another operand is a step further. */
static uint64_t key_of(ord_arena *scratch, const ord_query *query, const ord_clues *clues)
{
    ord_span gist = ord_message_gist(scratch, query->error);
    uint64_t key = ord_hash(gist.text, gist.length, clues->blamed);
    for (size_t i = 0; i < clues->fields.count; i++)
        key = ord_hash_join(key, clues->fields.items[i]);
    const char *mark = ord_span_find(query->error, " #");
    bool is_numbered =
        mark && ord_span_from(query->error, mark).length > 2 && ord_is_digit(mark[2]);
    return ord_hash_join(key, is_numbered ? (uint64_t)mark[2] : 0);
}

static size_t size_of(ord_anatomy anatomy)
{
    enum { OF_AN_OP = 8, BYTES_FOR_ONE = 24 };
    size_t size = 0;
    for (size_t i = 0; i < anatomy.count; i++) {
        const ord_organ *organ = anatomy.items[i].organ;
        size += OF_AN_OP;
        for (size_t k = 0; k < ord_num_fields(organ); k++)
            for (size_t t = 0; t < organ->fillings[k].terms.count; t++)
                size += 1 + organ->fillings[k].terms.items[t]->size / BYTES_FOR_ONE;
    }
    return size;
}

/* The lead with that key, a new one, or one that has had its turn; NULL if there is no room. */
static ord_lead *place_for(ord_breeder *b, ord_goal *goal, uint64_t key, ord_tier tier)
{
    enum { LEAST_TURN = 8 };
    ord_lead *weariest = NULL;
    size_t alike = 0;
    for (size_t i = 0; i < goal->leads.count; i++) {
        ord_lead *lead = goal->leads.items[i];
        if (lead->tier != tier)
            continue;
        if (lead->key == key)
            return lead;
        alike++;
        if (lead != goal->best && lead->fatigue > (weariest ? weariest->fatigue : LEAST_TURN))
            weariest = lead;
    }
    if (alike == tiers[tier].most)
        return weariest;
    ORD_PUSH(&b->arena, goal->leads, ORD_NEW(&b->arena, ord_lead, 1));
    return goal->leads.items[goal->leads.count - 1];
}

/* The other ops of an accepted specimen have been accepted too. */
static void lend(ord_breeder *b, const ord_specimen *specimen, ord_anatomy anatomy)
{
    for (size_t i = 0; i < anatomy.count; i++) {
        ord_goal *goal = anatomy.items[i].organ->goal;
        if (goal->loan || ord_has_reached(goal, ORD_SOUND))
            continue;
        goal->loan = ORD_NEW(&b->arena, ord_specimen, 1);
        *goal->loan = ord_copy_specimen(&b->arena, specimen);
        goal->loan->goal = goal;
        ord_anatomy copy = ord_dissect(&b->arena, goal->loan);
        for (size_t k = 0; k < copy.count; k++)
            copy.items[k].organ->is_subject = k == i;
    }
}

ord_lesson ord_keep_lead(ord_breeder *b, ord_arena *scratch, ord_specimen *specimen,
                         ord_anatomy anatomy, const ord_query *query, ord_depth depth,
                         const ord_clues *blame)
{
    enum { SMALL_CHUNK = 512 };

    ord_goal *goal = specimen->goal;
    ord_tier tier = tier_of(anatomy, depth, blame);
    uint64_t key = tier == ORD_SOUND ? build_of(anatomy) : key_of(scratch, query, blame);
    if (specimen->parent && specimen->parent->key != key && tier == ORD_DEEP)
        specimen->parent->outcomes |= UINT64_C(1) << key % 64;
    ord_lead *lead = place_for(b, goal, key, tier);
    if (!lead)
        return (ord_lesson){0};
    ord_lesson lesson = {!lead->size, .is_frontier = lead->key == key && tier != ORD_SOUND};
    for (size_t i = 0; lesson.is_frontier && i < goal->leads.count; i++)
        lesson.is_frontier = goal->leads.items[i]->tier != tier ||
                             spread_of(goal->leads.items[i]) <= spread_of(lead);
    bool is_new = lesson.is_new || lead->key != key;
    size_t size = size_of(anatomy);
    lead->fatigue = is_new ? 0 : lead->fatigue + 0.25;
    /* It drifts among specimens with the same answer, since one edit is often not enough. */
    if (!is_new && !ord_rolls(b, size < lead->size ? 60 : size == lead->size ? 30 : 8))
        return lesson;
    if (tier == ORD_SOUND && !ord_has_reached(goal, tier))
        ORD_PUSH(&b->arena, goal->kin->accepted, goal);
    ord_arena_release(&lead->arena);
    *lead = (ord_lead){ord_fatal_arena(),
                       .key = key,
                       .tier = tier,
                       .size = size,
                       .outcomes = is_new ? 0 : lead->outcomes,
                       .fatigue = lead->fatigue};
    lead->arena.chunk_size = SMALL_CHUNK;
    lead->specimen = ord_copy_specimen(&lead->arena, specimen);
    lead->clues = ord_read_clues(b, &lead->arena, scratch, anatomy, query);
    if (!ord_has_reached(goal, tier) ||
        (tier == goal->best->tier && (tier == ORD_SOUND ? size < goal->best->size : is_new)))
        goal->best = lead;
    if (is_new && tier == ORD_SOUND)
        lend(b, specimen, anatomy);
    return lesson;
}
