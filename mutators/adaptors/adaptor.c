/* A mutator's state behind a handle. */
#include "adaptors/adaptor.h"
#include "core/extra_dialects.h"
#include "report/report.h"

#include <stdio.h>
#include <stdlib.h>

static void read_subject(void *data)
{
    ord_adaptor *adaptor = data;
    ORD_VEC(const char *) dialects = {0};
    for (const char *rest = getenv(ORD_ONLY_VARIABLE); rest && *rest;) {
        size_t length = strcspn(rest, ",");
        ORD_PUSH(&adaptor->arena, dialects, ord_arena_text(&adaptor->arena, rest, length));
        rest += length + (rest[length] == ',');
    }
    adaptor->subject = (ord_subject){dialects.items, dialects.count};
}

ord_adaptor *ord_adaptor_create(ord_guard *guard)
{
    ord_adaptor *adaptor = calloc(1, sizeof *adaptor);
    if (!adaptor)
        return NULL;
    ord_report report = {0};
    adaptor->context = ord_context_with_extras(ORD_PLAIN, &report);
    if (report.entries.diagnostics.count)
        fprintf(stderr, "ordeal: %s\n", report.entries.diagnostics.items[0].message);
    adaptor->out.arena = &adaptor->arena;
    ord_arena_release(&report.arena);
    if (adaptor->context &&
        ord_try((ord_arena *[]){&adaptor->arena, NULL, NULL}, read_subject, adaptor) == ORD_OK &&
        (adaptor->drill = ord_drill_create(adaptor->context, adaptor->subject, guard)))
        return adaptor;
    ord_adaptor_destroy(adaptor);
    return NULL;
}

void ord_adaptor_destroy(ord_adaptor *adaptor)
{
    for (size_t i = 0; i < adaptor->num_spares; i++)
        free((char *)adaptor->spares[i].text);
    ord_drill_destroy(adaptor->drill);
    ord_context_destroy(adaptor->context);
    ord_arena_release(&adaptor->arena);
    free(adaptor);
}

static void keep_spare(ord_adaptor *adaptor, ord_span parent, ord_random *random)
{
    for (size_t i = 0; i < adaptor->num_spares; i++)
        if (adaptor->spares[i].length == parent.length &&
            memcmp(adaptor->spares[i].text, parent.text, parent.length) == 0)
            return;
    char *copy = malloc(parent.length);
    if (!copy)
        return;
    size_t at = adaptor->num_spares < ORD_SPARE_PARENTS
                    ? adaptor->num_spares++
                    : ord_random_below(random, ORD_SPARE_PARENTS);
    free((char *)adaptor->spares[at].text);
    adaptor->spares[at] = (ord_span){memcpy(copy, parent.text, parent.length), parent.length};
}

void ord_adaptor_offer(ord_adaptor *adaptor, ord_span valid)
{
    ord_random random = ord_random_for(adaptor->num_spares, valid.length);
    /* The first are the seeds, to which an engine seldom comes back. */
    if (adaptor->num_spares < ORD_SPARE_PARENTS / 4)
        keep_spare(adaptor, valid, &random);
    ord_drill_offer(adaptor->drill, valid);
}

/* What an engine keeps for its coverage is mostly invalid, and only a valid parent gives a claim.
 * So an invalid one often gives its turn to a valid one that was offered earlier. */
static ord_mutant_status mutate(ord_adaptor *adaptor, ord_request request, ord_random *random)
{
    bool is_valid = false;
    request.is_parent_valid = &is_valid;
    ord_mutant_status status = ord_mutate(&request, &adaptor->out);
    if (is_valid && status == ORD_MUTANT_MADE)
        keep_spare(adaptor, request.parent, random);
    if (is_valid || !adaptor->num_spares || ord_one_in(random, 3))
        return status;
    request.parent = adaptor->spares[ord_random_below(random, adaptor->num_spares)];
    return ord_mutate(&request, &adaptor->out);
}

ord_span ord_adaptor_mutate(ord_adaptor *adaptor, ord_request request, size_t most_bytes)
{
    enum { MUTATIONS_TRIED = 3, TRIES = 8, GENERATE_ONE_IN = 64 };
    request.context = adaptor->context;
    request.subject = adaptor->subject;
    ord_random random = request.random;
    if (ord_drill_next(adaptor->drill, random, &adaptor->out) == ORD_MUTANT_MADE &&
        adaptor->out.count <= most_bytes)
        return (ord_span){adaptor->out.items, adaptor->out.count};
    bool generates = ord_one_in(&random, GENERATE_ONE_IN) ||
                     ord_wants_fresh_conditions(request.subject, &random);
    for (int i = generates ? MUTATIONS_TRIED : 0; i < TRIES; i++) {
        request.random.state = ord_random_next(&random);
        ord_mutant_status status = i < MUTATIONS_TRIED ? mutate(adaptor, request, &random)
                                                       : ord_generate(&request, &adaptor->out);
        /* A mutant that was cut short would no longer be what it claims. */
        if (status != ORD_MUTANT_MADE || adaptor->out.count > most_bytes)
            continue;
        ord_drill_earn(adaptor->drill, adaptor->out.count);
        return (ord_span){adaptor->out.items, adaptor->out.count};
    }
    return ord_span_of("");
}
