/* The driver: parse the parent, draw a mutator and a site, apply it, and print the claim. */
#include "core/parent.h"
#include "report/report.h"
#include "text/print.h"

/* Per cent. Those that make a claim come to 70. */
static const size_t family_shares[ORD_NUM_FAMILIES] = {45, 10, 15, 30};

typedef struct job {
    ord_mutation m;
    ord_random random;
    ord_mutant_status status;
    ord_buffer *out;
    ord_slicing slicing;
    ord_site_fn *visit;
    void *user;
} job;

bool ord_claim_fault(ord_mutation *m, const char *code, ord_op *op)
{
    ORD_PUSH(m->e.scratch, m->faults, (ord_fault){code, op});
    return true;
}

bool ord_claim_sole_fault(ord_mutation *m, const char *dialect, const char *code, ord_op *op)
{
    m->is_exact = !m->is_combining;
    for (size_t i = 0; i < m->ops.count; i++) {
        const ord_op_info *info = m->ops.items[i]->info;
        m->is_exact &= !info || info->origin == ORD_FROM_CORE ||
                       (info->origin == ORD_FROM_STOCK &&
                        ord_subject_has((ord_subject){&dialect, 1}, info->def->name));
    }
    return ord_claim_fault(m, code, op);
}

/* An op with no definition may have rules about anything in its function, or around it. */
bool ord_rely_on_surroundings(ord_mutation *m, const ord_op *op)
{
    const ord_op *unit = ord_facts(m, op)->isolated;
    m->is_unsure |=
        !ord_facts(m, op)->is_under_known || !ord_facts(m, unit ? unit : op)->is_all_known;
    return true;
}

static inline bool is_site(const ord_mutation *m, const ord_mutator *mutator, const ord_op *op)
{
    const ord_request *request = m->request;
    return (!request->subject.count || ord_subject_has(request->subject, op->name->text)) &&
           (!request->op_name || ord_op_is(op, request->op_name)) && mutator->applies(m, op);
}

ord_op *ord_choose_site(ord_mutation *m, const ord_mutator *mutator,
                        bool (*admits)(const ord_mutation *m, const ord_mutator *mutator,
                                       const ord_op *op))
{
    ord_op *chosen = NULL;
    for (size_t i = 0, seen = 0; i < m->ops.count; i++) {
        ord_op *op = m->ops.items[i];
        if (is_site(m, mutator, op) && (!admits || admits(m, mutator, op)) &&
            ord_random_keeps(m->e.random, &seen))
            chosen = op;
    }
    return chosen;
}

const ord_module *ord_donor(ord_mutation *m)
{
    ord_span text = m->request->donor.length ? m->request->donor : m->request->parent;
    ord_report ignored = {0};
    if (!m->donor)
        ord_module_parse(m->request->context, (ord_source){text.text, text.length, 1}, &ignored,
                         &m->donor);
    ord_arena_release(&ignored.arena);
    return m->donor;
}

const ord_op *ord_donor_op(ord_mutation *m, const char *name)
{
    const ord_module *donor = ord_donor(m);
    const ord_op *chosen = NULL;
    size_t seen = 0;
    if (donor)
        ORD_EACH_NESTED (op, donor->root)
            if (op != donor->root && ord_subject_has(m->request->subject, op->name->text) &&
                (!name || ord_op_is(op, name)) && ord_random_keeps(m->e.random, &seen))
                chosen = op;
    return chosen || !name ? chosen : ord_donor_op(m, NULL);
}

static bool try_mutator(ord_mutation *m, const ord_mutator *mutator)
{
    enum { SITES_TRIED = 4 };
    if (!m->is_valid && mutator->family != ORD_EXPLORES)
        return false;
    for (int i = 0; i < SITES_TRIED; i++) {
        ord_op *op = ord_choose_site(m, mutator, NULL);
        if (!op)
            return false;
        if (mutator->apply(m, op))
            return true;
    }
    return false;
}

/* Draws without replacement, so that no row gains from standing after one that does not apply. */
static const ord_mutator *try_family(ord_mutation *m, ord_family family)
{
    bool with_rare = ord_one_in(m->e.random, 6);
    if (!m->is_valid && family != ORD_EXPLORES)
        return NULL;
    ord_mutators left = ord_mutators_of(m->e.scratch, family, with_rare);
    while (left.count) {
        size_t at = ord_below(m, left.count);
        const ord_mutator *mutator = left.items[at];
        left.items[at] = left.items[--left.count];
        if (try_mutator(m, mutator))
            return mutator;
    }
    return NULL;
}

