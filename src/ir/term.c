/* Interning terms, and the measures that each one carries. */
#include "ir/ir.h"
#include "support/map.h"
#include "text/print.h"

/* Up to this size, an alias in a dialect body means the same as its expansion written in place. */
enum { INLINE_ALIAS_SIZE = 512 };

static uint64_t hash_parts(const ord_term_parts *parts, bool by_meaning)
{
    uint64_t hash = ord_hash(parts->text.text, parts->text.length, parts->kind);
    for (size_t i = 0; i < parts->ints.count; i++)
        hash = ord_hash_join(hash, (uint64_t)parts->ints.items[i]);
    hash = ord_hash_join(hash, parts->ints.count);
    for (size_t i = 0; i < parts->children.count; i++) {
        const ord_term *child = parts->children.items[i];
        hash = ord_hash_join(hash, !child ? 0 : by_meaning ? child->meaning : child->hash);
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

static uint64_t hash_unspaced(uint64_t hash, ord_span text)
{
    bool quoted = false;
    for (size_t i = 0; i < text.length; i++) {
        char c = text.text[i];
        quoted ^= c == '"' && !(quoted && text.text[i - 1] == '\\');
        if (quoted || (c != ' ' && c != '\t' && c != '\n'))
            hash = ord_hash_join(hash, (unsigned char)c);
    }
    return hash;
}

/* `!llvm.array<4 x i32>` and `!llvm.array<4x!int>` are one type to the dialect that reads them. */
static uint64_t dialect_meaning(ord_module *module, const ord_term *term)
{
    uint64_t hash = ord_hash(term->text, term->length, term->kind);
    for (size_t i = 1; i < term->num_children; i++) {
        const ord_term *piece = term->children[i];
        const ord_term *target = piece->num_children ? piece->children[0] : NULL;
        if (!target) {
            hash = hash_unspaced(hash, ord_term_span(piece));
        } else if (target->size > INLINE_ALIAS_SIZE) {
            hash = ord_hash_join(hash, target->meaning);
        } else {
            /* Short-lived, and too small to need an arena of its own. */
            char room[4 * INLINE_ALIAS_SIZE];
            ord_buffer text = {.arena = &module->arena, .items = room, .capacity = sizeof room};
            ord_term_print(&text, target, NULL, 2 * (size_t)INLINE_ALIAS_SIZE);
            hash = hash_unspaced(hash, (ord_span){text.items, text.count});
        }
    }
    return ord_hash_join(hash, term->children[0] ? term->children[0]->meaning : 0);
}

static uint32_t saturate(uint64_t value)
{
    return (uint32_t)ORD_MIN(value, UINT32_MAX);
}

static void measure(ord_module *module, ord_term *term, const ord_term_parts *parts)
{
    uint64_t weight = 1 + (uint64_t)term->num_ints;
    /* The printer may rename an alias, so its name counts for nothing. */
    bool is_alias = term->kind == ORD_PART_ALIAS && term->num_children;
    uint64_t size = 4 + (is_alias ? 0 : (uint64_t)term->length) + 2 * (uint64_t)term->num_ints;
    unsigned depth = 0;
    for (size_t i = 0; i < term->num_children; i++) {
        const ord_term *child = term->children[i];
        if (child) {
            weight += child->weight;
            size += child->size;
            depth = ORD_MAX(depth, child->depth);
        }
    }
    /* No check looks inside these, and debug info shares subtrees on a vast scale. */
    bool is_dialect = term->kind == ORD_TYPE_DIALECT || term->kind == ORD_ATTR_DIALECT;
    term->weight = is_dialect || term->kind == ORD_ATTR_LOCATION ? 1 : saturate(weight);
    term->size = saturate(size);
    term->depth = (uint16_t)ORD_MIN(depth + !is_alias, UINT16_MAX);
    term->meaning = is_dialect ? dialect_meaning(module, term) : hash_parts(parts, true);
}

static void grow_table(ord_module *module)
{
    size_t capacity = module->term_capacity ? 2 * module->term_capacity : 128;
    const ord_term **table = ORD_NEW(&module->arena, const ord_term *, capacity);
    for (size_t i = 0; i < module->term_capacity; i++) {
        const ord_term *term = module->terms[i];
        if (!term)
            continue;
        size_t at = term->hash & (capacity - 1);
        while (table[at])
            at = (at + 1) & (capacity - 1);
        table[at] = term;
    }
    module->terms = table;
    module->term_capacity = capacity;
}

const ord_term *ord_term_intern(ord_module *module, const ord_term_parts *parts)
{
    if (2 * (size_t)module->num_terms >= module->term_capacity)
        grow_table(module);
    uint64_t hash = hash_parts(parts, false);
    size_t mask = module->term_capacity - 1, at = hash & mask;
    for (; module->terms[at]; at = (at + 1) & mask)
        if (module->terms[at]->hash == hash && is_made_of(module->terms[at], parts))
            return module->terms[at];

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
    measure(module, term, parts);
    term->id = module->num_terms++;
    return module->terms[at] = term;
}
