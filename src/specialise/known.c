/* What is known of one value. */
#include "specialise/known.h"
#include "run/numbers.h"
#include "support/map.h"

ord_known ord_known_number(const ord_term *type, uint64_t bits)
{
    ord_numeric numeric;
    if (!ord_numeric_of(type, &numeric) || ord_float_is_nan(numeric, bits))
        return (ord_known){0};
    return (ord_known){ORD_KNOWN_NUMBER, .bits = bits & ord_bits_mask(numeric.width)};
}

ord_known ord_resting_on(ord_known known, const ord_thing *check)
{
    if (known.kind && check && (!known.basis || known.basis->serial < check->serial))
        known.basis = check;
    return known;
}

bool ord_known_join(ord_known *into, const ord_known *with)
{
    bool differs = into->kind && !ord_known_equal(into, with);
    bool loses_basis = into->basis && into->basis != with->basis;
    if (differs)
        *into = (ord_known){0};
    if (loses_basis)
        into->basis = NULL;
    return differs || loses_basis;
}

uint64_t ord_known_hash(const ord_known *known, uint64_t seed)
{
    seed = ord_hash_join(ord_hash_join(seed, known->kind), known->bits);
    return ord_hash_join(seed, known->thing      ? known->thing->serial
                               : known->function ? known->function->id
                                                 : 0);
}

bool ord_is_literal(const ord_known *known, const ord_term *type)
{
    if (known->kind == ORD_KNOWN_NUMBER)
        return type->kind != ORD_TYPE_INTEGER || ord_type_is_signless(type);
    if (known->kind == ORD_KNOWN_MEMORY)
        return known->thing->is_literal &&
               ord_term_equal(type, ord_op_peek_attr(known->thing->op, "type"));
    return known->kind == ORD_KNOWN_FUNCTION;
}
