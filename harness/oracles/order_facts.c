/* Catching a check that takes for granted what nothing has established, whether or not it is there.
 *
 * A fact is established by the op's definition, once its structure has passed; by the check itself
 * looking first; or by a check that it depends on having looked, and passed. */
#include "oracles/order.h"

enum { GRANTED = -1 };

/* A set of checks. Under a check's key it is that check's own note; under no check's, the checks
 * of the subject's op that looked for the fact. */
static uint64_t *note(ord_order_judge *j, const ord_check_record *check, const void *subject,
                      int fact, const char *name, bool create)
{
    static const uint64_t none = 0;
    uint64_t key[] = {(uintptr_t)check, (uintptr_t)subject,
                      ord_hash(name, name ? strlen(name) : 0, (uint64_t)fact)};
    ord_span bytes = {(const char *)key, sizeof key};
    if (!create) {
        uint64_t *found = ord_map_get(&j->facts, bytes);
        return found ? found : (uint64_t *)&none;
    }
    void **slot = ord_map_at(&j->facts, bytes);
    return *slot ? *slot : (*slot = ORD_NEW(j->scratch, uint64_t, 1));
}

void ord_order_grant(ord_order_judge *j, const ord_check_record *check, const void *subject,
                     uint64_t checks)
{
    *note(j, check, subject, GRANTED, NULL, true) |= checks;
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
    size_t singles = 0;
    for (const ord_field *field = def->fields; field && field->name; field++)
        singles += field->kind == facts[read->fact].kind && field->arity == ORD_SINGLE &&
                   (!read->name || strcmp(field->name, read->name) == 0);
    return read->fact == ORD_FACT_FIELD || read->index < singles;
}

/* Names the check that has looked, if there is one. */
static const char *remedy(ord_order_judge *j, const ord_read *read, uint64_t relied_on)
{
    const ord_expected_op *expected = j->ops[read->op->id].expected;
    uint64_t lookers = *note(j, NULL, read->subject, (int)read->fact, read->name, false);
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
    uint64_t relied_on = *note(j, check, read->op, GRANTED, NULL, false);
    if (read->op == check->op && check->index != SIZE_MAX)
        relied_on |= expected->checks.items[check->index].needs;
    if (read->fact == ORD_FACT_TERMINATOR)
        return *note(j, check, read->subject, GRANTED, NULL, false)
                   ? NULL
                   : "before its block is known to be sound; use ord_check_terminator() in an "
                     "after-nested check";
    if (read->subject == read->op && read->op != check->op && !relied_on)
        return "without asking whether that op has passed; call ord_check_structure_of() first";
    if (!read->found)
        return ord_format(j->scratch, "which is not there; %s", remedy(j, read, relied_on));
    if (*note(j, check, read->subject, (int)read->fact, read->name, false) ||
        (*note(j, NULL, read->subject, (int)read->fact, read->name, false) & relied_on) ||
        (relied_on & 1 && expected->def && definition_guarantees(expected->def, read)))
        return NULL;
    return ord_format(j->scratch, "which nothing that it depends on has established; %s",
                      remedy(j, read, relied_on));
}

bool ord_order_read(ord_order_judge *j, const ord_check_record *check, const ord_read *read)
{
    if (!read->assumed) {
        *note(j, check, read->subject, (int)read->fact, read->name, true) = 1;
        if (read->op == check->op && check->index != SIZE_MAX)
            *note(j, NULL, read->subject, (int)read->fact, read->name, true) |= UINT64_C(1)
                                                                                << check->index;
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
