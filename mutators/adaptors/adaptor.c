/* A mutator's state behind a handle. */
#include "adaptors/adaptor.h"
#include "core/extra_dialects.h"
#include "report/report.h"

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

ord_adaptor *ord_adaptor_create(void)
{
    ord_adaptor *adaptor = calloc(1, sizeof *adaptor);
    if (!adaptor)
        return NULL;
    ord_report report = {0};
    adaptor->context = ord_context_create_with(ord_extra_dialects(), false, &report);
    adaptor->out.arena = &adaptor->arena;
    ord_arena_release(&report.arena);
    if (adaptor->context &&
        ord_try((ord_arena *[]){&adaptor->arena, NULL, NULL}, read_subject, adaptor) == ORD_OK)
        return adaptor;
    ord_adaptor_destroy(adaptor);
    return NULL;
}

void ord_adaptor_destroy(ord_adaptor *adaptor)
{
    ord_context_destroy(adaptor->context);
    ord_arena_release(&adaptor->arena);
    free(adaptor);
}

ord_span ord_adaptor_mutate(ord_adaptor *adaptor, ord_request request, size_t most_bytes)
{
    enum { MUTATIONS_TRIED = 3, TRIES = 8, GENERATE_ONE_IN = 64 };
    request.context = adaptor->context;
    request.subject = adaptor->subject;
    ord_random random = request.random;
    for (int i = ord_one_in(&random, GENERATE_ONE_IN) ? MUTATIONS_TRIED : 0; i < TRIES; i++) {
        request.random.state = ord_random_next(&random);
        ord_mutant_status status =
            (i < MUTATIONS_TRIED ? ord_mutate : ord_generate)(&request, &adaptor->out);
        /* A mutant that was cut short would no longer be what it claims. */
        if (status == ORD_MUTANT_MADE && adaptor->out.count <= most_bytes)
            return (ord_span){adaptor->out.items, adaptor->out.count};
    }
    return ord_span_of("");
}
