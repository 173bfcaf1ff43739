/* Giving every module of a universe to the verifier and to the reference. */
#include "proof/universes.h"

#include <stdio.h>

static uint64_t hash_of(const char *text)
{
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * UINT64_C(0x100000001B3);
    return hash | 1;
}

/* With the right count, no repeat means that no module is missing. */
static bool is_new(uint64_t *seen, uint64_t room, const char *text)
{
    uint64_t hash = hash_of(text), at = hash % room;
    while (seen[at] && seen[at] != hash)
        at = (at + 1) % room;
    bool is_free = !seen[at];
    seen[at] = hash;
    return is_free;
}

static bool prove_module(const ord_context *context, const sketch *s, ord_source source,
                         ord_report *report, tally *t)
{
    outcome wanted, actual;
    ord_module *module;
    ord_report_clear(report);
    ord_status status = ord_module_parse(context, source, report, &module);
    ++*(module ? &t->verified : &t->refused);
    if (module)
        status = ord_module_verify(module, 0, report);
    ord_module_destroy(module);
    outcome_clear(&actual);
    outcome_read(&actual, status, report);
    reference_check(s, &wanted);
    return outcomes_agree(t, &wanted, &actual);
}

bool prove_modules(const universe *u, bound most, const ord_op_def ops[MODULE], tally *t)
{
    uint64_t count = u->count(u, most), room = 2 * count + 1, *seen = calloc(room, sizeof *seen);
    ord_context *context = ord_context_create();
    ord_report *report = ord_report_create();
    require(seen && context && report, "memory");
    for (int i = 0; i < MODULE; i++)
        require(ord_context_register(context, &ops[i], report) == ORD_OK, "the dialect to load");
    choices c = {0};
    sketch s;
    char text[MOST_TEXT];
    bool agrees;
    do {
        u->draw(u, most, &c, &s);
        size_t length = sketch_print(&s, text);
        require(++t->inputs <= count, "no more modules than the formula gives");
        require(is_new(seen, room, text), "each module to come once");
        agrees = prove_module(context, &s, (ord_source){text, length, 1}, report, t);
    } while (agrees && choose_again(&c));
    if (!agrees && !t->is_quiet)
        printf("The verifier and the reference disagree on:\n%s\n", text);
    ord_report_destroy(report);
    ord_context_destroy(context);
    free(seen);
    return agrees;
}
