/* Working out the facts that claims rest on. */
#include "core/mutation.h"
#include "spec/spec.h"

bool ord_is_spec_source(const ord_op_info *info)
{
    return info && info->origin == ORD_FROM_STOCK &&
           ord_text_starts(info->def->name, ORD_SPEC ".") && !ord_info_trait(info, "parent");
}

bool ord_rules_are_known(const ord_op_info *info)
{
    /* What stands in an op's regions, or around a terminator, the keeping edits take as free. */
    if (ord_is_imported(info))
        return info->flags & ORD_HAS_KNOWN_RULES && !(info->flags & ORD_IS_TERMINATOR) &&
               !info->by_kind[ORD_FIELD_REGION].fields.count && !ord_info_trait(info, "parent");
    if (!info || info->origin != ORD_FROM_USER)
        return info && (info->origin == ORD_FROM_CORE || ord_is_spec_source(info));
    const ord_trait *const *traits = info->def->traits;
    return info->checks.count == 1 && !info->effects.get_effects &&
           (!traits || !traits[0] || (traits[0] == &ord_trait_no_properties && !traits[1]));
}

/* Marks, by block id, what can be reached from the region's entry. */
static void flood(ord_arena *scratch, const ord_region *region, const ord_block *avoided,
                  bool takes_failures, bool *reached)
{
    ORD_VEC(const ord_block *) work = {0};
    for (const ord_block *block = region->first; block;
         block = work.count ? work.items[--work.count] : NULL) {
        if (block == avoided || reached[block->id])
            continue;
        reached[block->id] = true;
        const ord_op *last = block->last;
        for (size_t i = 0; last && i < last->num_successors; i++)
            if (takes_failures || i + 1 < last->num_successors || !ord_is_check(last))
                ORD_PUSH(scratch, work, last->successors[i]);
    }
}

const bool *ord_blocks_reached(ord_arena *scratch, const ord_region *region,
                               const ord_block *avoided)
{
    bool *reached = ORD_NEW(scratch, bool, region->module->num_blocks);
    flood(scratch, region, avoided, true, reached);
    return reached;
}

typedef struct surveyor {
    ord_mutation *m;
    bool *reached, *is_specialised; /* By block id. */
    bool *is_open;                  /* By region id. */
    ord_map symbols;
} surveyor;

static void **symbol_in(surveyor *s, const ord_op *scope, const ord_term *name)
{
    const uint32_t key[] = {scope->id, name->id};
    return ord_map_at(&s->symbols, (ord_span){(const char *)key, sizeof key});
}

static void enter_op(surveyor *s, ord_op *op)
{
    ord_mutation *m = s->m;
    ord_op *parent = ord_op_owner(op);
    ord_op_facts *facts = ord_facts(m, op);
    ORD_PUSH(m->e.scratch, m->ops, op);
    *facts = (ord_op_facts){
        .is_live = true, .is_all_known = ord_rules_are_known(op->info), .is_under_known = true};
    m->has_foreign_rules |= op->info && op->info->origin != ORD_FROM_CORE;
    if (!parent)
        return;
    const ord_op_facts *outer = ord_facts(m, parent);
    facts->table = ord_op_flagged(parent, ORD_IS_SYMBOL_TABLE) ? parent : outer->table;
    facts->isolated = ord_op_flagged(parent, ORD_IS_ISOLATED) ? parent : outer->isolated;
    facts->is_live = outer->is_live && s->reached[op->block->id];
    facts->is_specialised = s->is_specialised[op->block->id];
    /* A rule on what an op may hold can reach to any depth, and is known only of its own ops. */
    bool is_deep_in_restricted = ord_op_owner(parent) && !ord_allows_neighbours(parent);
    facts->is_under_known =
        outer->is_under_known && ord_rules_are_known(parent->info) && !is_deep_in_restricted;
    /* Unreachable code may use a value from anywhere, and then no edit has a certain effect. */
    for (size_t i = 0; i < op->num_operands; i++)
        m->is_valid &= s->is_open[ord_value_block(op->operands[i])->region->id];
    const ord_term *name = ord_op_peek_attr(op, "sym_name");
    if (name)
        *symbol_in(s, parent, name) = op;
}

