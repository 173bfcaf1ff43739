/* Which of a real verifier's ops are this shard's. No shard hears of another, so each must come to
 * the same answer from the definitions and the names alone. */
#include "campaign/campaign.h"
#include "input/op_names.h"
#include "registry/registry.h"

static char own, foreign;

bool ord_is_own_op(const ord_campaign *c, const char *name)
{
    if (!c->owners.arena)
        return true;
    const char *owner = ord_map_get(&c->owners, ord_span_of(name));
    return owner ? owner == &own : ord_shard_has(c->plan.shard, ord_hash(name, strlen(name), 0));
}

static void deal(ord_campaign *c, const char *name)
{
    size_t turn = c->owners.count;
    void **owner = ord_map_at(&c->owners, ord_span_of(name));
    if (!*owner)
        *owner = ord_shard_has(c->plan.shard, turn) ? &own : &foreign;
}

static bool has_own_op(const ord_campaign *c, ord_span seed)
{
    ord_arena arena = ord_fatal_arena();
    bool has = false;
    while (seed.length && !has) {
        const char *name = ord_span_copy(&arena, ord_op_of_line(ord_span_line(&seed))).text;
        has = *name && strcmp(name, "builtin.module") != 0 &&
              ord_subject_has(c->plan.subject, name) && ord_is_own_op(c, name);
    }
    ord_arena_release(&arena);
    return has;
}

static bool has_work(const ord_campaign *c)
{
    for (size_t i = 0; i < c->defined.count; i++)
        if (ord_is_own_op(c, c->defined.items[i]->name))
            return true;
    for (size_t i = 0; i < c->seeds.count; i++)
        if (!c->seeds.items[i].is_saved && has_own_op(c, c->seeds.items[i].text))
            return true;
    return false;
}

void ord_share_out_ops(ord_campaign *c)
{
    if (c->plan.shard.count < 2)
        return;
    c->owners.arena = c->arena;
    for (size_t i = 0; c->schema && i < c->schema->ops.count; i++)
        deal(c, c->schema->ops.items[i]->name);
    for (size_t i = 0; i < c->context->ops.count; i++)
        if (c->context->ops.items[i]->origin == ORD_FROM_USER)
            deal(c, c->context->ops.items[i]->def->name);
    if (has_work(c))
        return;
    c->owners = (ord_map){0};
    ord_clear_progress();
    ord_complain(
        "fuzz: no op falls to this shard, so it takes them all, with its own random choices");
}