static const ord_mutator *try_any(ord_mutation *m)
{
    ord_family family = ORD_BREAKS;
    for (size_t draw = ord_below(m, 100); draw >= family_shares[family]; family++)
        draw -= family_shares[family];
    const ord_mutator *mutator = try_family(m, family);
    return mutator || family == ORD_EXPLORES ? mutator : try_family(m, ORD_EXPLORES);
}

static void write_claim(ord_mutation *m, const ord_mutator *mutator, ord_buffer *out)
{
    ord_buffer_put(out, ORD_JOIN(m->e.scratch, ORD_CLAIM_HEADER, mutator->name, " claim: "));
    if (!m->faults.count)
        ord_buffer_put(out, mutator->family == ORD_KEEPS && !m->is_unsure ? "valid" : "unknown");
    for (size_t i = 0; i < m->faults.count; i++) {
        ord_fault fault = m->faults.items[i];
        ord_buffer_put(out, i ? "," : "");
        ord_buffer_put(out, fault.code);
        if (fault.op && fault.op->comment)
            fault.op->comment = ORD_JOIN(m->e.scratch, fault.op->comment, ",", fault.code);
        else if (fault.op)
            fault.op->comment = ORD_JOIN(m->e.scratch, ORD_CLAIM_MARK, fault.code);
    }
    for (size_t i = 0; i < m->parts.count; i++)
        ord_buffer_format(out, "%s%s", i ? ", " : "\n// made by ", m->parts.items[i]);
    bool is_exact = m->is_exact || !m->has_foreign_rules;
    ord_buffer_put(out, m->faults.count && is_exact ? "\n" ORD_CLAIM_IS_EXACT "\n" : "\n");
}

static void mutate(void *data)
{
    job *j = data;
    ord_mutation *m = &j->m;
    const ord_mutator *mutator = m->request->mutator;
    mutator = !mutator ? try_any(m) : try_mutator(m, mutator) ? mutator : NULL;
    if (!mutator)
        return;
    j->out->count = 0;
    write_claim(m, mutator, j->out);
    ord_module_append(j->out, m->e.module);
    j->status = ORD_MUTANT_MADE;
}

static void list_sites(void *data)
{
    job *j = data;
    const ord_mutator *mutator;
    for (size_t i = 0; j->m.is_valid && (mutator = ord_mutator_at(i)); i++)
        for (size_t k = 0;
             (mutator->family == ORD_BREAKS || mutator->variants) && k < j->m.ops.count; k++)
            if (is_site(&j->m, mutator, j->m.ops.items[k]))
                j->visit(j->user, j->m.ops.items[k], mutator);
    j->status = ORD_MUTANT_MADE;
}

static void slice(void *data)
{
    job *j = data;
    if (!ord_cut_to_slice(&j->m.e, j->slicing))
        return;
    j->out->count = 0;
    ord_module_append(j->out, j->m.e.module);
    j->status = ORD_MUTANT_MADE;
}

static ord_mutant_status run(const ord_request *request, job *j, void (*body)(void *))
{
    ord_kept_parent own = {0}, *parent = request->kept ? request->kept : &own;
    ord_status status = (body == slice ? ord_parent_parse : ord_parent_prepare)(parent, request);
    j->status = parent->module ? ORD_MUTANT_NO_SITE : ORD_MUTANT_NO_PARENT;
    if (parent->module) {
        j->random = request->random;
        j->m = parent->surveyed;
        j->m.e.random = &j->random;
        j->m.request = request;
        status = ord_try((ord_arena *[]){&parent->scratch, &parent->module->arena,
                                         j->out ? j->out->arena : NULL},
                         body, j);
    }
    if (request->is_parent_valid)
        *request->is_parent_valid = j->m.is_valid;
    ord_module_destroy(j->m.donor);
    ord_parent_clear(&own);
    return status == ORD_NO_MEMORY ? ORD_MUTANT_NO_MEMORY : j->status;
}

ord_mutant_status ord_mutate(const ord_request *request, ord_buffer *out)
{
    return run(request, &(job){.out = out}, mutate);
}

ord_mutant_status ord_each_site(const ord_request *request, ord_site_fn *visit, void *user)
{
    return run(request, &(job){.visit = visit, .user = user}, list_sites);
}

ord_mutant_status ord_slice_module(const ord_request *request, ord_slicing slicing, ord_buffer *out)
{
    return run(request, &(job){.out = out, .slicing = slicing}, slice);
}
