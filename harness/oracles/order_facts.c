/* Catching a check that takes for granted what nothing has established, whether or not it is there.
 *
 * A fact is established by the op's definition, once its structure has passed; by the check itself
 * looking first; or by a check that it depends on having looked, and passed. */
#include "oracles/order.h"

#define GRANTED UINT64_MAX

/* A set of checks. Under a check's key it is that check's own note; under no check's, the checks
 * of the subject's op that looked for the fact. */
struct ord_fact_note {
    const void *check, *subject;
    uint64_t fact, checks;
};

static uint64_t fact_of(const ord_read *read)
{
    return read->name ? ord_hash(read->name, strlen(read->name), read->fact) : read->fact;
}

/* Each read of the verifier comes here, and a map of bytes would take most of the oracle's time. */
static ord_fact_note *find(const ord_order_judge *j, ord_fact_note key)
{
    uint64_t hash = ord_hash_join(key.fact + 3 * (uintptr_t)key.check, (uintptr_t)key.subject);
    for (size_t at = hash >> 32;; at++) {
        ord_fact_note *note = &j->notes.items[at & (j->notes.capacity - 1)];
        if (!note->subject ||
            (note->subject == key.subject && note->check == key.check && note->fact == key.fact))
            return note;
    }
}

static void grow(ord_order_judge *j)
{
    const ord_fact_note *old = j->notes.items;
    size_t old_capacity = j->notes.capacity;
    j->notes.capacity = old_capacity ? 4 * old_capacity : 128;
    j->notes.items = ORD_NEW(j->scratch, ord_fact_note, j->notes.capacity);
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i].subject)
            *find(j, old[i]) = old[i];
}

static uint64_t noted(const ord_order_judge *j, const ord_check_record *check, const void *subject,
                      uint64_t fact)
{
    return j->notes.count ? find(j, (ord_fact_note){check, subject, fact, 0})->checks : 0;
}

static void add_note(ord_order_judge *j, ord_fact_note added)
{
    if (4 * j->notes.count >= 3 * j->notes.capacity)
        grow(j);
    ord_fact_note *note = find(j, added);
    j->notes.count += !note->subject;
    added.checks |= note->checks;
    *note = added;
}

void ord_order_grant(ord_order_judge *j, const ord_check_record *check, const void *subject,
                     uint64_t checks)
{
    add_note(j, (ord_fact_note){check, subject, GRANTED, checks});
}

static const ord_field *region_field(const ord_op *op, const ord_op_def *def, size_t index)
{
    size_t singles = 0;
    for (const ord_field *field = def->fields; field && field->name; field++)
        singles += field->kind == ORD_FIELD_REGION && field->arity == ORD_SINGLE;
    for (const ord_field *field = def->fields; field && field->name; field++) {
        size_t count = field->kind != ORD_FIELD_REGION ? 0
                       : field->arity == ORD_SINGLE    ? 1
                                                       : op->num_regions - singles;
        if (index < count)
            return field;
        index -= count;
    }
    return NULL;
}

static const struct {
    const char *noun;
    ord_field_kind kind;
} facts[] = {
    [ORD_FACT_OPERAND] = {"operand", ORD_FIELD_OPERAND},
    [ORD_FACT_RESULT] = {"result", ORD_FIELD_RESULT},
    [ORD_FACT_REGION] = {"region", ORD_FIELD_REGION},
    [ORD_FACT_SUCCESSOR] = {"successor", ORD_FIELD_SUCCESSOR},
    [ORD_FACT_ATTRIBUTE] = {"attribute", ORD_FIELD_ATTRIBUTE},
    [ORD_FACT_FIELD] = {"field", 0},
    [ORD_FACT_ENTRY_BLOCK] = {"the entry block of region", 0},
    [ORD_FACT_BLOCK_ARGUMENT] = {"block argument", 0},
    [ORD_FACT_TERMINATOR] = {"a terminator", 0},
};

