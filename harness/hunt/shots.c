/* Making the text of a query: a slice, a mutant of one, or a mutant of its custom syntax. */
#include "hunt/hunt.h"

/* Per cent. */
enum {
    SLICES = 4,
    TEXT_EDITS = 14,
    INVALID_PARENTS = 25,
    CLAIMS = 8,
    NEIGHBOURS = 12,
    SPECIMENS = 50
};

static bool chance(ord_hunt *h, size_t per_cent)
{
    return ord_random_below(&h->random, 100) < per_cent;
}

/* The shorter of two, as it runs sooner and has less to distract a mutator. */
static ord_span draw_text(ord_hunt *h, const ord_texts *texts)
{
    ord_span one = texts->items[ord_random_below(&h->random, texts->count)];
    ord_span other = texts->items[ord_random_below(&h->random, texts->count)];
    return other.length < one.length / 2 ? other : one;
}

static ord_span without_header(ord_span text)
{
    while (ord_span_starts(text, "//"))
        ord_span_line(&text);
    return text;
}

static ord_request request_for(ord_hunt *h, const ord_quarry *quarry, ord_span parent)
{
    return (ord_request){.context = h->campaign->context,
                         .parent = parent,
                         .random = {ord_random_next(&h->random)},
                         .subject = h->campaign->plan.subject,
                         .op_name = quarry->name};
}

static void load(ord_hunt *h, const ord_shot *shot, ord_span text, bool may_pack)
{
    may_pack &= h->tool->facts.packs || h->tool->bare;
    may_pack = may_pack && ord_can_nest(text);
    h->num_bytes += text.length;
    h->num_unpacked += !may_pack;
    ORD_PUSH(&h->arena, h->shots, *shot);
    ORD_PUSH(&h->arena, h->queries, (ord_query){text, .may_pack = may_pack});
}

/* The claim, then the op, then the rest. */
static ord_span with_header(ord_hunt *h, const ord_shot *shot, ord_span claim, ord_span rest)
{
    ord_buffer text = {.arena = &h->scratch};
    ORD_RESERVE(&h->scratch, text, claim.length + rest.length + 128);
    ord_buffer_add(&text, claim.text, claim.length);
    ord_buffer_put(&text, "\n" ORD_CLAIM_OP);
    ord_buffer_put(&text, shot->quarry->name);
    ord_buffer_char(&text, '\n');
    ord_buffer_add(&text, rest.text, rest.length);
    return ord_buffer_span(&text);
}

void ord_load_text(ord_hunt *h, const ord_shot *shot, const char *maker, ord_span text,
                   bool may_pack)
{
    const char *claim = ORD_JOIN(&h->scratch, ORD_CLAIM_HEADER, maker, " claim: unknown");
    load(h, shot, with_header(h, shot, ord_span_of(claim), text), may_pack);
}

static void load_slice(ord_hunt *h, ord_shot shot)
{
    ord_buffer text = {.arena = &h->scratch};
    ord_request request =
        request_for(h, shot.quarry, h->campaign->seeds.items[shot.site.seed].text);
    shot.quarry->cost += (double)request.parent.length / 2048;
    for (; shot.breadth <= ORD_WHOLE_MODULE && !text.count; shot.breadth++)
        ord_slice_module(&request, (ord_slicing){shot.site.place, .breadth = shot.breadth}, &text);
    shot.breadth--;
    uint64_t key = ord_hash(text.items, text.count, 0);
    key = ord_hash(shot.quarry->name, strlen(shot.quarry->name), key);
    void **is_known = ord_map_at(&h->sliced, (ord_span){(const char *)&key, sizeof key});
    if (text.count && !*is_known)
        ord_load_text(h, &shot, "slice", ord_buffer_span(&text), true);
    *is_known = h;
}

static bool is_spared(ord_hunt *h, const ord_pairing *pairing)
{
    return pairing->penalty && !ord_one_in(&h->random, 1U + pairing->penalty);
}

