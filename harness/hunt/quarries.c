/* The ops that the search goes after, and their shares of its time. */
#include "hunt/hunt.h"
#include "ir/walk.h"

#include <stdlib.h>

ord_quarry *ord_quarry_named(ord_hunt *h, ord_span name)
{
    void **slot = ord_map_at(&h->by_name, name);
    if (!*slot) {
        ord_quarry *quarry = *slot = ORD_NEW(&h->arena, ord_quarry, 1);
        quarry->name = ord_span_copy(&h->arena, name).text;
        quarry->pairings = ORD_NEW(&h->arena, ord_pairing, ord_num_mutators() + 1);
        ORD_PUSH(&h->arena, h->quarries, quarry);
    }
    return *slot;
}

/* Its name goes into a comment. */
static bool is_subject(const ord_hunt *h, const char *name)
{
    return !strpbrk(name, "\r\n") && ord_subject_has(h->campaign->plan.subject, name) &&
           ord_is_own_op(h->campaign, name);
}

static uint64_t size_of(const ord_op *op)
{
    uint64_t size = 32U + (op->properties ? op->properties->size : 0U) +
                    (uint64_t)(op->attributes ? op->attributes->size : 0U);
    for (size_t i = 0; i < op->num_operands; i++)
        size += op->operands[i]->type->size;
    for (size_t i = 0; i < op->num_results; i++)
        size += op->results[i]->type->size;
    return size;
}

static void find_sites(ord_hunt *h, uint32_t seed)
{
    ord_span text = h->campaign->seeds.items[seed].text;
    ord_report *report = ord_fatal_report();
    ord_module *module;
    ord_module_parse(h->campaign->context, (ord_source){text.text, text.length, 1}, report,
                     &module);
    ord_report_destroy(report);
    if (!module)
        return;
    uint32_t *places = ORD_NEW(&h->scratch, uint32_t, module->num_ops), place = 0;
    uint64_t *starts = ORD_NEW(&h->scratch, uint64_t, module->num_ops), size = 0;
    ORD_WALK (walk, module->root) {
        if (walk.event == ORD_ENTER_OP) {
            places[walk.op->id] = place++;
            starts[walk.op->id] = size;
            size += size_of(walk.op);
        }
        if (walk.event != ORD_LEAVE_OP || walk.op == module->root ||
            !is_subject(h, walk.op->name->text))
            continue;
        ord_quarry *quarry = ord_quarry_named(h, ord_term_span(walk.op->name));
        ORD_PUSH(&h->arena, quarry->sites,
                 (ord_site){
                     seed, places[walk.op->id],
                     (uint32_t)ORD_MIN(size - starts[walk.op->id] + text.length / 64, UINT32_MAX)});
    }
    ord_module_destroy(module);
    ord_arena_release(&h->scratch);
}

/* Each job tries its part of the saved mutants, so that their diagnostics are known again. */
static void resume_from(ord_hunt *h, uint32_t seed)
{
    ord_span text = h->campaign->seeds.items[seed].text;
    const char *op = ord_claim_read(&h->scratch, (ord_source){text.text, text.length, 1}).op;
    if (!op)
        find_sites(h, seed);
    else if (is_subject(h, op) && seed % h->campaign->plan.jobs == h->job)
        ORD_PUSH(&h->arena, h->agenda,
                 (ord_shot){ORD_SAVED, ord_quarry_named(h, ord_span_of(op)), .site.seed = seed});
}

void ord_find_quarries(ord_hunt *h)
{
    const ord_campaign *c = h->campaign;
    for (uint32_t i = 0; i < c->seeds.count; i++)
        (c->seeds.items[i].is_saved ? resume_from : find_sites)(h, i);
    ord_find_defined_quarries(h);
    /* A job whose part is empty still needs something to do. */
    for (uint32_t i = 0; i < c->seeds.count && !h->quarries.count; i++)
        find_sites(h, i);
    for (size_t i = 0; i < h->quarries.count; i++)
        if (h->quarries.items[i]->sites.count)
            ORD_PUSH(&h->arena, h->agenda, ord_next_slice(h, h->quarries.items[i]));
}

static double promise(const ord_quarry *quarry)
{
    enum { HEAD_START = 6 };
    return (quarry->gain + HEAD_START) / (quarry->cost + 1);
}

/* The best of a few, so that time goes where there has been most to see. */
ord_quarry *ord_draw_quarry(ord_hunt *h)
{
    enum { CANDIDATES = 4 };
    ord_quarry *best = NULL;
    for (int i = 0; i < CANDIDATES; i++) {
        ord_quarry *each = h->quarries.items[ord_random_below(&h->random, h->quarries.count)];
        best = !best || promise(each) > promise(best) ? each : best;
    }
    return best;
}

ord_shot ord_next_slice(ord_hunt *h, ord_quarry *quarry)
{
    enum { CANDIDATES_FOR_FIRST = 16 };
    ord_site *sites = quarry->sites.items;
    size_t at = ord_random_below(&h->random, quarry->sites.count);
    /* The first is swept, and so should be the smallest. */
    for (size_t i = 0; i < (quarry->valid.count ? 1 : CANDIDATES_FOR_FIRST); i++) {
        size_t other = ord_random_below(&h->random, quarry->sites.count);
        at = sites[other].size < sites[at].size ? other : at;
    }
    /* A pass skips what is outside a function, and deletes what nothing uses. */
    ord_shot shot = {ORD_SLICE, quarry, sites[at],
                     .breadth = h->tool->facts.has_passes   ? ORD_WHOLE_UNIT
                                : ord_one_in(&h->random, 2) ? ORD_OP_ALONE
                                                            : ORD_OP_IN_PLACE};
    sites[at] = sites[--quarry->sites.count];
    return shot;
}

/* So that memory levels off, a list is only so long, and all together are only so large. Past that
 * a new text takes an old one's place, though not that of the first, which is swept. */
void ord_keep_text(ord_hunt *h, ord_texts *texts, ord_span text)
{
    enum { MOST_KEPT = 512, LEAST_KEPT = 8, LARGEST_KEPT = 16 << 10, BYTES_IN_ALL = 64 << 20 };
    if (text.length > LARGEST_KEPT && texts->count)
        return;
    char *copy = malloc(text.length + 1);
    if (!copy)
        ord_die("out of memory");
    memcpy(copy, text.text, text.length);
    copy[text.length] = '\0';
    h->kept_bytes += text.length;
    if (texts->count < (h->kept_bytes < BYTES_IN_ALL ? MOST_KEPT : LEAST_KEPT)) {
        ORD_PUSH(&h->arena, *texts, (ord_span){copy, text.length});
        return;
    }
    ord_span *old = &texts->items[1 + ord_random_below(&h->random, texts->count - 1)];
    if (old->text == h->row.parent.text)
        h->row.parent = (ord_span){0};
    h->kept_bytes -= old->length;
    free((char *)old->text);
    *old = (ord_span){copy, text.length};
}
