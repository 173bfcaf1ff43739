/* Learning from the target's answers: what to keep, and where to spend less. */
#include "hunt/hunt.h"
#include "input/messages.h"
#include "tools/judge.h"

/* Features are shared by the jobs. Returns whether it is new. */
static bool see(ord_hunt *h, const ord_quarry *quarry, uint64_t feature)
{
    feature = quarry ? ord_hash(quarry->name, strlen(quarry->name), feature) : feature;
    uint8_t *byte = &h->campaign->sandbox.features[feature % ORD_NUM_FEATURES];
    uint8_t bit = (uint8_t)(1U << (feature >> 61));
    bool is_new = !(*byte & bit);
    *byte |= bit;
    return is_new;
}

static void look_closer(ord_hunt *h, const ord_shot *shot, ord_span text)
{
    enum { MOST_WAITING_MUTANTS = 192 };
    bool is_first =
        (shot->kind == ORD_SLICE || shot->kind == ORD_SPECIMEN) && shot->quarry->valid.count == 1;
    if (!is_first && h->closer_mutants++ >= MOST_WAITING_MUTANTS)
        return;
    /* Its claim has been judged. */
    ord_span copy = ord_span_copy(&h->closer_arena, text);
    ord_claim claim = ord_claim_read(&h->scratch, (ord_source){copy.text, copy.length, 1});
    if (claim.kind != ORD_CLAIM_UNKNOWN)
        ord_claim_withdraw((char *)copy.text, copy.length);
    ORD_PUSH(&h->arena, h->closer, (ord_trial){.text = copy});
    ORD_PUSH(&h->arena, h->closer_shots, *shot);
}

static void save(ord_hunt *h, const ord_shot *shot, ord_span text)
{
    if (shot->kind != ORD_SAVED && text.length <= ORD_LARGEST_PARENT)
        ord_keep_in_corpus(h->campaign, &h->slot->tally, text);
}

/* Every pair of an op and a mutator is tried once, by one of the jobs. */
static void plan_sweep(ord_hunt *h, ord_quarry *quarry)
{
    enum { REACHED = 1 };
    if (!see(h, quarry, REACHED))
        return;
    h->slot->tally.ops++;
    for (size_t i = 0; i < ord_num_mutators(); i++)
        ORD_PUSH(&h->arena, h->agenda,
                 (ord_shot){ORD_MUTANT, quarry, .mutators = {i}, .num_mutators = 1});
}

static void take_accepted(ord_hunt *h, const ord_shot *shot, ord_span text, bool is_new)
{
    enum { KEPT_FOR_A_MUTATOR = 4, ONE_CLOSER_IN = 16 };
    ord_quarry *quarry = shot->quarry;
    bool is_mutant = shot->kind == ORD_MUTANT;
    /* An odd module that is valid is a step to odder ones. No diagnostic tells two of them apart,
     * so a few are kept for each mutator. */
    if (is_mutant)
        is_new =
            shot->num_mutators == 1 &&
            see(h, quarry,
                (shot->mutators[0] + 1) << 8 | ord_random_below(&h->random, KEPT_FOR_A_MUTATOR));
    if (is_new && !is_mutant && quarry->valid.count < ORD_SAVED_VALID_OF_AN_OP)
        save(h, shot, text);
    if (is_new && ord_span_find(text, ord_format(&h->scratch, "\"%s\"", quarry->name)))
        ord_keep_text(h, &quarry->valid, text);
    if (is_new && quarry->valid.count == 1)
        plan_sweep(h, quarry);
    if (is_new || ord_one_in(&h->random, ONE_CLOSER_IN))
        look_closer(h, shot, text);
}

/* Returns whether the op has not had such a diagnostic before. */
static bool take_rejected(ord_hunt *h, const ord_shot *shot, const ord_query *query)
{
    ord_quarry *quarry = shot->quarry;
    if (shot->kind == ORD_SLICE &&
        shot->breadth < (h->campaign->seeds.items[shot->site.seed].is_valid ? ORD_WHOLE_MODULE
                                                                            : ORD_OP_IN_PLACE)) {
        ord_shot wider = *shot;
        wider.breadth++;
        ORD_PUSH(&h->arena, h->agenda, wider);
        return false;
    }
    ord_span gist = ord_message_gist(&h->scratch, query->error);
    uint64_t feature = ord_hash(gist.text, gist.length, 0);
    h->slot->tally.messages += see(h, NULL, feature);
    bool is_own = !ord_span_starts(gist, "'") || ord_span_find(gist, quarry->name);
    /* With nothing else to start from, even what is refused must do. */
    bool is_last_resort = shot->kind != ORD_TEXT_MUTANT && !quarry->valid.count &&
                          !quarry->invalid.count && !quarry->sites.count && !quarry->definition;
    bool is_new = is_own && see(h, quarry, feature);
    if (!is_last_resort && !is_new)
        return false;
    /* A module that is stopped before any hand-written check has seen it is no parent. */
    bool is_deep = shot->kind != ORD_TEXT_MUTANT && !query->is_syntax_error &&
                   !ord_is_generated_check(&h->scratch, query->error);
    quarry->gain += is_deep ? 2 : 0.1;
    if (is_deep || is_last_resort) {
        ord_keep_text(h, &quarry->invalid, query->text);
        save(h, shot, query->text);
    }
    if (is_deep || shot->kind == ORD_TEXT_MUTANT)
        look_closer(h, shot, query->text);
    return is_new;
}

