/* Applying a script's ops to the payload, one after another. */
#include "transform/interpreter.h"
#include "ir/walk.h"

/* Sequences run by recursion. Includes can double the work at each level, and merges the memory. */
enum { DEEPEST = 200, BASE_WORK = 1 << 28, WORK_PER_OP = 1 << 12 };

static const char *keep(ord_transform *t, const char *text)
{
    return ord_format(&t->scratch, "%s", text ? text : "?");
}

ord_applied ord_transform_fail(ord_transform *t, ord_applied how, const char *subject,
                               const char *wanted, const char *actual)
{
    if (!t->is_misused)
        t->reason = (ord_failure_reason){.op = t->op,
                                         .subject = keep(t, subject),
                                         .wanted = keep(t, wanted),
                                         .actual = keep(t, actual)};
    return how;
}

_Noreturn static void pass_limit(ord_transform *t, const char *subject, uint64_t limit)
{
    ord_report *report = t->rewriter.report;
    ord_report_add(report, &report->entries, ORD_E_LIMIT, t->op->at,
                   ord_format(&t->scratch, "%s %s", ord_transform_quote(t, t->op), subject),
                   ord_format(&t->scratch, "at most the limit of %llu", (unsigned long long)limit),
                   "more");
    ord_arena_raise(&t->arena, ORD_PAST_LIMIT);
}

void ord_transform_spend(ord_transform *t, size_t work)
{
    t->work += work;
    if (t->work > t->most_work)
        pass_limit(t, "work of the script so far", t->most_work);
}

bool ord_repeats_are_refused(const ord_op *op, void *user)
{
    (void)op;
    (void)user;
    return false;
}

ord_arena *ord_transform_arena(ord_transform *t)
{
    return &t->scratch;
}

const char *ord_transform_quote(ord_transform *t, const ord_op *op)
{
    return ord_format(&t->scratch, "'%s'", ord_excerpt(&t->scratch, ord_term_span(op->name)));
}

const ord_op *ord_transform_symbol(ord_transform *t, const ord_term *reference)
{
    return ord_find_symbol(&t->digest.symbols, t->op, reference);
}

const ord_op *ord_transform_payload(const ord_transform *t)
{
    return t->rewriter.module->root;
}

void ord_transform_write(ord_transform *t, ord_span text)
{
    if (t->script.write)
        t->script.write(t->script.user, text.text, text.length);
}

/* After a silenceable failure, what was not set stands for nothing. */
static ord_applied settle_results(ord_transform *t, const ord_op *op, ord_applied how)
{
    for (size_t i = 0; i < op->num_results; i++) {
        ord_handle *handle = &t->handles[op->results[i]->id];
        if (handle->kind == ORD_UNSET && how == ORD_APPLIED)
            return ord_transform_fail(t, ORD_DEFINITE_FAILURE,
                                      ord_format(&t->scratch, "result #%zu", i),
                                      "it set, as the op has succeeded", "it unset");
        if (handle->kind == ORD_UNSET)
            *handle = (ord_handle){.kind = ORD_OF_OPS};
    }
    return how;
}

static ord_applied call_model(ord_transform *t, const ord_op *op)
{
    ord_builder *rewriter = &t->rewriter;
    *rewriter = (ord_builder){.module = rewriter->module,
                              .report = rewriter->report,
                              .at = op->at,
                              .is_rewriter = true,
                              .is_read_only = !t->digest.writes_payload};
    t->reason = (ord_failure_reason){.op = op,
                                     .subject = "outcome",
                                     .wanted = "success",
                                     .actual = "a failure that gives no reason"};
    for (size_t i = 0; i < op->num_operands; i++)
        t->readers[op->operands[i]->id] = op;
    for (size_t i = 0; i < op->num_results; i++)
        t->handles[op->results[i]->id] = (ord_handle){0};
    ord_applied how = op->info->transform.apply(op, rewriter, t, op->info->transform.user);
    if (rewriter->status == ORD_NO_MEMORY)
        ord_arena_raise(&t->arena, ORD_NO_MEMORY);
    if (rewriter->status != ORD_OK)
        how = ord_transform_fail(t, ORD_DEFINITE_FAILURE, "edits", "ones that the rewriter takes",
                                 "one that it refused");
    rewriter->status = ORD_OK;
    return t->is_misused || (unsigned)how > ORD_SILENCEABLE_FAILURE ? ORD_DEFINITE_FAILURE : how;
}

