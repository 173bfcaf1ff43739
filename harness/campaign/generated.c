/* The seeds that the generator makes. */
#include "buf/buf.h"
#include "campaign/campaign.h"
#include "engines/engine.h"
#include "ideal/ideal.h"
#include "output/text.h"
#include "registry/registry.h"
#include "spec/spec.h"
#include "tools/miscompiles.h"

enum { GENERATED = 64, OF_OWN_DIALECTS = 12, WITH_CONDITIONS = 3, OF_EACH_OP = 2, MOST_NAMED = 8 };

bool ord_wants_programs(const ord_campaign *c)
{
    const ord_tool *tool = c->sandbox.tool;
    return tool && ord_tool_compiles(tool) && ord_programs_serve(c->plan.subject) &&
           !ord_lacks(&tool->facts, "arith");
}

static bool add(const ord_campaign *c, ord_inputs *inputs, uint64_t number, ord_subject subject,
                const char *op)
{
    ord_request request = {.context = c->context,
                           .random = ord_random_for(~c->plan.seed, number),
                           .subject = subject,
                           .op_name = op,
                           .is_runnable = !op && number % 2 && ord_wants_programs(c)};
    ord_buffer text = {.arena = c->arena};
    if (ord_generate(&request, &text) != ORD_MUTANT_MADE)
        return false;
    ord_inputs_add(inputs, ord_buffer_span(&text), (ord_origin){"generated", number, .line = 1});
    return true;
}

void ord_add_generated(const ord_campaign *c, ord_inputs *inputs)
{
    for (uint64_t i = 0; i < GENERATED && add(c, inputs, i, c->plan.subject, NULL); i++)
        continue;
    /* Each of these makes a module by itself, and no real verifier has the dialect. Coverage of the
     * passes would draw an engine away from the user's corpus, to runs that take far longer. */
    bool with_programs = !c->plan.corpus.count || c->plan.engine == &ord_native_engine;
    if (c->plan.subject.count || c->sandbox.tool)
        return;
    for (uint64_t i = 0; i < OF_OWN_DIALECTS; i++)
        if (i % 3 || with_programs)
            add(c, inputs, i, (ord_subject){(const char *[]){i % 3 ? ORD_IDEAL : ORD_BUF}, 1},
                NULL);
    for (uint64_t i = 0; i < OF_OWN_DIALECTS; i++)
        add(c, inputs, i, (ord_subject){(const char *[]){"transform"}, 1}, NULL);
    for (uint64_t i = 0; i < WITH_CONDITIONS && with_programs; i++)
        add(c, inputs, i, (ord_subject){(const char *[]){ORD_SPEC}, 1}, NULL);
}

void ord_add_specialised(const ord_campaign *c, ord_inputs *inputs, size_t first)
{
    for (size_t i = first, end = inputs->trials.count; i < end; i++) {
        const ord_trial *trial = &inputs->trials.items[i];
        if (!trial->result.is_valid || trial->result.verdict.kind)
            continue;
        ord_request request = {c->context, trial->text, .random = ord_random_for(c->plan.seed, i)};
        ord_buffer text = {.arena = c->arena};
        if (ord_specialise_parent(&request, &text) == ORD_MUTANT_MADE)
            ord_inputs_add(inputs, ord_buffer_span(&text),
                           (ord_origin){"specialised", i - first, .line = 1});
    }
}

/* It would take the op for an unregistered one, and check nothing. */
static void refuse_if_lacked(const ord_campaign *c, const char *op)
{
    const ord_tool *tool = c->sandbox.tool;
    if (tool && ord_lacks(&tool->facts, op))
        ord_die("fuzz: the target `%s` lacks the dialect of '%s', which --dialect defines; name a "
                "tool that has it, as with --irdl-file or --load-dialect-plugin, or leave it out "
                "with --only",
                tool->name, op);
}

void ord_add_instances(const ord_campaign *c, ord_inputs *inputs)
{
    ord_buffer names = {.arena = c->arena};
    size_t unmade = 0;
    for (size_t i = 0; i < c->context->ops.count && !ord_campaign_is_over(c); i++) {
        const ord_op_info *info = c->context->ops.items[i];
        const char *op = info->def->name;
        if (info->origin != ORD_FROM_USER || !ord_subject_has(c->plan.subject, op))
            continue;
        refuse_if_lacked(c, op);
        size_t made = 0;
        for (size_t k = 0; k < OF_EACH_OP; k++)
            made += add(c, inputs, GENERATED + i * OF_EACH_OP + k, c->plan.subject, op);
        if (!made && unmade++ < MOST_NAMED)
            ord_buffer_format(&names, "%s%s", unmade > 1 ? ", " : "", op);
    }
    if (unmade)
        ord_complain("the generator could not meet the constraints of %s (%s%s). They may "
                     "contradict each other; if not, give an example with --corpus",
                     ord_plural(c->arena, unmade, "op"), ord_buffer_text(&names),
                     unmade > MOST_NAMED ? ", ..." : "");
}
