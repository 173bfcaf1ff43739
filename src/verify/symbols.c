/* Symbols, and the tables that resolve their uses. */
#include "verify/verifier.h"

static void verify_symbol(ord_check *check, const ord_op *op)
{
    /* Where the name is optional, an op without one is no symbol. */
    if (!ord_op_find_attr(op, "sym_name"))
        return;
    const ord_term *visibility = ord_op_find_attr(op, "sym_visibility");
    ord_span word = visibility ? ord_term_span(visibility) : ord_span_of("public");
    if (!ord_span_is(word, "public") && !ord_span_is(word, "private") &&
        !ord_span_is(word, "nested"))
        ord_check_fail(check, op, ORD_E_SYMBOL_VISIBILITY, "attribute 'sym_visibility'",
                       "\"public\", \"private\" or \"nested\"", ord_check_show(check, visibility));
    const ord_op *parent = ord_op_parent(op);
    if (parent && ord_op_has_trait(parent, &ord_trait_symbol_table) == ORD_NO)
        ord_check_fail(check, op, ORD_E_WRONG_PARENT, "parent", "a symbol table",
                       ord_check_quote(check, parent));
}

const ord_trait ord_trait_symbol = {.name = "symbol",
                                    .checks = {{ORD_BEFORE_NESTED, verify_symbol}},
                                    .dependent_traits = ORD_NO_TRAITS};

/* What a name meant before the walk entered the op that defines it. */
typedef struct shadow {
    const ord_op *scope, *meant;
    uint32_t name;
} shadow;

/* A name that stands for the table itself is one whose meaning is unknown. */
typedef struct table {
    ord_check *check;
    const ord_op *op;
    const ord_op **symbols;
    ORD_VEC(shadow) shadows;
} table;

typedef struct resolved_use {
    const ord_symbol_use *use;
    const ord_term *ref;
    const ord_op *target;
} resolved_use;

static void define(table *t, const ord_op *scope, const ord_op *op)
{
    const ord_term *name = ord_op_peek_attr(op, "sym_name");
    if (!name || name->kind != ORD_ATTR_STRING)
        return;
    const ord_op *earlier = t->symbols[name->id];
    if (scope == t->op && earlier) {
        ord_check_fail(t->check, op, ORD_E_DUPLICATE_SYMBOL,
                       ord_check_say(t->check, "name %s", ord_check_show(t->check, name)),
                       "one definition in its table", "a second");
        if (earlier != t->op)
            ord_check_note(t->check, earlier, "the first");
    }
    ORD_PUSH(&t->check->verifier->scratch, t->shadows, (shadow){scope, earlier, name->id});
    /* An op with no definition may be a table or not, and of two namesakes either may be meant. */
    t->symbols[name->id] = scope == t->op && !earlier ? op : t->op;
}

static void open_scope(table *t, const ord_op *scope)
{
    for (size_t i = 0; i < scope->num_regions; i++)
        ORD_EACH_BLOCK (block, scope->regions[i])
            ORD_EACH_OP (op, block)
                define(t, scope, op);
}

static void close_scope(table *t, const ord_op *scope)
{
    while (t->shadows.count && t->shadows.items[t->shadows.count - 1].scope == scope) {
        shadow undone = t->shadows.items[--t->shadows.count];
        t->symbols[undone.name] = undone.meant;
    }
}

static void run_own_verifier(ord_check *check, const ord_symbol_use *use, const ord_op *user,
                             const ord_op *target)
{
    if (user->module->context->shuns_users && user->info->origin == ORD_FROM_USER)
        return;
    ord_trace_tell(check->verifier,
                   (ord_event){ORD_EVENT_BEGIN, .op = user, .name = ORD_SYMBOL_USE});
    use->verify(check, user, target);
    ord_trace_tell(check->verifier, (ord_event){ORD_EVENT_END, .op = user, .name = ORD_SYMBOL_USE});
}

static void verify_use(ord_check *check, const ord_op *table_op, const ord_op *user,
                       const void *data)
{
    const resolved_use *resolved = data;
    const ord_symbol_use *use = resolved->use;
    const ord_op *target = resolved->target;
    if (target == table_op)
        return;
    if (target && ord_op_is(target, use->target)) {
        if (use->verify && ord_check_structure_of(check, target))
            run_own_verifier(check, use, user, target);
        return;
    }
    ord_check_fail(check, user, target ? ORD_E_SYMBOL_KIND : ORD_E_UNDEFINED_SYMBOL,
                   ord_check_say(check, "symbol %s", ord_check_show(check, resolved->ref)),
                   ord_check_say(check, "a '%s' in the nearest symbol table", use->target),
                   ord_check_quote(check, target));
    if (target)
        ord_check_note(check, target, "defined here");
}

static void resolve_ref(table *t, const ord_op *user, const ord_symbol_use *declared,
                        const ord_term *ref)
{
    resolved_use *use = ORD_NEW(&t->check->verifier->scratch, resolved_use, 1);
    use->use = declared;
    use->ref = ref;
    bool is_flat = use->ref && ord_constraint_test(&ord_is_flat_symbol, use->ref) == ORD_YES;
    use->target = is_flat ? t->symbols[use->ref->children[0]->id] : t->op;
    ord_check_once_verified(t->check, user, verify_use, use);
}

/* The user may be broken, so its references are looked for and not assumed. */
static void resolve_use(table *t, const ord_op *user, const ord_symbol_use *declared)
{
    const ord_term *attr = ord_op_peek_attr(user, declared->attribute);
    if (!attr || attr->kind != ORD_ATTR_ARRAY) {
        resolve_ref(t, user, declared, attr);
        return;
    }
    for (size_t i = 0; i < attr->num_children; i++)
        resolve_ref(t, user, declared, attr->children[i]);
}

static void verify_table(ord_check *check, const ord_op *op)
{
    ord_verifier *v = check->verifier;
    if (!v->symbols)
        v->symbols = ORD_NEW(&v->scratch, const ord_op *, v->module->num_terms);
    table t = {.check = check, .op = op, .symbols = v->symbols};
    if (v->num_symbol_users == ord_state_of(v, op)->symbol_users_before) {
        open_scope(&t, op);
        close_scope(&t, op);
        return;
    }
    ORD_WALK (walk, op) {
        if (walk.event == ORD_LEAVE_OP)
            close_scope(&t, walk.op);
        if (walk.event != ORD_ENTER_OP)
            continue;
        if (walk.op == op || !walk.op->info) {
            open_scope(&t, walk.op);
            continue;
        }
        for (size_t i = 0; i < walk.op->info->symbol_uses.count; i++)
            resolve_use(&t, walk.op, walk.op->info->symbol_uses.items[i]);
        walk.skip = ord_op_flagged(walk.op, ORD_IS_SYMBOL_TABLE);
    }
}

const ord_trait ord_trait_symbol_table = {.name = "symbol-table",
                                          .checks = {{ORD_AFTER_NESTED, verify_table}},
                                          .dependent_traits = ORD_NO_TRAITS};