static ord_applied apply(ord_transform *t, const ord_op *op)
{
    t->op = op;
    ord_arena_release(&t->scratch);
    ord_transform_spend(t, ORD_WORK_OF_OP +
                               ORD_WORK_OF_ENTRY * ((size_t)op->num_operands + op->num_results));
    if (!op->info || !op->info->transform.apply || !ord_digest_effects(&t->digest, op)) {
        ord_transform_fail(t, ORD_DEFINITE_FAILURE, "in a script", "an op that can be applied",
                           op->info && !op->info->imported
                               ? "one with no transform interface; attach one"
                               : "one that is not built in; define it in a plugin");
        t->reason.code = ORD_E_MISSING_INTERFACE;
        return ORD_DEFINITE_FAILURE;
    }
    if (!ord_operands_are_valid(t, op) || !ord_consume_operands(t, op))
        return ORD_DEFINITE_FAILURE;
    return settle_results(t, op, call_model(t, op));
}

static ord_applied run_block(ord_transform *t, const ord_block *body, bool suppresses)
{
    for (const ord_op *op = body->first; op != body->last; op = op->next) {
        ord_applied how = apply(t, op);
        if (how == ORD_DEFINITE_FAILURE || (how == ORD_SILENCEABLE_FAILURE && !suppresses))
            return how;
    }
    return ord_operands_are_valid(t, body->last) ? ORD_APPLIED : ORD_DEFINITE_FAILURE;
}

static const char *why_not_to_run(ord_transform *t, const ord_op *sequence, size_t num_arguments)
{
    const ord_block *body = sequence->regions[0]->first;
    if (!body)
        return "one with no body";
    if (t->is_running[sequence->id])
        return "one that is running already, as it includes itself";
    return body->num_arguments == num_arguments
               ? NULL
               : ord_format(&t->scratch, "one that takes %u arguments, for %zu",
                            (unsigned)body->num_arguments, num_arguments);
}

/* With no operands, a sequence gets the payload's root. */
static ord_applied run_body(ord_transform *t, const ord_op *sequence, ord_values arguments,
                            bool takes_root, bool suppresses)
{
    const ord_op *caller = t->op;
    const char *fault = why_not_to_run(t, sequence, takes_root ? 1 : arguments.count);
    if (fault)
        return ord_transform_fail(t, ORD_DEFINITE_FAILURE, "sequence", "one that can run", fault);
    if (t->depth == DEEPEST)
        pass_limit(t, "depth of running sequences", DEEPEST);
    const ord_block *body = sequence->regions[0]->first;
    if (takes_root)
        ord_transform_bind(
            t, body->arguments[0],
            (ord_handle){ORD_OF_OPS, (const void *const *)&t->rewriter.module->root, 1, 0});
    for (size_t i = 0; i < arguments.count; i++)
        ord_transform_bind(t, body->arguments[i], t->handles[arguments.items[i]->id]);
    if (t->is_misused)
        return ORD_DEFINITE_FAILURE;
    t->is_running[sequence->id] = true;
    t->depth++;
    ord_applied how = run_block(t, body, suppresses);
    t->depth--;
    t->is_running[sequence->id] = false;
    t->op = caller;
    for (size_t i = 0;
         how == ORD_APPLIED && i < ORD_MIN(caller->num_results, body->last->num_operands); i++)
        ord_transform_set(t, caller->results[i], t->handles[body->last->operands[i]->id]);
    return how;
}

ord_applied ord_transform_run_body(ord_transform *t, const ord_op *sequence, ord_values arguments,
                                   bool suppresses)
{
    return run_body(t, sequence, arguments, sequence == t->op && !arguments.count, suppresses);
}