static ord_op *resolve(surveyor *s, const ord_op *user, const ord_term *name)
{
    const ord_op *table = ord_facts(s->m, user)->table;
    /* An op with no definition that holds the name may be the table. */
    for (const ord_op *scope = ord_op_owner(user); scope != table; scope = ord_op_owner(scope))
        if (!scope->info && *symbol_in(s, scope, name))
            return NULL;
    return *symbol_in(s, table, name);
}

static void add_references(surveyor *s, const ord_op *user, const ord_symbol_use *use)
{
    ord_op_facts *facts = ord_facts(s->m, user);
    const ord_term *attr = ord_op_peek_attr(user, use->attribute);
    if (!facts->table || !attr)
        return;
    ord_terms refs = attr->kind == ORD_ATTR_ARRAY ? ord_term_items(attr) : (ord_terms){&attr, 1};
    for (size_t i = 0; i < refs.count; i++) {
        if (refs.items[i]->kind != ORD_ATTR_SYMBOL_REF || refs.items[i]->num_children != 1)
            continue;
        ord_op *target = resolve(s, user, refs.items[i]->children[0]);
        ORD_PUSH(s->m->e.scratch, facts->references, (ord_reference){use, i, target});
        if (target)
            ord_facts(s->m, target)->is_named_by_use = true;
    }
}

void ord_redirect(ord_op *user, ord_reference reference, const ord_term *name)
{
    ord_module *module = user->module;
    const ord_term *attr = ord_op_peek_attr(user, reference.use->attribute);
    const ord_term *ref = ord_make_symbol_ref(module, name);
    if (attr->kind == ORD_ATTR_ARRAY) {
        const ord_term **items =
            ord_arena_copy(&module->arena, attr->children, attr->num_children, sizeof(ord_term *));
        items[reference.index] = ref;
        ref = ORD_TERM(module, .kind = ORD_ATTR_ARRAY, .children = {items, attr->num_children});
    }
    ord_op_set_attr(user, reference.use->attribute, ref);
}

void ord_survey(ord_mutation *m)
{
    ord_arena *scratch = m->e.scratch;
    const ord_module *module = m->e.module;
    m->facts = ORD_NEW(scratch, ord_op_facts, module->num_ops);
    surveyor s = {m, ORD_NEW(scratch, bool, module->num_blocks),
                  ORD_NEW(scratch, bool, module->num_blocks),
                  ORD_NEW(scratch, bool, module->num_regions),
                  .symbols = {.arena = scratch, .copy_keys = true}};
    ORD_WALK (walk, module->root) {
        if (walk.event == ORD_ENTER_OP) {
            enter_op(&s, walk.op);
        } else if (walk.event == ORD_ENTER_REGION) {
            s.is_open[walk.region->id] = true;
            flood(scratch, walk.region, NULL, true, s.reached);
            if (ord_op_is(walk.op, ORD_SPEC_BODY))
                flood(scratch, walk.region, NULL, false, s.is_specialised);
        } else if (walk.event == ORD_LEAVE_REGION) {
            s.is_open[walk.region->id] = false;
        } else if (walk.event == ORD_LEAVE_OP && walk.op != module->root) {
            ord_facts(m, ord_op_owner(walk.op))->is_all_known &=
                ord_facts(m, walk.op)->is_all_known;
        }
    }
    for (size_t i = 0; i < m->ops.count; i++) {
        ord_op *op = m->ops.items[i];
        for (size_t k = 0; op->info && k < op->info->symbol_uses.count; k++)
            add_references(&s, op, op->info->symbol_uses.items[k]);
        if (op->num_regions)
            ord_survey_graph(m, op);
    }
}
