/* Reading a claim back from text. */
#include "core/claim.h"

static ord_span after(ord_span text, size_t count)
{
    return (ord_span){text.text + count, text.length - count};
}

/* Takes what comes before the separator, and the separator too. */
static ord_span take_until(ord_span *rest, char separator)
{
    const char *end = rest->length ? memchr(rest->text, separator, rest->length) : NULL;
    ord_span taken = {rest->text, end ? (size_t)(end - rest->text) : rest->length};
    *rest = after(*rest, taken.length + (end != NULL));
    return taken;
}

/* Gives a line to the first listed fault of each code that has none. */
static void place(ord_claim *claim, size_t *first_unplaced, ord_span codes, uint32_t line)
{
    ord_claimed *faults = claim->faults.items;
    while (codes.length) {
        ord_span code = ord_span_trim(take_until(&codes, ','));
        size_t i = *first_unplaced;
        while (i < claim->faults.count && (faults[i].line || !ord_span_is(code, faults[i].code)))
            i++;
        if (i < claim->faults.count)
            faults[i].line = line;
        while (*first_unplaced < claim->faults.count && faults[*first_unplaced].line)
            ++*first_unplaced;
    }
}

ord_claim ord_claim_read(ord_arena *arena, ord_source source)
{
    ord_claim claim = {0};
    ord_span rest = {source.text, source.length}, header = {0};
    uint32_t line = ORD_MAX(source.first_line, 1);
    /* A RUN line, or a remark on a regression, may come first. */
    while (rest.length && !ord_span_starts(header, ORD_CLAIM_HEADER) &&
           (!header.length || ord_span_starts(header, "//"))) {
        header = ord_span_trim(ord_span_line(&rest));
        line++;
    }
    if (!ord_span_starts(header, ORD_CLAIM_HEADER))
        return claim;
    header = after(header, strlen(ORD_CLAIM_HEADER));
    claim.mutator = ord_excerpt(arena, take_until(&header, ' '));
    ord_span next = ord_span_line(&(ord_span){rest.text, rest.length});
    if (ord_span_starts(next, ORD_CLAIM_OP))
        claim.op = ord_excerpt(arena, after(next, strlen(ORD_CLAIM_OP)));
    if (!ord_span_is(take_until(&header, ' '), "claim:") || ord_span_is(header, "unknown"))
        return claim;
    claim.kind = ord_span_is(header, "valid") ? ORD_CLAIM_VALID : ORD_CLAIM_BROKEN;
    while (claim.kind == ORD_CLAIM_BROKEN && header.length) {
        const char *code = ord_excerpt(arena, ord_span_trim(take_until(&header, ',')));
        ORD_PUSH(arena, claim.faults, (ord_claimed){code, 0});
    }
    for (size_t first_unplaced = 0; claim.faults.count && rest.length; line++) {
        ord_span text = ord_span_trim(ord_span_line(&rest));
        claim.is_exact |= ord_span_is(text, ORD_CLAIM_IS_EXACT);
        if (ord_span_starts(text, "// " ORD_CLAIM_MARK))
            place(&claim, &first_unplaced, after(text, strlen("// " ORD_CLAIM_MARK)), line + 1);
    }
    return claim;
}

void ord_claim_withdraw(char *text, size_t length)
{
    for (ord_span rest = {text, length}; rest.length;) {
        ord_span line = ord_span_trim(ord_span_line(&rest));
        if (ord_span_starts(line, ORD_CLAIM_HEADER))
            text[(size_t)(line.text - text) + strlen(ORD_CLAIM_HEADER) - 2] = ';';
    }
}
