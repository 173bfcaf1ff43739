/* Interning terms, and the measures that each one carries. */
#include "ir/ir.h"
#include "support/map.h"

#include <ordeal/define.h>

ORD_INLINE uint64_t hash_own(const ord_term_parts *parts)
{
    uint64_t hash = parts->text.length ? ord_hash(parts->text.text, parts->text.length, parts->kind)
                                       : ord_hash_join(parts->kind, 0);
    for (size_t i = 0; i < parts->ints.count; i++)
        hash = ord_hash_join(hash, (uint64_t)parts->ints.items[i]);
    return ord_hash_join(hash, parts->ints.count);
}

uint64_t ord_term_hash_own(const ord_term_parts *parts)
{
    return hash_own(parts);
}

ORD_INLINE uint64_t hash_parts(const ord_term_parts *parts)
{
    uint64_t hash = hash_own(parts);
    for (size_t i = 0; i < parts->children.count; i++) {
        const ord_term *child = parts->children.items[i];
        hash = ord_hash_join(hash, child ? child->hash : 0);
    }
    return hash;
}

ORD_INLINE bool is_made_of(const ord_term *term, const ord_term_parts *parts)
{
    bool same = term->kind == parts->kind && term->num_ints == parts->ints.count &&
                term->num_children == parts->children.count;
    for (size_t i = 0; same && i < term->num_ints; i++)
        same = term->ints[i] == parts->ints.items[i];
    for (size_t i = 0; same && i < term->num_children; i++)
        same = term->children[i] == parts->children.items[i];
    return same && ord_span_equal(ord_term_span(term), parts->text);
}

static uint32_t saturate(uint64_t value)
{
    return (uint32_t)ORD_MIN(value, UINT32_MAX);
}

/* A check may read a string or the text of a dialect's body. None follows an alias in a body or
 * looks inside a location, and debug info shares those on a vast scale. So much for `weight`. The
 * printer may rename an alias, so its name counts for nothing in `size`. */
ORD_INLINE void measure(ord_term *term)
{
    enum { BYTES_PER_PART = 256 };
    bool is_alias = term->kind == ORD_PART_ALIAS && term->num_children;
    bool is_read = term->kind == ORD_ATTR_STRING || term->kind == ORD_PART_TEXT;
    uint64_t size = 4 + (is_alias ? 0 : (uint64_t)term->length) + 2 * (uint64_t)term->num_ints;
    uint64_t weight = 1 + (uint64_t)term->num_ints + (is_read ? term->length / BYTES_PER_PART : 0);
    unsigned depth = 0;
    for (size_t i = 0; i < term->num_children; i++) {
        const ord_term *child = term->children[i];
        if (child) {
            size += child->size;
            weight += child->weight;
            depth = ORD_MAX(depth, child->depth);
        }
    }
    bool is_unread = term->kind == ORD_PART_ALIAS || term->kind == ORD_ATTR_LOCATION;
    term->weight = is_unread ? 1 : saturate(weight);
    term->size = saturate(size);
    term->depth = (uint16_t)ORD_MIN(depth + !is_alias, UINT16_MAX);
}

ORD_INLINE ord_term *copy_parts(ord_arena *arena, const ord_term_parts *parts)
{
    size_t num_ints = parts->ints.count, num_children = parts->children.count;
    ord_term *term = ord_arena_take(arena, 1, sizeof *term);
    int64_t *ints = ord_arena_take(arena, num_ints, sizeof *ints);
    const ord_term **children = ord_arena_take(arena, num_children, sizeof term);
    for (size_t i = 0; i < num_ints; i++)
        ints[i] = parts->ints.items[i];
    for (size_t i = 0; i < num_children; i++)
        children[i] = parts->children.items[i];
    ord_span text = parts->text;
    *term = (ord_term){children,
                       ints,
                       text.length ? ord_arena_text(arena, text.text, text.length) : "",
                       .num_children = (uint32_t)num_children,
                       .num_ints = (uint32_t)num_ints,
                       .length = (uint32_t)text.length,
                       .kind = (uint8_t)parts->kind};
    return term;
}

ORD_APART static void grow_table(ord_module *module)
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

/* Each caller has its own copy, from which what it never passes falls away. */
ORD_INLINE const ord_term *intern(ord_module *module, const ord_term_parts *parts)
{
    if (2 * (size_t)module->num_terms >= module->term_capacity)
        grow_table(module);
    uint64_t hash = hash_parts(parts);
    size_t mask = module->term_capacity - 1, at = hash & mask;
    for (; module->terms[at].term; at = (at + 1) & mask)
        if (module->terms[at].hash == hash && is_made_of(module->terms[at].term, parts))
            return module->terms[at].term;

    ord_term *term = copy_parts(&module->arena, parts);
    term->hash = hash;
    measure(term);
    if (parts->kind == ORD_TYPE_INTEGER || (parts->kind == ORD_ATTR_STRING && !term->num_children))
        term->meaning = hash;
    else
        ord_term_set_meaning(module, term);
    module->term_kinds |= ORD_KIND(term->kind);
    module->largest_term = ORD_MAX(module->largest_term, term->size);
    term->id = module->num_terms++;
    module->terms[at] = (ord_term_slot){term, hash};
    return term;
}

const ord_term *ord_term_intern(ord_module *module, const ord_term_parts *parts)
{
    return intern(module, parts);
}

const ord_term *ord_make_string(ord_module *module, ord_span text)
{
    return intern(module, &(ord_term_parts){ORD_ATTR_STRING, .text = text});
}

const ord_term *ord_make_integer_type(ord_module *module, size_t width, ord_signedness signedness)
{
    return intern(
        module, &(ord_term_parts){ORD_TYPE_INTEGER, .ints = ORD_INTS((int64_t)width, signedness)});
}
