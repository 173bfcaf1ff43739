/* Learning spellings in rounds: first one of each type and attribute, then a variety. */
#include "spelling/spelling.h"

enum {
    ROUNDS_TO_FIND = 24,
    ROUNDS_TO_VARY = 4,
    MOST_GUESSES_TO_FIND = 500, /* Like the rest, for each kin. */
    MOST_DRAWS_TO_FIND = 6,
    MOST_QUOTED = 32,
    MOST_DEATHS = 3,
    ENOUGH_ATTRIBUTES = 10
};

/* Returns false if there was nothing to ask. */
static bool play_round(ord_speller *s)
{
    ord_guesses guesses = s->waiting;
    s->waiting = (ord_guesses){0};
    for (size_t i = 0; i < s->kins.count; i++)
        s->kins.items[i]->refused.count = 0;
    ord_try_guesses(s, guesses);
    for (size_t i = 0; i < guesses.count; i++) {
        ord_guess *guess = guesses.items[i];
        if (guess->reply == ORD_REJECTED)
            ORD_PUSH(s->arena, guess->kin->refused, guess);
        if (!guess->printed)
            continue;
        void **seen = ord_map_at(&s->kept, ord_span_of(guess->printed));
        if (!*seen)
            ORD_PUSH(s->arena, guess->kin->kept, guess);
        *seen = guess;
    }
    return guesses.count && ord_goes_on(s->manner->watch);
}

static bool is_open(const ord_kin *kin)
{
    return kin->is_wanted && kin->num_deaths < MOST_DEATHS;
}

static void propose_first(ord_speller *s, ord_kin *kin)
{
    kin->plain = ord_propose_drawn(s, kin, true);
    for (size_t i = 0, count = 0; i < kin->quoted.count && count < MOST_QUOTED; i++)
        count += ord_propose(s, kin, kin->quoted.items[i]) != NULL;
    if (!kin->term || !*kin->term->format)
        ord_propose(s, kin, ord_spelled(s->arena, kin, ""));
}

static void propose_again(ord_speller *s, ord_kin *kin)
{
    ord_propose_drawn(s, kin, true);
    for (size_t i = 0; i < MOST_DRAWS_TO_FIND; i++)
        ord_propose_drawn(s, kin, false);
    ord_propose_repairs(s, kin);
}

/* Descriptions show off, so what they quote may be far from plain. */
static size_t ornament(const ord_guess *guess)
{
    return guess == guess->kin->plain ? 0 : strlen(guess->printed);
}

static void put_plainest_first(ord_kin *kin)
{
    ord_guess **kept = kin->kept.items;
    for (size_t i = 0; i < kin->kept.count; i++) {
        kept[i]->is_usual = true;
        for (size_t j = i; j && ornament(kept[j]) < ornament(kept[j - 1]); j--) {
            ord_guess *later = kept[j];
            kept[j] = kept[j - 1];
            kept[j - 1] = later;
        }
    }
}

static void find(ord_speller *s)
{
    for (size_t round = 0; round < ROUNDS_TO_FIND; round++) {
        for (size_t i = 0; i < s->kins.count; i++) {
            ord_kin *kin = s->kins.items[i];
            if (is_open(kin) && !kin->kept.count && kin->num_guesses < MOST_GUESSES_TO_FIND)
                (round ? propose_again : propose_first)(s, kin);
        }
        if (!play_round(s))
            break;
    }
    for (size_t i = 0; i < s->kins.count; i++)
        put_plainest_first(s->kins.items[i]);
}

static void vary(ord_speller *s, ord_kin *kin, size_t round)
{
    if (ord_propose_cases(s, kin))
        return;
    if (!kin->is_type && kin->kept.count >= ENOUGH_ATTRIBUTES)
        return;
    if (kin->is_type && round == 0)
        ord_propose_siblings(s, kin);
    if (kin->is_type && round == 1)
        ord_propose_nestings(s, kin);
    if (kin->is_type)
        ord_propose_usual(s, kin);
    for (size_t i = 0; i < (kin->is_type ? 3U : 2U); i++) {
        ord_propose_drawn(s, kin, false);
        ord_propose_varied(s, kin,
                           kin->kept.items[ord_random_below(&s->random, kin->kept.count)]->printed);
        if (kin->is_type && round > 1)
            ord_propose_nested(s, kin);
    }
}

/* A printer may write what its own parser refuses. The guess is then kept as it was written. */
static void check_printed(ord_speller *s)
{
    ord_guesses originals = {0}, echoes = {0};
    for (size_t i = 0; i < s->kins.count; i++)
        for (size_t j = 0; j < s->kins.items[i]->kept.count; j++) {
            ord_guess *guess = s->kins.items[i]->kept.items[j];
            ord_guess echo = {guess->kin, guess->printed, .is_likely = true};
            if (strcmp(guess->text, guess->printed) == 0)
                continue;
            ORD_PUSH(s->arena, originals, guess);
            ORD_PUSH(s->arena, echoes, ord_arena_copy(s->arena, &echo, 1, sizeof echo));
        }
    ord_try_guesses(s, echoes);
    for (size_t i = 0; i < echoes.count; i++)
        if (echoes.items[i]->reply != ORD_ACCEPTED)
            originals.items[i]->printed = originals.items[i]->text;
}

static ord_vocabulary collect(const ord_speller *s, ord_arena *arena)
{
    ord_vocabulary vocabulary = {0};
    for (size_t i = 0; i < s->kins.count; i++) {
        const ord_kin *kin = s->kins.items[i];
        const char *cpp_class = ord_format(arena, "%s", kin->cpp_class);
        for (size_t j = 0; j < kin->kept.count; j++) {
            const char *text = ord_format(arena, "%s", kin->kept.items[j]->printed);
            ORD_PUSH(arena, vocabulary,
                     (ord_spelling){text, kin->is_type, kin->dialect->name, cpp_class});
        }
    }
    return vocabulary;
}

ord_vocabulary ord_learn_vocabulary(ord_arena *arena, const ord_schema *schema, ord_subject subject,
                                    ord_tool *tool, const ord_manner *manner,
                                    ord_death_fn *on_death, void *user)
{
    ord_arena scratch = {.escape = arena->escape};
    ord_context *context = ord_context_create();
    if (!context)
        ord_arena_raise(arena, ORD_NO_MEMORY);
    ord_speller s = {
        &scratch,          schema, tool->bare ? tool->bare : tool, manner, on_death, user,
        .context = context};
    s.kins_by_head = s.kins_by_class = s.present = s.guessed = s.kept =
        (ord_map){.arena = &scratch};
    s.related = (ord_map){&scratch, .copy_keys = true};
    ord_gather_kins(&s, subject);
    find(&s);
    size_t count = s.kins.count;
    for (size_t round = 0; round <= ROUNDS_TO_VARY && ord_goes_on(manner->watch); round++) {
        for (size_t i = 0; i < count; i++) {
            ord_kin *kin = s.kins.items[i];
            if (is_open(kin) && kin->kept.count && round < ROUNDS_TO_VARY)
                vary(&s, kin, round);
            else if (is_open(kin) && kin->kept.count)
                ord_propose_containers(&s, kin);
        }
        play_round(&s);
    }
    check_printed(&s);
    ord_vocabulary vocabulary = collect(&s, arena);
    ord_context_destroy(context);
    ord_arena_release(&scratch);
    return vocabulary;
}