static size_t draw_mutator(ord_hunt *h, const ord_quarry *quarry, bool may_claim)
{
    enum { TRIES = 16 };
    size_t drawn = 0;
    for (int i = 0; i < TRIES && (!i || is_spared(h, &quarry->pairings[drawn])); i++)
        drawn = may_claim ? ord_random_below(&h->random, ord_num_mutators())
                          : h->explorers[ord_random_below(&h->random, h->num_explorers)];
    return drawn;
}

static ord_span draw_donor(ord_hunt *h, const ord_quarry *quarry)
{
    if (ord_one_in(&h->random, 3))
        quarry = h->quarries.items[ord_random_below(&h->random, h->quarries.count)];
    return quarry->valid.count ? draw_text(h, &quarry->valid) : ord_span_of("");
}

/* A mutator's record on all ops counts as a few runs on this one. */
static bool may_pack(const ord_hunt *h, const ord_shot *shot)
{
    enum { PRIOR_RUNS = 2, RUNS_FOR_A_BREAK = 100 };
    double risk = 0;
    for (size_t i = 0; i < shot->num_mutators; i++) {
        ord_syntax_record all = h->syntax[shot->mutators[i]];
        ord_syntax_record own = shot->quarry->pairings[shot->mutators[i]].syntax;
        double prior = (double)all.errors / (double)(all.runs + 1);
        risk += ((double)own.errors + PRIOR_RUNS * prior) / (double)(own.runs + PRIOR_RUNS) +
                ord_mutator_at(shot->mutators[i])->is_rare;
    }
    return risk * RUNS_FOR_A_BREAK < 1;
}

/* A claim stands only if the target has accepted the parent, and nothing else was done to it. */
static void load_mutant(ord_hunt *h, ord_shot shot, ord_span parent, bool is_valid, bool is_aimed)
{
    enum { MOST_IDLE_PENALTY = 12 };
    ord_buffer texts[2] = {{.arena = &h->scratch}, {.arena = &h->scratch}};
    ord_buffer names = {.arena = &h->scratch};
    size_t made = 0;
    for (size_t i = 0; i < shot.num_mutators; i++) {
        ord_request request = request_for(h, shot.quarry, parent);
        ord_pairing *pairing = &shot.quarry->pairings[shot.mutators[i]];
        request.mutator = ord_mutator_at(shot.mutators[i]);
        request.kept = made ? NULL : h->parent;
        request.donor = draw_donor(h, shot.quarry);
        request.op_name = is_aimed || !chance(h, NEIGHBOURS) ? request.op_name : NULL;
        bool is_made = ord_mutate(&request, &texts[made % 2]) == ORD_MUTANT_MADE;
        if (pairing->penalty <= MOST_IDLE_PENALTY)
            pairing->penalty =
                (uint16_t)(is_made ? pairing->penalty / 2
                                   : ORD_MIN(pairing->penalty + 1, MOST_IDLE_PENALTY));
        if (!is_made)
            continue;
        parent = ord_buffer_span(&texts[made % 2]);
        ord_buffer_put(&names, made ? "+" : ORD_CLAIM_HEADER);
        ord_buffer_put(&names, request.mutator->name);
        shot.mutators[made++] = shot.mutators[i];
    }
    shot.num_mutators = made;
    if (!made || parent.length > ORD_LARGEST_QUERY)
        return;
    ord_span claim = ord_span_line(&parent);
    if (made > 1 || !is_valid) {
        ord_buffer_put(&names, " claim: unknown");
        claim = ord_buffer_span(&names);
        parent = without_header(parent);
    }
    load(h, &shot, with_header(h, &shot, claim, parent), may_pack(h, &shot));
}

