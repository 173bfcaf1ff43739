/* Copying constraints into a context: finding what `base` and `is` name, and refusing those that
 * could never be matched to their end. */
#include "registry/definition.h"
#include "support/limits.h"
#include "text/read_term.h"

struct ord_copied {
    ord_resolved resolved;
    const ord_constraint *original;
    const char *owner, *subject; /* Of its first use. */
    size_t size, height;         /* With sharing expanded; 0 while it is being copied. */
    enum { UNSEEN, OPEN, CLOSED } mark;
};

static ord_copied *copied_of(const ord_constraint *c)
{
    return (ord_copied *)c;
}

_Noreturn static void refuse(ord_definer *d, const ord_copied *node, const char *code,
                             const char *wanted, const char *actual, const char *fix)
{
    ord_definer_enter(d, node->owner, node->original);
    ord_refuse(d, code, node->subject, wanted, actual, fix);
}

_Noreturn static void refuse_size(ord_definer *d, const ord_copied *node)
{
    refuse(d, node, ORD_E_LIMIT,
           ord_definer_say(d, "a constraint within the limit of %d levels and %d parts",
                           ORD_MAX_CONSTRAINT_DEPTH, ORD_MAX_CONSTRAINT_SIZE),
           "a larger one", "simplify it");
}

static const char *quote(ord_definer *d, const char *text)
{
    return ord_definer_say(d, "'%s'", ord_excerpt(&d->scratch, ord_span_of(text)));
}

static void resolve_base(ord_definer *d, ord_copied *node)
{
    ord_resolved *r = &node->resolved;
    const char *base = r->constraint.base;
    if (base[0] != '!' && base[0] != '#')
        refuse(d, node, ORD_E_BAD_DEFINITION, "a base that starts with '!' or '#'", quote(d, base),
               "add the sign of a type or of an attribute");
    const ord_dialect_info *dialect = ord_context_dialect(d->context, ord_span_of(base + 1));
    r->builtin_base = ord_builtin_base_named(base);
    r->defined_base = ord_context_term(d->context, base[0] == '!', ord_span_of(base + 1));
    bool may_exist = dialect && dialect->is_partial && strcmp(dialect->def->name, "builtin") != 0 &&
                     strchr(base, '.');
    if (!r->builtin_base && !r->defined_base && !may_exist)
        refuse(d, node, ORD_E_BAD_DEFINITION, "a base that is defined", quote(d, base),
               "correct the name, or load its dialect first");
}

static void check_parameters(ord_definer *d, const ord_copied *node)
{
    const ord_term_info *base = node->resolved.defined_base;
    size_t count = ord_num_constraints(node->original->parameters);
    if (!base)
        refuse(d, node, ORD_E_BAD_DEFINITION, "a base with a definition, as it has parameters",
               node->original->base ? quote(d, node->original->base) : "none",
               "set .base to a type or an attribute of a loaded dialect");
    if (!ord_parameters_fit(base, count))
        refuse(d, node, ORD_E_BAD_DEFINITION,
               ord_definer_say(d, "a constraint for each parameter of '%s'", base->def.name),
               ord_definer_say(d, "%zu for %zu", count, base->num_fields), "add or drop some");
}

static void check_own(ord_definer *d, ord_copied *node)
{
    const ord_constraint *c = node->original;
    if ((c->all_of && !*c->all_of) || (c->any_of && !*c->any_of))
        refuse(d, node, ORD_E_BAD_DEFINITION, "at least one constraint in any_of and in all_of",
               "none", "add one, or leave the list out");
    if (c->variable > ORD_MAX_VARIABLE)
        refuse(d, node, ORD_E_BAD_DEFINITION, "a variable from 1 to 255", "another",
               "change .variable");
    if (c->base)
        resolve_base(d, node);
    if (c->parameters)
        check_parameters(d, node);
}

/* False if a part has no summary. */
static bool put_summaries(ord_buffer *text, const ord_constraint *const *list, const char *joint)
{
    for (size_t i = 0; list[i] && text->count <= ORD_EXCERPT_LENGTH; i++) {
        if (!list[i]->summary)
            return false;
        ord_buffer_format(text, "%s%s", i ? joint : "", list[i]->summary);
    }
    return true;
}

/* NULL if it has a condition that cannot speak for itself. */
static const char *summarise(ord_definer *d, const ord_constraint *c)
{
    ord_buffer text = {.arena = &d->scratch};
    bool can_tell = !c->kinds && !c->inner && !c->test;
    if (c->is || c->base)
        ord_buffer_format(&text, "%s%s", c->is || c->parameters ? "" : "any ",
                          c->is ? c->is : c->base);
    if (!c->is && c->parameters && *c->parameters) {
        ord_buffer_char(&text, '<');
        can_tell &= put_summaries(&text, c->parameters, ", ");
        ord_buffer_char(&text, '>');
    }
    const ord_constraint *const *lists[] = {c->all_of, c->any_of};
    for (size_t i = 0; i < ORD_COUNT(lists); i++)
        if (lists[i]) {
            ord_buffer_put(&text, text.count ? " and " : "");
            can_tell &= put_summaries(&text, lists[i], i ? " or " : " and ");
        }
    return !can_tell    ? NULL
           : text.count ? ord_excerpt(d->arena, ord_buffer_span(&text))
                        : "anything";
}

