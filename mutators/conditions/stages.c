/* What a campaign on the spec dialect needs besides mutants. */
#include "core/mutate.h"
#include "passes/passes.h"
#include "spec/spec.h"
#include "text/print.h"

/* Few mutants are valid programs with conditions, and only those test the specialiser. */
bool ord_wants_fresh_conditions(ord_subject subject, ord_random *random)
{
    return subject.count && ord_subject_has(subject, ORD_SPEC) &&
           ord_random_below(random, 5 * subject.count) < 2;
}

static bool is_source(const ord_module *module)
{
    bool has_condition = false;
    ORD_EACH_NESTED (op, module->root) {
        if (ord_op_is(op, ORD_SPEC_BODY))
            return false;
        has_condition |= ord_is_condition(op);
    }
    return has_condition;
}

typedef struct job {
    const ord_module *module;
    ord_buffer *out;
} job;

static void print(void *data)
{
    const job *j = data;
    j->out->count = 0;
    ord_buffer_put(j->out, ORD_CLAIM_HEADER "generate claim: valid\n");
    ord_module_append(j->out, j->module);
}

ord_mutant_status ord_specialise_parent(const ord_request *request, ord_buffer *out)
{
    static const ord_stage stages[] = {ORD_STAGE_CLONE, ORD_STAGE_FOLD, ORD_STAGE_DIE};
    ord_random random = request->random;
    /* Long unrolled loops would make a parent that is slow, and no richer. */
    ord_pass_options options = {ORD_PICK(&random, stages), .unroll = 4};
    ord_source source = {request->parent.text, request->parent.length, 1};
    ord_report report = {0};
    ord_module *module;
    ord_module_parse(request->context, source, &report, &module);
    ord_mutant_status status = module ? ORD_MUTANT_NO_SITE : ORD_MUTANT_NO_PARENT;
    if (module && is_source(module) &&
        ord_pass_apply(ord_pass_named("specialise"), options, module, &report) == ORD_PASS_APPLIED)
        status =
            ord_try((ord_arena *[]){out->arena, NULL, NULL}, print, &(job){module, out}) == ORD_OK
                ? ORD_MUTANT_MADE
                : ORD_MUTANT_NO_MEMORY;
    ord_module_destroy(module);
    ord_arena_release(&report.arena);
    return status;
}
