/* The rows of coverage: a hash table in shared memory. No process waits for another, as any may be
 * killed at any time. */
#include "coverage/rows.h"
#include "input/messages.h"
#include "support/map.h"
#include "system/fatal.h"
#include "system/process.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { LONGEST_NAME = 256, LONGEST_BLOCKER = 400, SPARE_ROWS = 4096, MOST_PROBES = 256 };
enum { MOST_DIAGNOSTICS = 1 << 19 };

typedef struct blocker {
    atomic_bool is_busy;
    char text[LONGEST_BLOCKER];
} blocker;

typedef struct row {
    atomic_bool is_named, is_expected;
    char name[LONGEST_NAME];
    _Atomic uint64_t at_depth[ORD_NOT_STOPPED + 1], diagnostics, deaths;
    blocker blockers[ORD_NOT_STOPPED], death;
} row;

struct ord_coverage {
    size_t capacity;
    _Atomic uint64_t *ids; /* Apart from the rows, so that a search touches none of their pages. */
    row *rows;
    _Atomic uint64_t diagnostics[MOST_DIAGNOSTICS];
};

ord_coverage *ord_coverage_create(size_t num_ops)
{
    ord_coverage *coverage = ord_share_memory(sizeof *coverage, NULL);
    coverage->capacity = 2 * (num_ops + SPARE_ROWS);
    coverage->ids = ord_share_memory(coverage->capacity * sizeof *coverage->ids, NULL);
    coverage->rows = ord_share_memory(coverage->capacity * sizeof *coverage->rows, NULL);
    return coverage;
}

static uint64_t id_of(ord_span text, uint64_t seed)
{
    return ord_hash(text.text, text.length, seed) | 1;
}

/* The place of the id, or `capacity`. With `is_new`, it takes a free place if need be. */
static size_t find(_Atomic uint64_t *ids, size_t capacity, uint64_t id, bool *is_new)
{
    for (size_t i = 0; i < MOST_PROBES; i++) {
        size_t at = ((id >> 1) + i) % capacity;
        uint64_t found = ids[at];
        if (!found && !is_new)
            break;
        if (!found && (*is_new = atomic_compare_exchange_strong(&ids[at], &found, id)))
            return at;
        if (found == id)
            return at;
    }
    return capacity;
}

static void copy_printable(char *to, size_t size, ord_span from)
{
    size_t length = ORD_MIN(from.length, size - 1);
    for (size_t i = 0; i < length; i++)
        to[i] = (char)(length < from.length && i + 3 >= length      ? '.'
                       : from.text[i] >= ' ' && from.text[i] <= '~' ? from.text[i]
                                                                    : '?');
    to[length] = '\0';
}

static row *row_for(ord_coverage *coverage, const char *op)
{
    bool is_new = false;
    size_t at = find(coverage->ids, coverage->capacity, id_of(ord_span_of(op), 0), &is_new);
    if (at == coverage->capacity)
        return NULL;
    row *found = &coverage->rows[at];
    if (is_new) {
        copy_printable(found->name, sizeof found->name, ord_span_of(op));
        found->is_named = true;
    }
    return found;
}

void ord_coverage_expect(ord_coverage *coverage, const char *op)
{
    row *found = row_for(coverage, op);
    if (found)
        found->is_expected = true;
}

/* What is new to one job may be known to another. */
static bool is_new_to_all(ord_coverage *coverage, ord_attempt attempt)
{
    ord_arena arena = ord_fatal_arena();
    bool is_new = false;
    find(coverage->diagnostics, MOST_DIAGNOSTICS,
         id_of(ord_message_gist(&arena, attempt.diagnostic), id_of(ord_span_of(attempt.op), 0)),
         &is_new);
    ord_arena_release(&arena);
    return is_new;
}

void ord_cover(ord_coverage *coverage, ord_attempt attempt)
{
    row *found = coverage && attempt.op && *attempt.op ? row_for(coverage, attempt.op) : NULL;
    if (!found)
        return;
    bool is_first = !found->at_depth[attempt.depth]++;
    found->deaths += attempt.is_death;
    if (attempt.depth == ORD_NOT_STOPPED || !attempt.diagnostic.length)
        return;
    blocker *latest = attempt.is_death ? &found->death : &found->blockers[attempt.depth];
    is_first |= !*latest->text;
    if (attempt.is_new || is_first)
        found->diagnostics += is_new_to_all(coverage, attempt);
    if ((!attempt.is_blocker && !is_first) || atomic_exchange(&latest->is_busy, true))
        return;
    copy_printable(latest->text, sizeof latest->text, ord_span_line(&attempt.diagnostic));
    latest->is_busy = false;
}

static ord_depth depth_of(const row *of)
{
    unsigned depth = ORD_NOT_STOPPED;
    while (depth && !of->at_depth[depth])
        depth--;
    return (ord_depth)depth;
}

ord_depth ord_depth_reached(const ord_coverage *coverage, const char *op)
{
    if (!coverage)
        return ORD_UNPARSED;
    size_t at = find(coverage->ids, coverage->capacity, id_of(ord_span_of(op), 0), NULL);
    return at == coverage->capacity ? ORD_UNPARSED : depth_of(&coverage->rows[at]);
}

/* A death does not say how far the module had got. It stands for the op if there were at least as
 * many as there were diagnostics at the furthest depth. */
static bool is_blocked_by_death(const row *of, ord_depth depth)
{
    uint64_t deaths = of->deaths;
    return deaths && depth < ORD_STOPPED_LATE &&
           deaths * (depth == ORD_STOPPED_ELSEWHERE ? 2 : 1) >= of->at_depth[depth];
}

static int compare_rows(const void *a, const void *b)
{
    return strcmp(((const ord_op_coverage *)a)->op, ((const ord_op_coverage *)b)->op);
}

ord_op_coverages ord_coverage_rows(const ord_coverage *coverage, ord_arena *arena)
{
    ord_op_coverages copies = {0};
    for (size_t i = 0; i < coverage->capacity; i++) {
        const row *each = &coverage->rows[i];
        if (!coverage->ids[i] || !each->is_named)
            continue;
        ord_op_coverage copy = {each->name, each->is_expected, .diagnostics = each->diagnostics,
                                .depth = depth_of(each), .blocker = ""};
        copy.accepted = each->at_depth[ORD_NOT_STOPPED];
        copy.tried = copy.past_generated = copy.accepted + each->at_depth[ORD_STOPPED_LATE];
        for (unsigned depth = 0; depth < ORD_STOPPED_LATE; depth++)
            copy.tried += each->at_depth[depth];
        copy.is_blocked_by_death = is_blocked_by_death(each, copy.depth);
        if (copy.depth != ORD_NOT_STOPPED)
            copy.blocker = ord_arena_text(
                arena,
                (copy.is_blocked_by_death ? &each->death : &each->blockers[copy.depth])->text,
                LONGEST_BLOCKER - 1);
        ORD_PUSH(arena, copies, copy);
    }
    if (copies.count)
        qsort(copies.items, copies.count, sizeof *copies.items, compare_rows);
    return copies;
}
