/* Which spellings are one type or attribute. MLIR normalises some as it parses; ordeal keeps what
 * was written, so that printing cannot change it, and gives such spellings one `meaning`. */
#include "ir/ir.h"
#include "support/map.h"
#include "text/print.h"

/* ---- Affine expressions ----
 *
 * MLIR's simplifier changes from version to version, but never changes an expression's value. So
 * expressions are compared by their values at fixed points. The points come in pairs that share
 * their symbols, and grow from pair to pair, to tell apart both small and large divisors. */

enum { NUM_SAMPLES = 12 };

static int64_t coordinate(unsigned kind, int64_t position, size_t sample)
{
    size_t pair = sample / 2, bits = 7 + 5 * pair;
    uint64_t key[] = {(uint64_t)position, kind == ORD_PART_SYMBOL ? pair : sample};
    uint64_t mixed = ord_hash(key, sizeof key, kind);
    /* Symbols may be divisors, so they stay positive and below the dimensions. */
    return 1 + (int64_t)(mixed >> (64 - (kind == ORD_PART_SYMBOL ? bits / 2 : bits)));
}

/* `sign` is the first letter of `floordiv`, `ceildiv` or `mod`. */
static int64_t divide(char sign, int64_t left, int64_t right)
{
    /* Undefined in MLIR, which leaves it as it is. Any value will do that depends on both, and is
     * too small to overflow what follows. */
    if (right == 0 || (right < 0 && sign == 'm'))
        return (int64_t)(ord_hash((int64_t[]){left, right}, 2 * sizeof left, (uint64_t)sign) >> 40);
    if (right == -1)
        return (int64_t)(0 - (uint64_t)left);
    int64_t quotient = left / right, rest = left % right;
    bool is_below = rest && (rest < 0) != (right < 0);
    if (sign == 'm')
        return is_below ? rest + right : rest;
    return sign == 'f' ? quotient - is_below : quotient + (rest && !is_below);
}

static int64_t sample_operator(const ord_term *term, size_t sample)
{
    int64_t left = term->num_children > 1 ? term->children[0]->samples[sample] : 0;
    int64_t right = term->children[term->num_children - 1]->samples[sample];
    switch (term->text[0]) {
    case '+':
        return (int64_t)((uint64_t)left + (uint64_t)right);
    case '*':
        return (int64_t)((uint64_t)left * (uint64_t)right);
    case '-':
    case '>':
    case '=':
        return (int64_t)((uint64_t)left - (uint64_t)right);
    case '<':
        return (int64_t)((uint64_t)right - (uint64_t)left);
    default:
        return divide(term->text[0], left, right);
    }
}

ORD_APART static uint64_t affine_meaning(ord_module *module, ord_term *term)
{
    int64_t *samples = ORD_NEW(&module->arena, int64_t, NUM_SAMPLES);
    uint64_t hash = term->text[0] == '=';
    for (size_t i = 0; i < NUM_SAMPLES; i++) {
        samples[i] = term->kind == ORD_PART_OPERATOR   ? sample_operator(term, i)
                     : term->kind == ORD_PART_CONSTANT ? term->ints[0]
                                                       : coordinate(term->kind, term->ints[0], i);
        hash = ord_hash_join(hash, (uint64_t)samples[i]);
    }
    term->samples = samples;
    return hash;
}

bool ord_affine_varies_with_dimensions(const ord_term *expression)
{
    for (size_t i = 0; i < NUM_SAMPLES; i += 2)
        if (expression->samples[i] != expression->samples[i + 1])
            return true;
    return false;
}

static bool acts_as_identity(const ord_term *map)
{
    if (map->kind != ORD_ATTR_AFFINE_MAP || map->num_children != map->ints[0] || map->ints[1])
        return false;
    for (uint32_t i = 0; i < map->num_children; i++)
        for (size_t sample = 0; sample < NUM_SAMPLES; sample++)
            if (map->children[i]->samples[sample] != coordinate(ORD_PART_DIMENSION, i, sample))
                return false;
    return true;
}

/* ---- Types and attributes of dialects ---- */

/* Up to this size, an alias in a dialect body means the same as its expansion written in place. */
enum { INLINE_ALIAS_SIZE = 512 };

static bool starts_with_own_prefix(ord_span text, ord_span dialect)
{
    return (text.text[0] == '!' || text.text[0] == '#') && text.length > dialect.length + 1 &&
           text.text[dialect.length + 1] == '.' &&
           memcmp(text.text + 1, dialect.text, dialect.length) == 0;
}

