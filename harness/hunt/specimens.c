/* Shots that are bred from definitions, and the time that ops with no instance yet get. */
#include "hunt/hunt.h"

static void create_breeder(ord_hunt *h)
{
    const ord_campaign *c = h->campaign;
    h->breeder = ord_breeder_create(
        (ord_breeding){c->context, c->schema, c->vocabulary, &h->tool->facts, &h->random});
}

void ord_find_defined_quarries(ord_hunt *h)
{
    const ord_campaign *c = h->campaign;
    for (size_t i = 0; i < c->defined.count; i++) {
        ord_quarry *quarry = ord_quarry_named(h, ord_span_of(c->defined.items[i]->name));
        quarry->definition = c->defined.items[i];
        ORD_PUSH(&h->arena, h->unreached, quarry);
    }
    if (c->defined.count)
        create_breeder(h);
    for (size_t i = h->job; i < c->early_deaths.count; i += c->plan.jobs) {
        const ord_query *death = &c->early_deaths.items[i];
        ord_meet_failure(h, death->text, death->verdict, death->log);
    }
}

/* A death takes as long as many runs. */
static bool is_too_deadly(ord_hunt *h, const ord_quarry *quarry)
{
    enum { IN_THE_WORKER = 20, OF_A_COMMAND = 150 };
    size_t cost =
        quarry->specimens + quarry->deadly * (h->tool->command ? OF_A_COMMAND : IN_THE_WORKER);
    return ord_random_below(&h->random, cost) > quarry->specimens;
}

ord_lesson ord_digest_specimen(ord_hunt *h, const ord_shot *shot, const ord_query *query,
                               ord_depth depth)
{
    ord_lesson lesson = ord_breeder_learn(h->breeder, shot->specimen, query, depth, &h->scratch);
    shot->quarry->specimens++;
    shot->quarry->deadly += query->reply == ORD_DIED;
    shot->quarry->fruitless /= lesson.is_new ? 4 : 1;
    return lesson;
}

void ord_load_specimen(ord_hunt *h, ord_quarry *quarry)
{
    if (is_too_deadly(h, quarry))
        return;
    ord_offspring offspring = ord_breed(h->breeder, quarry->definition, &h->scratch);
    quarry->fruitless++;
    if (offspring.should_parse || ord_can_afford_unpacked(h))
        ord_load_text(h, &(ord_shot){ORD_SPECIMEN, quarry, .specimen = offspring.specimen},
                      "specimen", offspring.text, offspring.should_parse);
}

/* An op that gives nothing new is tried ever less often, but never given up. */
void ord_load_unreached(ord_hunt *h, size_t room)
{
    enum { PATIENCE = 400, WITH_CORPUS = 25, WITHOUT_CORPUS = 60 };
    if (h->breeder && ord_breeder_is_full(h->breeder)) {
        ord_breeder_destroy(h->breeder);
        create_breeder(h);
    }
    size_t per_cent = h->campaign->plan.corpus.count ? WITH_CORPUS : WITHOUT_CORPUS;
    for (size_t draws = (room * per_cent + 99) / 100; draws > 0 && h->unreached.count; draws--) {
        ord_quarry **drawn = &h->unreached.items[ord_random_below(&h->random, h->unreached.count)];
        if (ord_depth_reached(h->campaign->coverage, (*drawn)->name) == ORD_NOT_STOPPED)
            *drawn = h->unreached.items[--h->unreached.count];
        else if (ord_random_below(&h->random, (*drawn)->fruitless) < PATIENCE)
            ord_load_specimen(h, *drawn);
    }
}