static ord_truth test_nothing(const ord_term *term, const void *data)
{
    (void)term;
    (void)data;
    return ORD_UNKNOWN;
}

static const ord_constraint *copy(ord_definer *d, const char *subject, const ord_constraint *c,
                                  ord_copied *parent, size_t depth);

static const ord_constraint *const *copy_list(ord_definer *d, const ord_constraint *const *list,
                                              ord_copied *parent, size_t depth)
{
    if (!list)
        return NULL;
    const ord_constraint **copies =
        ORD_NEW(d->arena, const ord_constraint *, ord_num_constraints(list) + 1);
    for (size_t i = 0; list[i]; i++)
        copies[i] = copy(d, parent->subject, list[i], parent, depth);
    return copies;
}

static void fill(ord_definer *d, ord_copied *node, size_t depth)
{
    const ord_constraint *c = node->original;
    ord_constraint *own = &node->resolved.constraint;
    if (depth > ORD_MAX_CONSTRAINT_DEPTH)
        refuse_size(d, node);
    check_own(d, node);
    ord_copied sum = {.subject = node->subject};
    own->inner = copy(d, node->subject, c->inner, &sum, depth + 1);
    own->any_of = copy_list(d, c->any_of, &sum, depth + 1);
    own->all_of = copy_list(d, c->all_of, &sum, depth + 1);
    own->parameters = copy_list(d, c->parameters, &sum, depth + 1);
    node->size = sum.size + 1;
    node->height = sum.height + 1;
    if (node->size > ORD_MAX_CONSTRAINT_SIZE || node->height > ORD_MAX_CONSTRAINT_DEPTH)
        refuse_size(d, node);
    own->summary = c->summary ? c->summary : summarise(d, own);
    if (d->context->shuns_users && d->origin == ORD_FROM_USER && !ord_constraint_has_stock_test(c))
        own->test = test_nothing;
}

/* Adds the copy's measures to those of `parent`. */
static const ord_constraint *copy(ord_definer *d, const char *subject, const ord_constraint *c,
                                  ord_copied *parent, size_t depth)
{
    if (!c)
        return NULL;
    void **slot = ord_map_at(&d->copies, ORD_ADDRESS_KEY(c));
    ord_copied *node = *slot;
    if (!node) {
        *slot = node = ORD_NEW(d->arena, ord_copied, 1);
        *node = (ord_copied){
            .resolved.constraint = *c, .original = c, .owner = d->name, .subject = subject};
        ORD_PUSH(&d->scratch, d->all_copies, node);
        fill(d, node, depth);
    }
    parent->size += node->size;
    parent->height = ORD_MAX(parent->height, node->height);
    return &node->resolved.constraint;
}

const ord_constraint *ord_resolve(ord_definer *d, const char *subject, const ord_constraint *c)
{
    const ord_constraint *own = copy(d, subject, c, &(ord_copied){0}, 0);
    if (own && !own->summary)
        ord_refuse(d, ORD_E_BAD_DEFINITION, subject, "a constraint with a summary", "one without",
                   "set .summary");
    return own;
}

const ord_constraint *const *ord_resolve_list(ord_definer *d, const char *subject,
                                              const ord_constraint *const *list)
{
    if (!list)
        return NULL;
    const ord_constraint **copies =
        ORD_NEW(d->arena, const ord_constraint *, ord_num_constraints(list) + 1);
    for (size_t i = 0; list[i]; i++)
        copies[i] = ord_resolve(d, subject, list[i]);
    return copies;
}

/* A constraint may hold itself, as for nested arrays, only where the term gets smaller. */
static void check_ends(ord_definer *d, ord_copied *node)
{
    const uint64_t own_elements =
        (ORD_KIND(ORD_TYPE_FUNCTION + 1) - 1) | ORD_KIND(ORD_TYPE_DIALECT);
    const ord_constraint *c = &node->resolved.constraint;
    if (node->mark == OPEN)
        refuse(d, node, ORD_E_BAD_DEFINITION, "constraints without a cycle",
               "one that holds itself", "break the cycle");
    if (node->mark == CLOSED)
        return;
    node->mark = OPEN;
    if (c->inner && (!c->kinds || c->kinds & own_elements))
        check_ends(d, copied_of(c->inner));
    for (const ord_constraint *const *part = c->any_of; part && *part; part++)
        check_ends(d, copied_of(*part));
    for (const ord_constraint *const *part = c->all_of; part && *part; part++)
        check_ends(d, copied_of(*part));
    node->mark = CLOSED;
}

static void read_exact(ord_definer *d, ord_copied *node)
{
    const char *fault = NULL, *text = node->original->is;
    const ord_term *term = ord_term_read(&d->loading->terms, text, &d->scratch, &fault);
    if (!term)
        refuse(d, node, ORD_E_BAD_DEFINITION, "a type or an attribute",
               ord_definer_say(d, "%s (%s)", quote(d, text), fault), "correct it");
    node->resolved.is = term;
}

void ord_finish_constraints(ord_definer *d)
{
    for (size_t i = 0; i < d->all_copies.count; i++)
        check_ends(d, d->all_copies.items[i]);
    /* Reading a defined type matches its parameters, against terms that the first round reads. */
    for (int round = 0; round < 2; round++)
        for (size_t i = 0; i < d->all_copies.count; i++)
            if (d->all_copies.items[i]->original->is)
                read_exact(d, d->all_copies.items[i]);
}