static void load_text_mutant(ord_hunt *h, ord_quarry *quarry, ord_span parent)
{
    ord_shot shot = {ORD_TEXT_MUTANT, quarry, .mutators = {ord_num_mutators()}, .num_mutators = 1};
    ord_span text = {0};
    do {
        ord_buffer edited = {.arena = &h->scratch};
        ord_request request = request_for(h, quarry, without_header(parent));
        if (ord_mutate_text(&request, &edited) != ORD_MUTANT_MADE)
            break;
        parent = text = ord_buffer_span(&edited);
    } while (ord_one_in(&h->random, 4));
    ord_span claim = ord_span_line(&text);
    if (claim.length)
        load(h, &shot, with_header(h, &shot, claim, text), false);
}

bool ord_can_afford_unpacked(const ord_hunt *h)
{
    const ord_tool *tool = h->tool;
    return !tool->facts.packs ||
           (double)h->num_unpacked * tool->seconds_each[0] <
               tool->facts.startup + 2 * (double)h->shots.count * tool->seconds_each[1];
}

bool ord_load_shot(ord_hunt *h, ord_shot shot)
{
    if (shot.kind == ORD_SLICE)
        load_slice(h, shot);
    else if (shot.kind == ORD_SAVED)
        load(h, &shot, h->campaign->seeds.items[shot.site.seed].text, true);
    else if (may_pack(h, &shot) || ord_can_afford_unpacked(h))
        load_mutant(h, shot, shot.quarry->valid.items[0], true, true);
    else
        return false;
    return true;
}

/* Shots at one op come in rows, and their mutants from one parent. That spares parsing it, and
 * keeps the op's code in the processor's caches. Rows grow only once every op has had its turns. */
static void go_on_with_row(ord_hunt *h)
{
    enum { LONGEST_ROW = 16, TURNS_FOR_A_SHOT = 4 };
    if (h->row.left--)
        return;
    size_t turns = h->slot->tally.runs / h->quarries.count;
    h->row =
        (ord_row){ord_draw_quarry(h), .left = ORD_MIN(turns / TURNS_FOR_A_SHOT, LONGEST_ROW - 1)};
}

static void load_in_row(ord_hunt *h)
{
    ord_row *row = &h->row;
    const ord_quarry *quarry = row->quarry;
    if (!row->parent.text) {
        row->is_valid =
            quarry->valid.count && !(quarry->invalid.count && chance(h, INVALID_PARENTS));
        row->parent = draw_text(h, row->is_valid ? &quarry->valid : &quarry->invalid);
    }
    bool may_claim = row->is_valid && chance(h, CLAIMS);
    ord_shot shot = {ORD_MUTANT, .quarry = row->quarry};
    do
        shot.mutators[shot.num_mutators++] = draw_mutator(h, quarry, may_claim);
    while (!may_claim && shot.num_mutators < ORD_MOST_STACKED && chance(h, 35));
    if (may_pack(h, &shot) || ord_can_afford_unpacked(h))
        load_mutant(h, shot, row->parent, row->is_valid, false);
}

void ord_load_random_shot(ord_hunt *h)
{
    go_on_with_row(h);
    ord_quarry *quarry = h->row.quarry;
    const ord_campaign *c = h->campaign;
    bool has_parent = quarry->valid.count || quarry->invalid.count;
    quarry->cost++;
    if (quarry->sites.count &&
        (!quarry->valid.count ? !has_parent || chance(h, 50) : chance(h, SLICES))) {
        load_slice(h, ord_next_slice(h, quarry));
    } else if (quarry->definition && (!has_parent || chance(h, SPECIMENS))) {
        ord_load_specimen(h, quarry);
    } else if (chance(h, TEXT_EDITS) && ord_can_afford_unpacked(h) &&
               !is_spared(h, &quarry->pairings[ord_num_mutators()])) {
        if (c->texts.count && (!quarry->custom.count || ord_one_in(&h->random, 8)))
            load_text_mutant(h, quarry,
                             c->texts.items[ord_random_below(&h->random, c->texts.count)]);
        else if (quarry->custom.count)
            load_text_mutant(h, quarry, draw_text(h, &quarry->custom));
    } else if (has_parent) {
        load_in_row(h);
    }
}
