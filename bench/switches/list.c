/* Listing the switches, from the plans of a context and the sites that were linked. */
#include "switches/switches.h"

#include <ordeal/pattern.h>

extern ord_site first_site[] __asm__("__start_ord_sites"), end_of_sites[] __asm__(
                                                               "__stop_ord_sites");

typedef struct lister {
    ord_arena *arena;
    ord_switches all;
} lister;

static void add(lister *l, ord_switch s, ord_switch_kind kind, const char *owner)
{
    static const char *const kinds[] = {"check", "use",  "site", "row",
                                        "edge",  "edge", "ask",  "group"};
    s.kind = kind;
    s.name = ord_format(l->arena, "%s:%s%s%s", kinds[kind], owner, s.cause ? ":" : "",
                        s.cause ? s.cause : "");
    ORD_PUSH(l->arena, l->all, s);
}

static void add_rows(lister *l, ord_switch s, const ord_invariant_table *table)
{
    for (size_t number = 0; s.row < table->count; s.row++) {
        const ord_invariant *row = &table->rows[s.row];
        number = strcmp(row->name, s.check) == 0 ? number + 1 : 1;
        s.check = row->name;
        s.cause = NULL;
        const char *owner = ord_format(l->arena, "%s:%s.%zu", s.op, row->name, number);
        add(l, s, ORD_SWITCH_ROW, owner);
        for (size_t i = 0; row->depends_on && (s.cause = row->depends_on[i]); i++)
            add(l, s, ORD_SWITCH_ROW_EDGE, owner);
    }
}

static void add_check(lister *l, const ord_op_info *info, size_t place)
{
    const ord_planned_check *check = &info->checks.items[place];
    ord_switch s = {.op = info->def->name, .place = place, .check = check->name};
    const char *owner = ord_format(l->arena, "%s:%s", s.op, s.check);
    add(l, s, ORD_SWITCH_CHECK, owner);
    if (place && check->step != ORD_STEP_WHOLE_GRAPH)
        add(l, s, ORD_SWITCH_GROUP, owner);
    if (check->run == ord_verify_invariants)
        add_rows(l, s, check->trait->data);
    for (size_t i = 0; i < place; i++) {
        s.cause = info->checks.items[i].name;
        if (check->depends_on >> i & 1)
            add(l, s, ORD_SWITCH_EDGE, owner);
    }
}

ord_switches ord_list_switches(ord_arena *arena, const ord_context *context)
{
    lister l = {.arena = arena};
    for (size_t i = 0; i < context->ops.count; i++) {
        const ord_op_info *info = context->ops.items[i];
        const char *op = info->def->name;
        for (size_t k = 0; k < info->checks.count; k++)
            add_check(&l, info, k);
        for (size_t k = 0; k < info->symbol_uses.count; k++)
            add(&l, (ord_switch){.op = op, .place = k}, ORD_SWITCH_USE,
                ord_format(arena, "%s:%s", op, info->symbol_uses.items[k]->attribute));
    }
    for (ord_site *site = first_site; site != end_of_sites; site++)
        add(&l, (ord_switch){.site = site}, site->asks ? ORD_SWITCH_ASK : ORD_SWITCH_SITE,
            site->name);
    return l.all;
}
