/* What is known of memory, as ranges of elements. */
#include "specialise/known.h"
#include "support/map.h"

bool ord_may_overlap(const ord_thing *a, const ord_thing *b)
{
    if (a->kind != ORD_ANY_MEMORY && b->kind != ORD_ANY_MEMORY)
        return a == b;
    ord_thing_kind other = a->kind == ORD_ANY_MEMORY ? b->kind : a->kind;
    return other != ORD_PRIVATE_MEMORY && other != ORD_A_STREAM;
}

ord_known ord_fact_element(const ord_memory_fact *fact, uint64_t offset, const ord_term *type)
{
    if (!fact->contents)
        return fact->value;
    return ord_resting_on(
        ord_known_number(type, ord_contents_at(fact->contents, offset - fact->origin)),
        fact->value.basis);
}

static bool ends_before(const ord_memory_fact *fact, const ord_thing *thing, uint64_t offset)
{
    return fact->thing == thing ? fact->end <= offset : fact->thing->serial < thing->serial;
}

size_t ord_facts_search(const ord_facts *facts, const ord_thing *thing, uint64_t offset)
{
    size_t low = 0, high = facts->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (ends_before(&facts->items[middle], thing, offset))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool starts_before(const ord_facts *facts, size_t at, const ord_thing *thing, uint64_t end)
{
    return at < facts->count && facts->items[at].thing == thing && facts->items[at].start < end;
}

const ord_memory_fact *ord_facts_find(const ord_facts *facts, const ord_thing *thing,
                                      uint64_t offset)
{
    size_t at = ord_facts_search(facts, thing, offset);
    return starts_before(facts, at, thing, offset + 1) ? &facts->items[at] : NULL;
}

static void insert(ord_facts *facts, ord_memory_fact fact)
{
    if (fact.start >= fact.end || facts->count == ORD_MOST_FACTS)
        return;
    size_t at = ord_facts_search(facts, fact.thing, fact.start);
    memmove(facts->items + at + 1, facts->items + at, (facts->count++ - at) * sizeof fact);
    facts->items[at] = fact;
}

void ord_facts_forget(ord_facts *facts, const ord_thing *thing, uint64_t start, uint64_t end)
{
    size_t first = ord_facts_search(facts, thing, start), past = first;
    while (starts_before(facts, past, thing, end))
        past++;
    if (past == first)
        return;
    ord_memory_fact below = facts->items[first], above = facts->items[past - 1];
    memmove(facts->items + first, facts->items + past, (facts->count - past) * sizeof below);
    facts->count -= past - first;
    below.end = start;
    above.start = end;
    insert(facts, below);
    insert(facts, above);
}

void ord_facts_learn(ord_facts *facts, ord_memory_fact fact)
{
    if (fact.start < fact.end)
        ord_facts_forget(facts, fact.thing, fact.start, fact.end);
    if (fact.contents || fact.value.kind)
        insert(facts, fact);
}

void ord_facts_forget_if(ord_facts *facts, ord_thing_test *test, const void *data)
{
    size_t kept = 0;
    for (size_t i = 0; i < facts->count; i++)
        if (!test(facts->items[i].thing, data))
            facts->items[kept++] = facts->items[i];
    facts->count = kept;
}

/* On the elements from `start` on that both speak of. A fact without contents has only one. */
static bool agree(const ord_memory_fact *a, const ord_memory_fact *b, uint64_t start)
{
    if (a->contents && b->contents)
        return a->contents == b->contents && a->origin == b->origin;
    if (!a->contents && !b->contents)
        return ord_known_equal(&a->value, &b->value);
    const ord_memory_fact *range = a->contents ? a : b, *single = a->contents ? b : a;
    return single->value.kind == ORD_KNOWN_NUMBER &&
           single->value.bits == ord_contents_at(range->contents, start - range->origin);
}

bool ord_facts_equal(const ord_facts *left, const ord_facts *right)
{
    for (size_t i = 0; left->count == right->count && i < left->count; i++) {
        const ord_memory_fact *a = &left->items[i], *b = &right->items[i];
        if (a->thing != b->thing || a->start != b->start || a->end != b->end ||
            a->contents != b->contents || a->origin != b->origin ||
            !ord_known_equal(&a->value, &b->value) || a->value.basis != b->value.basis ||
            a->is_tentative != b->is_tentative)
            return false;
    }
    return left->count == right->count;
}

void ord_facts_join(const ord_facts *old, const ord_facts *with, ord_facts *both)
{
    both->count = 0;
    for (size_t i = 0, k = 0; i < old->count && k < with->count && both->count < ORD_MOST_FACTS;) {
        const ord_memory_fact *a = &old->items[i], *b = &with->items[k];
        ord_memory_fact shared = *a;
        shared.start = ORD_MAX(a->start, b->start);
        shared.end = ORD_MIN(a->end, b->end);
        shared.is_tentative |= b->is_tentative;
        if (a->value.basis != b->value.basis)
            shared.value.basis = NULL;
        if (a->thing == b->thing && shared.start < shared.end && agree(a, b, shared.start))
            both->items[both->count++] = shared;
        ++*(ends_before(a, b->thing, b->end) ? &i : &k);
    }
}

uint64_t ord_facts_hash(const ord_facts *facts, bool only_of_streams, uint64_t seed)
{
    for (size_t i = 0; i < facts->count; i++) {
        const ord_memory_fact *fact = &facts->items[i];
        if (!only_of_streams || fact->thing->kind == ORD_A_STREAM)
            seed = ord_known_hash(
                &fact->value, ord_hash_join(ord_hash_join(seed, fact->thing->serial), fact->start));
    }
    return seed;
}
