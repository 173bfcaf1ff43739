/* Keeping slices of each kind of op, and taking turns among them. */
#include "explore/drill.h"
#include "buf/buf.h"
#include "core/mutation.h"
#include "report/report.h"
#include "spec/spec.h"

#include <stdlib.h>

enum { KEPT_SLICES = 2, MOST_SLICES = 12, LARGEST_SLICE = 2048 };
enum { BYTES_A_RUN = 256, SEEN_BITS = 1 << 22 };

/* An op in a new form, in a module that was offered. */
typedef struct lead {
    ord_buffer module; /* Empty if there is none. */
    ord_slicing slicing;
    const char *name;
} lead;

/* The ops of one definition, or of several that differ only in name. */
typedef struct quarry {
    const ord_op_info *info;
    size_t weight, bytes_spent;
    lead lead;
    struct {
        ord_buffer text;
        const char *name;
    } slices[MOST_SLICES];
    size_t num_slices;
} quarry;

/* A fault that has yet to be made at that kind of op. */
typedef struct chore {
    quarry *quarry;
    size_t slice, variant;
    const ord_mutator *mutator;
} chore;

struct ord_drill {
    ord_arena arena;
    const ord_context *context;
    ord_subject subject;
    ord_guard *guard;
    ORD_VEC(quarry *) quarries;
    ORD_VEC(chore) chores;
    uint8_t seen[SEEN_BITS / 8]; /* Forms and chores, by their hashes. */
    uint32_t recent[1 << 16];    /* The hashes of mutants. */
    uint32_t times_made[1024];   /* Chores, by the hash of the mutator. */
    int64_t credit;
    size_t num_generated;
    quarry *on_trial; /* Its lead gave `trial`, which was the last input. */
    ord_buffer trial;
    struct {
        quarry *quarry;
        size_t slice, left;
        ord_kept_parent *parent;
    } row; /* Several mutants of one slice, which is parsed once. */

    /* Of the call that is under way. */
    ord_module *offered;
    ord_span text;
    ord_random random;
    ord_buffer *out;
    bool has_made;
    chore listed;
};

static bool is_seen(const ord_drill *d, uint64_t hash)
{
    return d->seen[hash % SEEN_BITS / 8] >> hash % 8 & 1;
}

static void flip(ord_drill *d, uint64_t hash)
{
    d->seen[hash % SEEN_BITS / 8] ^= (uint8_t)(1 << hash % 8);
}

static bool see_first(ord_drill *d, uint64_t hash)
{
    if (is_seen(d, hash))
        return false;
    flip(d, hash);
    return true;
}

static uint64_t hash_name(const char *name, uint64_t seed)
{
    return ord_hash(name, strlen(name), seed);
}

static void set_text(ord_drill *d, ord_buffer *buffer, ord_span text)
{
    buffer->arena = &d->arena;
    buffer->count = 0;
    ord_buffer_add(buffer, text.text, text.length);
}

static bool guarded(ord_drill *d, void (*body)(void *), ord_arena *other)
{
    return ord_try((ord_arena *[]){&d->arena, other, NULL}, body, d) == ORD_OK;
}

/* ---- Leads ---- */

/* What checks branch on: kinds, low ranks and layouts, but not sizes or widths. */
static uint64_t form_of_type(const ord_term *type)
{
    ord_ints shape = ord_type_shape(type);
    const ord_term *layout = ord_type_layout(type);
    if (!ord_type_is_shaped(type))
        return 0;
    return ord_hash_join(ord_hash_join(type->kind, ORD_MIN(shape.count, 2)),
                         2U * (layout ? layout->kind : 0) + !ord_ints_num_dynamic(shape));
}