/* Outside strings, passes over spaces, and over the dialect's prefix on its own nested terms. */
static uint64_t hash_body_text(uint64_t hash, ord_span text, ord_span dialect)
{
    bool quoted = false, escaped = false;
    for (size_t i = 0; i < text.length; i++) {
        char c = text.text[i];
        quoted ^= c == '"' && !escaped;
        escaped = quoted && c == '\\' && !escaped;
        if (!quoted && starts_with_own_prefix((ord_span){text.text + i, text.length - i}, dialect))
            i += dialect.length + 1;
        else if (quoted || (c != ' ' && c != '\t' && c != '\n'))
            hash = ord_hash_join(hash, (unsigned char)c);
    }
    return hash;
}

static uint64_t hash_body_alias(ord_module *module, uint64_t hash, const ord_term *target,
                                ord_span dialect)
{
    if (target->size > INLINE_ALIAS_SIZE)
        return ord_hash_join(hash, target->meaning);
    /* Short-lived, and too small to need an arena of its own. */
    char room[4 * INLINE_ALIAS_SIZE];
    ord_buffer text = {.arena = &module->arena, .items = room, .capacity = sizeof room};
    ord_term_print(&text, target, NULL, 2 * (size_t)INLINE_ALIAS_SIZE);
    return hash_body_text(hash, (ord_span){text.items, text.count}, dialect);
}

/* `!llvm.array<4 x ptr>`, `!llvm<array<4x!llvm.ptr>>` and `!llvm.array<4 x !alias>` are one type
 * to the dialect that reads them. All are hashed in the second form, as `<array<4xptr>>`. */
ORD_APART static uint64_t dialect_meaning(ord_module *module, const ord_term *term)
{
    ord_span dialect = {term->text, strcspn(term->text, ".")};
    bool is_pretty = dialect.length < term->length;
    uint64_t hash = ord_hash(dialect.text, dialect.length, term->kind);
    if (is_pretty) {
        ord_span name = {term->text + dialect.length + 1, term->length - dialect.length - 1};
        hash = hash_body_text(ord_hash_join(hash, '<'), name, dialect);
    }
    for (size_t i = 1; i < term->num_children; i++) {
        const ord_term *piece = term->children[i];
        /* An edit may have put what an alias stands for in its place. */
        piece = piece->kind == ORD_PART_ALIAS && piece->num_children ? piece->children[0] : piece;
        hash = piece->kind == ORD_PART_TEXT || piece->kind == ORD_PART_ALIAS
                   ? hash_body_text(hash, ord_term_span(piece), dialect)
                   : hash_body_alias(module, hash, piece, dialect);
    }
    hash = is_pretty ? ord_hash_join(hash, '>') : hash;
    const ord_term *type = term->children[0];
    return ord_hash_join(hash, type && type->kind != ORD_TYPE_NONE ? type->meaning : 0);
}

/* ---- Everything else means what its parts mean ---- */

static uint64_t plain_meaning(const ord_term *term)
{
    bool is_exact = term->kind != ORD_PART_PARAMETERS;
    for (size_t i = 0; is_exact && i < term->num_children; i++)
        is_exact = !term->children[i] || (term->children[i]->meaning == term->children[i]->hash &&
                                          term->children[i]->kind != ORD_ATTR_AFFINE_MAP);
    if (is_exact)
        return term->hash;
    ord_span text = {term->text, term->kind == ORD_PART_PARAMETERS ? 0 : term->length};
    uint64_t hash = ord_term_hash_own(
        &(ord_term_parts){.kind = term->kind, .ints = {term->ints, term->num_ints}, .text = text});
    for (size_t i = 0; i < term->num_children; i++) {
        const ord_term *child = term->children[i];
        bool is_layout = term->kind == ORD_TYPE_MEMREF && i == 1;
        bool is_absent = !child || (is_layout && acts_as_identity(child));
        hash = ord_hash_join(hash, is_absent ? 0 : child->meaning);
    }
    return hash;
}

void ord_term_set_meaning(ord_module *module, ord_term *term)
{
    if (ord_term_is_of_dialect(term) && !ord_term_parameter_list(term))
        term->meaning = dialect_meaning(module, term);
    else if (term->kind >= ORD_PART_DIMENSION && term->kind <= ORD_PART_OPERATOR)
        term->meaning = affine_meaning(module, term);
    else if ((term->kind != ORD_ATTR_DENSE && term->kind != ORD_ATTR_FLOAT) ||
             !ord_literal_meaning(term, &term->meaning))
        term->meaning = plain_meaning(term);
}