static bool definition_guarantees(const ord_op_def *def, const ord_read *read)
{
    const ord_block *block = read->fact == ORD_FACT_BLOCK_ARGUMENT ? read->subject : NULL;
    if (read->fact == ORD_FACT_ENTRY_BLOCK || block) {
        const ord_field *field =
            region_field(read->op, def, block ? block->region->index : read->index);
        /* An argument that is there is one of those that are declared. */
        if (block)
            return field && field->arguments && !block->previous;
        return field && (field->blocks == ORD_ONE_BLOCK || field->num_blocks ||
                         (field->arguments && *field->arguments));
    }
    if (read->fact == ORD_FACT_FIELD)
        return true;
    size_t singles = 0;
    for (const ord_field *field = def->fields; field && field->name; field++)
        singles += field->kind == facts[read->fact].kind && field->arity == ORD_SINGLE &&
                   (!read->name || ord_text_is(field->name, read->name));
    return read->index < singles;
}

/* Names the check that has looked, if there is one. */
static const char *remedy(ord_order_judge *j, const ord_read *read, uint64_t relied_on)
{
    const ord_expected_op *expected = j->ops[read->op->id].expected;
    uint64_t lookers = noted(j, NULL, read->subject, fact_of(read));
    for (size_t i = 0; i < expected->checks.count; i++)
        if ((lookers & ~relied_on) >> i & 1 && expected->checks.items[i].trait)
            return ord_format(j->scratch,
                              "'%s' checks that, so add it to this trait's dependent_traits",
                              expected->checks.items[i].name);
    return "look first, or depend on a check that does";
}

/* NULL if the check may assume it. */
static const char *fault_of(ord_order_judge *j, const ord_check_record *check, const ord_read *read)
{
    const ord_expected_op *expected = j->ops[read->op->id].expected;
    uint64_t relied_on = noted(j, check, read->op, GRANTED);
    bool is_own = read->op == check->op && check->index != SIZE_MAX;
    if (is_own)
        relied_on |= expected->checks.items[check->index].needs;
    if (read->fact == ORD_FACT_TERMINATOR)
        return noted(j, check, read->subject, GRANTED)
                   ? NULL
                   : "before its block is known to be sound; use ord_check_terminator() in an "
                     "after-nested check";
    if (read->subject == read->op && read->op != check->op && !relied_on)
        return "without asking whether that op has passed; call ord_check_structure_of() first";
    if (!read->found)
        return ord_format(j->scratch, "which is not there; %s", remedy(j, read, relied_on));
    uint64_t lookers = relied_on | (is_own ? UINT64_C(1) << check->index : 0);
    if ((relied_on & 1 && expected->def && definition_guarantees(expected->def, read)) ||
        (!is_own && noted(j, check, read->subject, fact_of(read))) ||
        noted(j, NULL, read->subject, fact_of(read)) & lookers)
        return NULL;
    return ord_format(j->scratch, "which nothing that it depends on has established; %s",
                      remedy(j, read, relied_on));
}

bool ord_order_read(ord_order_judge *j, const ord_check_record *check, const ord_read *read)
{
    if (!read->assumed) {
        uint64_t fact = fact_of(read);
        /* A check that is in its op's list has a place in the op's note, and needs no other. */
        if (read->op == check->op && check->index != SIZE_MAX)
            add_note(j, (ord_fact_note){NULL, read->subject, fact, UINT64_C(1) << check->index});
        else
            add_note(j, (ord_fact_note){check, read->subject, fact, 1});
        return true;
    }
    const char *fault = fault_of(j, check, read);
    if (!fault)
        return true;
    const char *what = facts[read->fact].noun;
    if (read->name)
        what = ord_format(j->scratch, "%s '%s'", what, read->name);
    const char *which = read->name || read->fact == ORD_FACT_TERMINATOR
                            ? ""
                            : ord_format(j->scratch, " #%zu", read->index);
    return ord_order_broken(j, check, ord_format(j->scratch, "reads %s", what),
                            ord_format(j->scratch, "%s of '%s' on line %u, %s", which,
                                       ord_excerpt(j->scratch, ord_term_span(read->op->name)),
                                       (unsigned)read->op->at.line, fault));
}