static uint64_t form_of(const quarry *q, const ord_op *op)
{
    enum { MANY = 3 };
    uint64_t form = hash_name(q->info->def->name, ORD_MIN(op->num_successors, MANY));
    form = ord_hash_join(form, ORD_MIN(op->num_regions, MANY));
    for (size_t i = 0; i < ORD_MIN(op->num_operands, MANY); i++)
        form = ord_hash_join(form, form_of_type(op->operands[i]->type));
    for (size_t i = 0; i < ORD_MIN(op->num_results, MANY); i++)
        form = ord_hash_join(form, ~form_of_type(op->results[i]->type));
    const ord_field_list *attributes = &op->info->by_kind[ORD_FIELD_ATTRIBUTE];
    for (size_t i = 0; i < attributes->fields.count; i++)
        form = ord_hash_join(form, !ord_op_field_attr(op, attributes->fields.items[i]));
    return form;
}

static bool are_alike(const ord_op_info *a, const ord_op_info *b)
{
    if (a == b)
        return true;
    bool same = a->origin == ORD_FROM_CORE && b->origin == ORD_FROM_CORE &&
                a->checks.count == b->checks.count && a->flags == b->flags &&
                a->def->checks[0].run == b->def->checks[0].run;
    const ord_field *x = a->def->fields, *y = b->def->fields;
    for (; same && x->name && y->name; x++, y++)
        same = x->kind == y->kind && x->arity == y->arity && strcmp(x->name, y->name) == 0;
    return same && !x->name && !y->name && !a->symbol_uses.count && !ord_info_trait(a, "parent");
}

/* An op has more ways to go wrong with each field, and most with a verifier of its own. */
static quarry *quarry_of(ord_drill *d, const ord_op_info *info)
{
    for (size_t i = 0; i < d->quarries.count; i++)
        if (are_alike(d->quarries.items[i]->info, info))
            return d->quarries.items[i];
    quarry *q = ORD_NEW(&d->arena, quarry, 1);
    *q = (quarry){info, .weight = 2};
    for (const ord_field *field = info->def->fields; field->name; field++)
        q->weight += q->weight < 8;
    q->weight *= info->def->checks[0].run ? 4 : 1;
    ORD_PUSH(&d->arena, d->quarries, q);
    return q;
}

/* The steps back through first operands to an op of its own kind, as from a view of a view; or 0.
 * The checks of such an op may rest on what they found at the other. */
static size_t steps_to_own_kind(const ord_op *op)
{
    enum { MOST_STEPS = 2 };
    const ord_op *at = op;
    for (size_t steps = 1; at && at->num_operands && steps <= MOST_STEPS; steps++)
        if ((at = ord_value_definer(at->operands[0])) && at->info == op->info)
            return steps;
    return 0;
}

static bool is_lead(ord_drill *d, const quarry *q, const ord_op *op, ord_slicing *slicing)
{
    if (see_first(d, form_of(q, op)))
        return true;
    slicing->breadth = ORD_OP_IN_PLACE;
    slicing->chain = q->num_slices < KEPT_SLICES ? 0 : steps_to_own_kind(op);
    return slicing->chain && see_first(d, hash_name(q->info->def->name, UINT64_MAX));
}

static void take_leads(void *data)
{
    ord_drill *d = data;
    size_t place = 0;
    ORD_EACH_NESTED (op, d->offered->root) {
        if (!place++ || !op->info || !ord_subject_has(d->subject, op->name->text))
            continue;
        quarry *q = quarry_of(d, op->info);
        ord_slicing slicing = {place - 1, .breadth = ORD_OP_ALONE};
        if (q->lead.module.count || !is_lead(d, q, op, &slicing))
            continue;
        set_text(d, &q->lead.module, d->text);
        q->lead.slicing = slicing;
        q->lead.name = op->info->def->name;
    }
}

void ord_drill_offer(ord_drill *d, ord_span text)
{
    ord_report report = {0};
    ord_module_parse(d->context, (ord_source){text.text, text.length, 1}, &report, &d->offered);
    d->text = text;
    if (d->offered)
        guarded(d, take_leads, NULL);
    ord_module_destroy(d->offered);
    ord_arena_release(&report.arena);
}

/* ---- Slices ---- */

static ord_request request_for(ord_drill *d, ord_buffer *parent, const char *op_name)
{
    return (ord_request){d->context, ord_buffer_span(parent),
                         .random = {ord_random_next(&d->random)}, .subject = d->subject,
                         .op_name = op_name};
}

