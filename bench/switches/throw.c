/* Throwing a switch: editing the plans of the harness's contexts, or dropping a site's reports. */
#include "registry/definition.h"
#include "switches/switches.h"
#include "system/fatal.h"
#include "verify/verifier.h"

const ord_site_frame *ord_site_stack;

static const ord_switch *thrown;
static ORD_VEC(ord_context *) contexts;

/* ---- Sites ---- */

void real_fail(ord_check *check, const ord_op *op, const char *code, const char *subject,
               const char *wanted, const char *actual) ORD_REAL(ord_check_fail);
void fail_unless_off(ord_check *check, const ord_op *op, const char *code, const char *subject,
                     const char *wanted, const char *actual) ORD_WRAPPER(ord_check_fail);

void fail_unless_off(ord_check *check, const ord_op *op, const char *code, const char *subject,
                     const char *wanted, const char *actual)
{
    for (const ord_site_frame *frame = ord_site_stack; frame; frame = frame->outer) {
        frame->site->has_fired = true;
        if (frame->site->is_off)
            return;
    }
    real_fail(check, op, code, subject, wanted, actual);
}

bool real_structure_of(ord_check *check, const ord_op *other) ORD_REAL(ord_check_structure_of);
bool structure_apart(ord_check *check, const ord_op *other) ORD_WRAPPER(ord_check_structure_of);

/* What a step 1 on demand reports is not the asking site's. */
bool structure_apart(ord_check *check, const ord_op *other)
{
    const ord_site_frame *outer = ord_site_stack;
    ord_site_stack = NULL;
    bool has_passed = real_structure_of(check, other);
    ord_site_stack = outer;
    return has_passed;
}

/* ---- Questions ---- */

void ord_ask_leave(const ord_ask_frame *frame)
{
    frame->site->has_run = true;
    frame->site->has_fired |= frame->check->skipped;
}

const ord_op *ord_unasked_terminator(const ord_block *block)
{
    return block->last;
}

void ord_unasked_resume(ord_check *check, const ord_op *other, ord_resume_fn *resume,
                        const void *data)
{
    resume(check, check->op, other, data);
}

/* ---- Plans ---- */

#define COPY(arena, items, count) ord_arena_copy(arena, items, count, sizeof *(items))

static void do_nothing(ord_check *check, const ord_op *op)
{
    (void)check;
    (void)op;
}

static void remove_edge(ord_op_info *info, ord_planned_check *check, const char *cause)
{
    for (size_t i = 0; i < info->checks.count; i++)
        if (strcmp(info->checks.items[i].name, cause) == 0)
            check->depends_on &= ~(UINT64_C(1) << i);
}

static void edit_row(ord_arena *arena, ord_planned_check *check, const ord_switch *s)
{
    static const ord_pattern any = {.kind = ORD_PATTERN_ANY};
    ord_trait *trait = COPY(arena, check->trait, 1);
    ord_invariant_table *table = COPY(arena, (const ord_invariant_table *)trait->data, 1);
    ord_invariant *rows = COPY(arena, table->rows, table->count), *row = &rows[s->row];
    check->trait = trait;
    trait->data = table;
    table->rows = rows;
    if (s->kind == ORD_SWITCH_ROW) {
        row->pattern = &any;
        row->test = NULL;
        return;
    }
    ORD_VEC(const char *) others = {0};
    for (const char *const *name = row->depends_on; *name; name++)
        if (strcmp(*name, s->cause) != 0)
            ORD_PUSH(arena, others, *name);
    ORD_PUSH(arena, others, NULL);
    row->depends_on = others.items;
}

static void swap_group(ord_check_def checks[2], ord_step step)
{
    ord_group from = step < ORD_STEP_NESTED ? ORD_BEFORE_NESTED : ORD_AFTER_NESTED;
    checks[checks[0].group != from].group =
        from == ORD_BEFORE_NESTED ? ORD_AFTER_NESTED : ORD_BEFORE_NESTED;
}

static void plan_again(void *definer)
{
    ord_define_plan(definer);
}

/* The planner is given the wrong definition, and may refuse it as it would at the start. */
static void move_to_other_group(ord_context *context, ord_op_info *info, ord_planned_check check)
{
    const ord_op_def *true_def = info->def;
    ord_op_def *def = COPY(&context->arena, true_def, 1);
    ord_trait *moved = check.trait ? COPY(&context->arena, check.trait, 1) : NULL;
    swap_group(moved ? moved->checks : def->checks, check.step);
    ORD_VEC(const ord_trait *) traits = {0};
    for (const ord_trait *const *trait = def->traits; trait && *trait; trait++)
        ORD_PUSH(&context->arena, traits, *trait == check.trait ? moved : *trait);
    ORD_PUSH(&context->arena, traits, NULL);
    def->traits = traits.items;

    info->def = def;
    info->checks.count = 0;
    memset(info->in_step, 0, sizeof info->in_step);
    ord_definer d = {.context = context,
                     .report = ord_fatal_report(),
                     .arena = &context->arena,
                     .name = def->name,
                     .info = info};
    if (ord_definer_run(&d, plan_again, &d) != ORD_OK)
        ord_die("%s", ord_report_diagnostic(d.report, 0)->message);
    ord_report_destroy(d.report);
    info->def = true_def;
}

static void edit_plan(ord_context *context, const ord_switch *s)
{
    ord_op_info *info = (ord_op_info *)ord_context_find(context, ord_span_of(s->op));
    ord_planned_check *checks = info->checks.items;
    if (s->kind == ORD_SWITCH_CHECK)
        checks[s->place].run = do_nothing;
    else if (s->kind == ORD_SWITCH_USE)
        info->symbol_uses.items[s->place] = info->symbol_uses.items[--info->symbol_uses.count];
    else if (s->kind == ORD_SWITCH_EDGE)
        remove_edge(info, &checks[s->place], s->cause);
    else if (s->kind == ORD_SWITCH_GROUP)
        move_to_other_group(context, info, checks[s->place]);
    else
        edit_row(&context->arena, &checks[s->place], s);
}

void ord_throw_switch(const ord_switch *s)
{
    if (s->site) {
        s->site->is_off = true;
        return;
    }
    thrown = s;
    for (size_t i = 0; i < contexts.count; i++)
        edit_plan(contexts.items[i], s);
}

ord_context *real_context(ord_context_flavour flavour) ORD_REAL(ord_harness_context);
ord_context *switched_context(ord_context_flavour flavour) ORD_WRAPPER(ord_harness_context);

ord_context *switched_context(ord_context_flavour flavour)
{
    static ord_arena arena;
    ord_context *context = real_context(flavour);
    ord_context_retain(context);
    ORD_PUSH(&arena, contexts, context);
    if (thrown)
        edit_plan(context, thrown);
    return context;
}