/* Each death costs as much as many runs, and hides whatever lies behind it. */
static void take_death(ord_hunt *h, const ord_shot *shot, ord_span text, const ord_verdict *verdict,
                       ord_span log)
{
    enum { CRASH_COST = 20, LEAST_PENALTY = 13, OF_AN_OVERRUN = 8, OF_A_COMMAND = 8 };
    unsigned weight =
        (verdict->kind == ORD_CRASH ? 1U : OF_AN_OVERRUN) * (h->tool->command ? OF_A_COMMAND : 1U);
    h->slot->tally.deaths++;
    shot->quarry->cost += CRASH_COST * weight;
    /* Of several edits any may be the cause, so each takes less of the blame. */
    for (size_t i = 0; i < shot->num_mutators; i++) {
        ord_pairing *pairing = &shot->quarry->pairings[shot->mutators[i]];
        if (ord_one_in(&h->random, shot->num_mutators))
            pairing->penalty =
                (uint16_t)ORD_MIN(pairing->penalty + weight * LEAST_PENALTY, UINT16_MAX);
    }
    ord_meet_failure(h, text, verdict, log);
}

static void count_syntax(ord_syntax_record *record, const ord_query *query)
{
    record->runs++;
    record->errors += query->is_syntax_error;
}

void ord_digest(ord_hunt *h, const ord_shot *shot, const ord_query *query)
{
    enum { BYTES_OF_A_RUN = 2048 };
    ord_tally *tally = &h->slot->tally;
    if (query->reply == ORD_UNANSWERED)
        return;
    tally->runs++;
    shot->quarry->cost += (double)query->text.length / BYTES_OF_A_RUN;
    tally->text_runs += shot->kind == ORD_TEXT_MUTANT;
    tally->accepted += query->reply == ORD_ACCEPTED;
    if (shot->kind != ORD_SAVED)
        ord_count_yield(tally, query->text,
                        (ord_yield){1, .accepted = query->reply == ORD_ACCEPTED});
    if (shot->kind == ORD_MUTANT && shot->num_mutators == 1) {
        count_syntax(&shot->quarry->pairings[shot->mutators[0]].syntax, query);
        count_syntax(&h->syntax[shot->mutators[0]], query);
    }
    ord_quarry *quarry = shot->quarry;
    ord_attempt attempt = {quarry->name, ord_depth_of(&h->scratch, query, quarry->name),
                           .diagnostic = query->error, .is_death = query->reply == ORD_DIED};
    ord_lesson lesson = shot->kind == ORD_SPECIMEN
                            ? ord_digest_specimen(h, shot, query, attempt.depth)
                            : (ord_lesson){.is_new = shot->kind != ORD_TEXT_MUTANT};
    ord_verdict verdict;
    verdict.kind = ORD_NO_FINDING;
    if (shot->kind == ORD_MUTANT && query->reply != ORD_DIED)
        ord_tool_judge_claim(h->tool, &h->scratch, query, &verdict, tally);
    if (query->reply == ORD_DIED) {
        attempt.diagnostic = ord_span_of(query->verdict->detail);
        take_death(h, shot, query->text, query->verdict, query->log);
    } else if (verdict.kind) {
        ord_meet_failure(h, query->text, &verdict, query->log);
    } else if (query->reply == ORD_ACCEPTED) {
        take_accepted(h, shot, query->text, lesson.is_new);
    } else {
        attempt.is_new = take_rejected(h, shot, query);
    }
    attempt.is_blocker = quarry->definition ? lesson.is_frontier : attempt.is_new;
    ord_cover(h->campaign->coverage, attempt);
}

void ord_digest_closer(ord_hunt *h, const ord_shot *shot, const ord_trial *trial)
{
    enum { MOST_CUSTOM = 48 };
    const ord_verdict *verdict = &trial->result.verdict;
    if (ord_is_death(verdict->kind))
        take_death(h, shot, trial->text, verdict, trial->log);
    else if (verdict->kind)
        ord_meet_failure(h, trial->text, verdict, trial->log);
    else if (trial->result.is_valid && trial->printed.length &&
             (shot->kind == ORD_SLICE || shot->quarry->custom.count < MOST_CUSTOM))
        ord_keep_text(h, &shot->quarry->custom, trial->printed);
}