static uint64_t hash_chore(chore c)
{
    return hash_name(c.mutator->name, hash_name(c.quarry->info->def->name, c.variant));
}

static void note_chore(void *user, const ord_op *op, const ord_mutator *mutator)
{
    ord_drill *d = user;
    chore c = d->listed;
    c.mutator = mutator;
    for (c.variant = mutator->variants ? mutator->variants(op) : 1; c.variant; c.variant--)
        if (see_first(d, mutator->is_rare ? hash_name(mutator->name, 0) : hash_chore(c)))
            ORD_PUSH(&d->arena, d->chores, c);
}

/* The first two are of one op, alone and in its place, and are never replaced. */
static void judge_trial(ord_drill *d, quarry *q)
{
    size_t at = q->num_slices < MOST_SLICES
                    ? q->num_slices
                    : KEPT_SLICES + ord_random_below(&d->random, MOST_SLICES - KEPT_SLICES);
    bool is_valid = false;
    ord_request request = request_for(d, &d->trial, q->lead.name);
    request.is_parent_valid = &is_valid;
    d->listed = (chore){q, .slice = at};
    if (!d->guard || d->guard(d->context, request.parent))
        ord_each_site(&request, note_chore, d);
    if (is_valid) {
        set_text(d, &q->slices[at].text, request.parent);
        q->slices[at].name = q->lead.name;
        q->num_slices += at == q->num_slices;
    }
    bool wants_place = q->num_slices < KEPT_SLICES && q->lead.slicing.breadth == ORD_OP_ALONE;
    if ((is_valid && !wants_place) || q->lead.slicing.breadth++ == ORD_WHOLE_UNIT)
        q->lead.module.count = 0;
}

static bool follow_lead(ord_drill *d, quarry *q)
{
    ord_request request = request_for(d, &q->lead.module, NULL);
    for (ord_slicing *s = &q->lead.slicing; s->breadth <= ORD_WHOLE_UNIT; s->breadth++) {
        if (ord_slice_module(&request, *s, &d->trial) != ORD_MUTANT_MADE)
            continue;
        if (d->trial.count > LARGEST_SLICE)
            break;
        d->on_trial = q;
        d->out->count = 0;
        ord_buffer_put(d->out, ORD_CLAIM_HEADER "slice claim: unknown\n");
        ord_buffer_add(d->out, d->trial.items, d->trial.count);
        return true;
    }
    q->lead.module.count = 0;
    q->bytes_spent += request.parent.length;
    return false;
}

/* ---- Turns ---- */

static uint32_t *times_made(ord_drill *d, const ord_mutator *mutator)
{
    return &d->times_made[hash_name(mutator->name, 0) % ORD_COUNT(d->times_made)];
}

/* A fault that few ops can have goes before one that all can, and is made several times, as it
 * draws how. */
static bool do_chore(ord_drill *d)
{
    enum { RIVALS = 8, FEW_TIMES = 8 };
    chore *best = NULL;
    for (int i = 0; i < RIVALS; i++) {
        chore *rival = &d->chores.items[ord_random_below(&d->random, d->chores.count)];
        if (!best || *times_made(d, rival->mutator) < *times_made(d, best->mutator))
            best = rival;
    }
    chore c = *best;
    *best = d->chores.items[--d->chores.count];
    ord_request request =
        request_for(d, &c.quarry->slices[c.slice].text, c.quarry->slices[c.slice].name);
    request.mutator = c.mutator;
    request.variant = c.variant;
    *times_made(d, c.mutator) += !c.mutator->variants;
    if (ord_mutate(&request, d->out) == ORD_MUTANT_MADE) {
        if (!c.mutator->variants && !c.mutator->is_rare && *times_made(d, c.mutator) < FEW_TIMES)
            ORD_PUSH(&d->arena, d->chores, c);
        return true;
    }
    /* The next slice may allow it. */
    if (!c.mutator->is_rare)
        flip(d, hash_chore(c));
    return false;
}