static const ord_op *find_entry(const ord_transform *t)
{
    const char *name = t->script.entry ? t->script.entry : "__transform_main";
    const ord_op *first = NULL;
    ORD_WALK (walk, t->copy->root) {
        if (walk.event != ORD_ENTER_OP)
            continue;
        const ord_term *own = ord_op_peek_attr(walk.op, "sym_name");
        bool is_named = ord_op_is(walk.op, ORD_NAMED_SEQUENCE);
        if (is_named && ord_span_is(ord_term_span(own), name))
            return walk.op;
        walk.skip = is_named || ord_op_is(walk.op, ORD_SEQUENCE);
        first = first || is_named || !walk.skip || t->script.entry ? first : walk.op;
    }
    return first;
}

static void report_failure(ord_transform *t, ord_applied how)
{
    ord_report *report = t->rewriter.report;
    ord_failure_reason reason = t->reason;
    ord_report_add(
        report, &report->entries,
        reason.code                   ? reason.code
        : how == ORD_DEFINITE_FAILURE ? ORD_E_DEFINITE_FAILURE
                                      : ORD_E_SILENCEABLE_FAILURE,
        reason.op->at,
        ord_format(&t->scratch, "%s %s", ord_transform_quote(t, reason.op), reason.subject),
        reason.wanted, reason.actual);
    if (reason.cause)
        ord_report_note(report, &report->entries, reason.cause->at, "consumed here");
    ord_arena_raise(&t->arena, ORD_INVALID);
}

static void run_script(void *data)
{
    ord_transform *t = data;
    t->scratch.escape = t->arena.escape;
    ord_module_copy(t->copy, t->script.module, &t->arena);
    ord_status verdict = ord_module_verify(t->copy, 0, t->rewriter.report);
    if (verdict != ORD_OK)
        ord_arena_raise(&t->arena, verdict);
    t->digest = ord_digest_start(&t->arena, t->copy);
    t->handles = ORD_NEW(&t->arena, ord_handle, t->copy->num_values);
    t->readers = ORD_NEW(&t->arena, const ord_op *, t->copy->num_values);
    t->is_running = ORD_NEW(&t->arena, bool, t->copy->num_ops);
    const ord_op *entry = find_entry(t);
    t->op = entry ? entry : t->copy->root;
    const char *name = t->script.entry ? t->script.entry : "__transform_main";
    ord_applied how =
        !entry ? ord_transform_fail(t, ORD_DEFINITE_FAILURE, "entry point",
                                    ord_format(&t->scratch, "a " ORD_NAMED_SEQUENCE " @%s%s",
                                               ord_excerpt(&t->scratch, ord_span_of(name)),
                                               t->script.entry ? "" : ", or a " ORD_SEQUENCE),
                                    "none")
        : ord_op_is(entry, ORD_SEQUENCE) ? apply(t, entry)
                                         : run_body(t, entry, (ord_values){0}, true, false);
    if (how != ORD_APPLIED)
        report_failure(t, how);
}

static void refuse_call(void *data)
{
    ord_report *report = data;
    ord_report_add(report, &report->entries, ORD_E_BAD_CALL, (ord_position){0},
                   "ord_script_apply()", "a script and a payload",
                   "NULL; check the call that gave it");
}

ord_status ord_script_apply(ord_script script, ord_module *payload, ord_report *report)
{
    if (!script.module || !payload) {
        ord_status status =
            ord_try((ord_arena *[]){&report->arena, NULL, NULL}, refuse_call, report);
        return status == ORD_OK ? ORD_INVALID : status;
    }
    uint64_t num_ops = (uint64_t)script.module->num_ops + payload->num_ops;
    ord_transform t = {.script = script,
                       .copy = ord_module_create(script.module->context),
                       .rewriter = {.module = payload, .report = report},
                       .most_work =
                           script.most_work ? script.most_work : BASE_WORK + WORK_PER_OP * num_ops};
    ord_status status =
        t.copy ? ord_try((ord_arena *[]){&t.arena, &t.copy->arena, &report->arena}, run_script, &t)
               : ORD_NO_MEMORY;
    ord_module_destroy(t.copy);
    ord_arena_release(&t.arena);
    ord_arena_release(&t.scratch);
    return status;
}
