/* The optimiser of ideal graphs, on generated graphs and their mutants. */
#include "core/mutate.h"
#include "ideal/ideal.h"
#include "models/model.h"
#include "system/fatal.h"

static size_t optimise(ord_module *module, ord_model_tally *tally)
{
    size_t fired[ORD_ALL_RULES] = {0}, total = 0;
    ORD_MODEL_EXPECT(ord_ideal_optimise(module, ORD_ALL_RULES, fired) == ORD_OK, NULL,
                     "the optimiser failed");
    for (size_t i = 0; i < ORD_ALL_RULES; i++) {
        total += fired[i];
        tally->fired_rules |= (uint64_t)(fired[i] > 0) << i;
    }
    return total;
}

static bool has_sound_ops(const ord_report *report)
{
    const ord_diagnostic *failure;
    for (size_t i = 0; (failure = ord_report_diagnostic(report, i)); i++)
        if (!failure->path_length)
            return false;
    return true;
}

/* The checks are local, so a mutant may pass them with edges that C2 would never make. Only a graph
 * as it was generated must stay valid. */
static void judge(const ord_context *context, const char *text, bool is_as_built,
                  ord_model_tally *tally)
{
    ord_report *report = ord_fatal_report();
    ord_module *module;
    ord_module_parse(context, (ord_source){text, strlen(text), 1}, report, &module);
    if (module && (ord_module_verify(module, 0, report) == ORD_OK || has_sound_ops(report))) {
        tally->verdicts++;
        tally->rewrites += optimise(module, tally);
        ord_report_clear(report);
        ord_status status = ord_module_verify(module, 0, report);
        ORD_MODEL_EXPECT(is_as_built ? status == ORD_OK : has_sound_ops(report), report,
                         "the optimiser has broken this:\n%s", text);
        /* A new run starts with every node on its list. */
        ORD_MODEL_EXPECT(!optimise(module, tally), NULL,
                         "a rule still fires after the worklist ran dry, on this:\n%s", text);
    }
    ord_module_destroy(module);
    ord_report_destroy(report);
}

void ord_model_rewrites(const uint8_t *data, size_t size, ord_model_tally *tally)
{
    enum { MOST_MUTANTS = 6 };
    ord_tape tape = {data, size};
    ord_arena arena = ord_fatal_arena();
    ord_request request = {ord_model_context(), .random = ord_tape_random(&tape),
                           .subject = {(const char *[]){ORD_IDEAL}, 1}};
    ord_buffer text = {.arena = &arena};
    ORD_MODEL_EXPECT(ord_generate(&request, &text) == ORD_MUTANT_MADE, NULL, "there is no graph");
    judge(request.context, ord_buffer_text(&text), true, tally);
    for (size_t i = 0; i < MOST_MUTANTS && tape.size; i++) {
        request.parent = ord_span_copy(&arena, ord_buffer_span(&text));
        request.random = ord_tape_random(&tape);
        if (ord_mutate(&request, &text) == ORD_MUTANT_MADE)
            judge(request.context, ord_buffer_text(&text), false, tally);
    }
    ord_arena_release(&arena);
}