static bool explore(ord_drill *d)
{
    quarry *q = d->row.quarry;
    ord_request request =
        request_for(d, &q->slices[d->row.slice].text, q->slices[d->row.slice].name);
    request.kept = d->row.parent;
    d->row.left--;
    /* NULL is for any mutator. */
    static const char *const others[] = {NULL, NULL, "echo-fault", "repeated-fault", "twin-uses"};
    const char *name = ord_one_in(&d->random, 4) ? ORD_PICK(&d->random, others) : "stack-edits";
    request.mutator = name ? ord_mutator_named(name) : NULL;
    q->bytes_spent += request.parent.length + BYTES_A_RUN;
    if (ord_mutate(&request, d->out) != ORD_MUTANT_MADE)
        return false;
    uint64_t hash = ord_hash(d->out->items, d->out->count, 0);
    uint32_t *last = &d->recent[hash % ORD_COUNT(d->recent)], before = *last;
    *last = (uint32_t)(hash >> 32);
    return *last != before;
}

/* Of a few, the one that is furthest behind its share. */
static quarry *draw_quarry(ord_drill *d)
{
    enum { RIVALS = 6 };
    quarry *best = NULL;
    for (int i = 0; i < RIVALS; i++) {
        quarry *q = d->quarries.items[ord_random_below(&d->random, d->quarries.count)];
        if ((q->num_slices || q->lead.module.count) &&
            (!best || q->bytes_spent * best->weight < best->bytes_spent * q->weight))
            best = q;
    }
    return best;
}

static bool start_row(ord_drill *d)
{
    enum { LENGTH = 6 };
    quarry *q = draw_quarry(d);
    if (!q)
        return false;
    if (q->lead.module.count && ord_one_in(&d->random, 1 + q->num_slices / 2))
        return follow_lead(d, q);
    d->row.quarry = q;
    d->row.slice = ord_random_below(&d->random, q->num_slices);
    d->row.left = LENGTH;
    return explore(d);
}

static void take_turn(void *data)
{
    enum { TRIES = 8 };
    ord_drill *d = data;
    quarry *q = d->on_trial;
    d->on_trial = NULL;
    if (q)
        judge_trial(d, q);
    /* These bring the ops that the seeds lack, and ever fewer new ones. */
    if (ord_one_in(&d->random, 16 + 4 * d->num_generated)) {
        ord_request request = request_for(d, &d->trial, NULL);
        d->has_made = ord_generate(&request, d->out) == ORD_MUTANT_MADE;
        d->num_generated++;
    }
    for (int i = 0; i < TRIES && !d->has_made; i++)
        d->has_made = d->chores.count && ord_one_in(&d->random, 3) ? do_chore(d)
                      : d->row.left                                ? explore(d)
                                                                   : start_row(d);
}

ord_mutant_status ord_drill_next(ord_drill *d, ord_random random, ord_buffer *out)
{
    if (d->credit <= 0 || !d->quarries.count)
        return ORD_MUTANT_NO_SITE;
    d->random = random;
    d->out = out;
    d->has_made = false;
    if (!guarded(d, take_turn, out->arena))
        return ORD_MUTANT_NO_MEMORY;
    d->credit = d->has_made ? d->credit - (int64_t)(out->count + BYTES_A_RUN) : 0;
    return d->has_made ? ORD_MUTANT_MADE : ORD_MUTANT_NO_SITE;
}

/* A campaign that names a dialect with passes is for those, and they need whole programs. */
void ord_drill_earn(ord_drill *d, size_t bytes)
{
    if (!d->subject.count ||
        (!ord_subject_has(d->subject, ORD_BUF) && !ord_subject_has(d->subject, ORD_SPEC)))
        d->credit += 2 * (int64_t)bytes;
}

ord_drill *ord_drill_create(const ord_context *context, ord_subject subject, ord_guard *guard)
{
    ord_drill *d = calloc(1, sizeof *d);
    if (!d || !(d->row.parent = ord_kept_parent_create())) {
        free(d);
        return NULL;
    }
    d->context = context;
    d->subject = subject;
    d->guard = guard;
    d->trial.arena = &d->arena;
    return d;
}

void ord_drill_destroy(ord_drill *d)
{
    if (!d)
        return;
    ord_kept_parent_destroy(d->row.parent);
    ord_arena_release(&d->arena);
    free(d);
}
