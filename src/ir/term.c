/* Interning terms, and the measures that each one carries. */
#include "ir/ir.h"
#include "support/map.h"

uint64_t ord_term_hash_own(const ord_term_parts *parts)
{
    uint64_t hash = ord_hash(parts->text.text, parts->text.length, parts->kind);
    for (size_t i = 0; i < parts->ints.count; i++)
        hash = ord_hash_join(hash, (uint64_t)parts->ints.items[i]);
    return ord_hash_join(hash, parts->ints.count);
}

static uint64_t hash_parts(const ord_term_parts *parts)
{
    uint64_t hash = ord_term_hash_own(parts);
    for (size_t i = 0; i < parts->children.count; i++) {
        const ord_term *child = parts->children.items[i];
        hash = ord_hash_join(hash, child ? child->hash : 0);
    }
    return hash;
}

static bool same_bytes(const void *a, const void *b, size_t size)
{
    return !size || memcmp(a, b, size) == 0;
}

static bool is_made_of(const ord_term *term, const ord_term_parts *parts)
{
    return term->kind == parts->kind && term->length == parts->text.length &&
           term->num_ints == parts->ints.count && term->num_children == parts->children.count &&
           same_bytes(term->text, parts->text.text, term->length) &&
           same_bytes(term->ints, parts->ints.items, term->num_ints * sizeof(int64_t)) &&
           same_bytes(term->children, parts->children.items, term->num_children * sizeof(void *));
}

static uint32_t saturate(uint64_t value)
{
    return (uint32_t)ORD_MIN(value, UINT32_MAX);
}

/* A check may read a string or the text of a dialect's body. None follows an alias in a body or
 * looks inside a location, and debug info shares those on a vast scale. */
static uint32_t weight_of(const ord_term *term)
{
    enum { BYTES_PER_PART = 256 };
    if (term->kind == ORD_PART_ALIAS || term->kind == ORD_ATTR_LOCATION)
        return 1;
    bool is_read = term->kind == ORD_ATTR_STRING || term->kind == ORD_PART_TEXT;
    uint64_t weight = 1 + (uint64_t)term->num_ints + (is_read ? term->length / BYTES_PER_PART : 0);
    for (size_t i = 0; i < term->num_children; i++)
        weight += term->children[i] ? term->children[i]->weight : 0;
    return saturate(weight);
}

static void measure(ord_term *term)
{
    /* The printer may rename an alias, so its name counts for nothing. */
    bool is_alias = term->kind == ORD_PART_ALIAS && term->num_children;
    uint64_t size = 4 + (is_alias ? 0 : (uint64_t)term->length) + 2 * (uint64_t)term->num_ints;
    unsigned depth = 0;
    for (size_t i = 0; i < term->num_children; i++) {
        const ord_term *child = term->children[i];
        if (child) {
            size += child->size;
            depth = ORD_MAX(depth, child->depth);
        }
    }
    term->weight = weight_of(term);
    term->size = saturate(size);
    term->depth = (uint16_t)ORD_MIN(depth + !is_alias, UINT16_MAX);
}

static void grow_table(ord_module *module)
{
    size_t capacity = module->term_capacity ? 2 * module->term_capacity : 128;
    ord_term_slot *table = ORD_NEW(&module->arena, ord_term_slot, capacity);
    for (size_t i = 0; i < module->term_capacity; i++) {
        ord_term_slot slot = module->terms[i];
        if (!slot.term)
            continue;
        size_t at = slot.hash & (capacity - 1);
        while (table[at].term)
            at = (at + 1) & (capacity - 1);
        table[at] = slot;
    }
    module->terms = table;
    module->term_capacity = capacity;
}

bool ord_module_owns(const ord_module *module, const ord_term *term)
{
    size_t mask = module->term_capacity - 1;
    for (size_t at = term->hash & mask; module->terms && module->terms[at].term;
         at = (at + 1) & mask)
        if (module->terms[at].term == term)
            return true;
    return false;
}

const ord_term *ord_term_intern(ord_module *module, const ord_term_parts *parts)
{
    if (2 * (size_t)module->num_terms >= module->term_capacity)
        grow_table(module);
    uint64_t hash = hash_parts(parts);
    size_t mask = module->term_capacity - 1, at = hash & mask;
    for (; module->terms[at].term; at = (at + 1) & mask)
        if (module->terms[at].hash == hash && is_made_of(module->terms[at].term, parts))
            return module->terms[at].term;

    ord_arena *arena = &module->arena;
    ord_term *term = ORD_NEW(arena, ord_term, 1);
    term->kind = (uint8_t)parts->kind;
    term->num_children = (uint32_t)parts->children.count;
    term->num_ints = (uint32_t)parts->ints.count;
    term->length = (uint32_t)parts->text.length;
    term->children = ord_arena_copy(arena, parts->children.items, term->num_children, sizeof term);
    term->ints = ord_arena_copy(arena, parts->ints.items, term->num_ints, sizeof(int64_t));
    term->text = term->length ? ord_arena_text(arena, parts->text.text, term->length) : "";
    term->hash = hash;
    measure(term);
    ord_term_set_meaning(module, term);
    term->id = module->num_terms++;
    module->terms[at] = (ord_term_slot){term, hash};
    return term;
}
