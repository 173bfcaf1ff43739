/* `ordeal mutate`, `ordeal generate` and `ordeal dictionary`. */
#include "core/mutate.h"
#include "buf/buf.h"
#include "cli/options.h"
#include "output/text.h"
#include "spec/spec.h"
#include "targets/dialects.h"
#include "text/print.h"
#include "text/split.h"

typedef struct parents {
    ord_arena *arena;
    ORD_VEC(ord_span) texts;
} parents;

static ord_exit keep_parent(void *user, const ord_input *input)
{
    parents *all = user;
    if (!input->module) {
        ord_show_report(stderr, input);
        return ord_exit_for(input->status);
    }
    ord_buffer text = {.arena = all->arena};
    ord_module_append(&text, input->module);
    ORD_PUSH(all->arena, all->texts, ord_buffer_span(&text));
    return ORD_EXIT_CLEAN;
}

static void emit(const ord_buffer *text, uint64_t number)
{
    if (number)
        puts(ORD_SPLIT_MARKER);
    fwrite(text->items, 1, text->count, stdout);
}

static bool is_made(ord_mutant_status status)
{
    if (status == ORD_MUTANT_NO_MEMORY)
        ord_die("out of memory");
    return status == ORD_MUTANT_MADE;
}

/* A parent that has given no site several times is dropped, so a rare mutator finds its few. */
static bool mutate_one(ord_request request, ord_random random, parents *all, ord_buffer *out)
{
    enum { TRIES = 8 };
    while (all->texts.count) {
        size_t at = ord_random_below(&random, all->texts.count);
        request.parent = all->texts.items[at];
        for (int i = 0; i < (all->texts.count > 1 ? TRIES : TRIES * TRIES); i++) {
            request.donor = all->texts.items[ord_random_below(&random, all->texts.count)];
            request.random.state = ord_random_next(&random);
            if (is_made(ord_mutate(&request, out)))
                return true;
        }
        all->texts.items[at] = all->texts.items[--all->texts.count];
    }
    return false;
}

static ord_exit list_mutators(void)
{
    const ord_mutator *mutator;
    for (size_t i = 0; (mutator = ord_mutator_at(i)); i++)
        printf("%-24s %-9s %s\n", mutator->name, ord_family_name(mutator->family),
               mutator->summary);
    return ORD_EXIT_CLEAN;
}

static ord_exit run_mutate(const ord_options *options)
{
    if (options->list)
        return list_mutators();
    ord_request request = {.subject = ord_subject_of(options),
                           .mutator =
                               options->mutator ? ord_mutator_named(options->mutator) : NULL};
    parents all = {.arena = options->arena};
    ord_exit result = ord_load_inputs(options, (ord_loader){.visit = keep_parent, .user = &all});
    if (!all.texts.count)
        return result;

    ord_context *context = ord_harness_context(ORD_PLAIN);
    request.context = context;
    const char *unknown =
        ord_unknown_dialect(context, request.subject, all.texts.items, all.texts.count);
    if (unknown)
        ord_die("mutate: --only names '%s', which is neither defined nor used in the input",
                unknown);
    ord_buffer text = {.arena = options->arena};
    for (uint64_t i = 0; i < options->count && !ferror(stdout); i++) {
        if (!mutate_one(request, ord_random_for(options->seed, i), &all, &text)) {
            bool needs_valid = request.mutator && request.mutator->family != ORD_EXPLORES;
            ord_complain("mutate: %s applies to no op of the input%s",
                         request.mutator ? options->mutator : "each mutator",
                         needs_valid ? ", or only in modules that are already invalid" : "");
            result = ORD_EXIT_TROUBLE;
            break;
        }
        emit(&text, i);
    }
    ord_context_destroy(context);
    return result;
}

static bool is_valid(const ord_context *context, ord_source source)
{
    ord_report *report = ord_fatal_report();
    ord_module *module;
    bool is_accepted = ord_module_parse(context, source, report, &module) == ORD_OK &&
                       ord_module_verify(module, 0, report) == ORD_OK;
    ord_module_destroy(module);
    ord_report_destroy(report);
    return is_accepted;
}

/* What the generator cannot vouch for has to pass the verifier. */
static bool generate_valid(ord_request request, ord_buffer *out)
{
    enum { TRIES = 2000 };
    ord_random random = request.random;
    ord_arena scratch = ord_fatal_arena();
    bool is_found = false;
    for (int i = 0; i < TRIES && !is_found && is_made(ord_generate(&request, out)); i++) {
        ord_source source = {out->items, out->count, 1};
        is_found = ord_claim_read(&scratch, source).kind == ORD_CLAIM_VALID ||
                   is_valid(request.context, source);
        request.random.state = ord_random_next(&random);
    }
    ord_arena_release(&scratch);
    return is_found;
}

static ord_exit run_generate(const ord_options *options)
{
    ord_context *context = ord_harness_context(ORD_PLAIN);
    ord_request request = {.context = context,
                           .subject = ord_generated_subject(options),
                           .is_runnable = options->runnable};
    if (request.is_runnable && !ord_programs_serve(request.subject) &&
        !ord_subject_has(request.subject, ORD_BUF) && !ord_subject_has(request.subject, ORD_SPEC))
        ord_die(
            "generate: --runnable makes programs of arith, scf, cf, func, buf or spec; name one "
            "with --only");
    const char *unknown = ord_unknown_dialect(context, request.subject, NULL, 0);
    if (unknown)
        ord_die("generate: the dialect '%s' has no definition", unknown);
    ord_buffer text = {.arena = options->arena};
    for (uint64_t i = 0; i < options->count && !ferror(stdout); i++) {
        request.random = ord_random_for(options->seed, i);
        if (!generate_valid(request, &text))
            ord_die("generate: no op of '%s' can be built from its definition alone",
                    request.subject.count ? request.subject.dialects[0] : "any dialect");
        emit(&text, i);
    }
    ord_context_destroy(context);
    return ORD_EXIT_CLEAN;
}

static ord_exit run_dictionary(const ord_options *options)
{
    ord_context *context = ord_harness_context(ORD_PLAIN);
    ord_buffer text = {.arena = options->arena};
    ord_write_dictionary(context, &text);
    emit(&text, 0);
    ord_context_destroy(context);
    return ORD_EXIT_CLEAN;
}

const ord_command ord_mutate_command = {
    .name = "mutate",
    .arguments = "PATH...",
    .summary = "Write mutants, each opening with what it claims",
    .example = "test.mlir --mutator drop-operand --count 5",
    .options = " seed count mutator list only ",
    .run = run_mutate,
};

const ord_command ord_generate_command = {
    .name = "generate",
    .arguments = "",
    .summary = "Write valid modules, made from nothing",
    .example = "--only scf --count 3",
    .options = " seed count only runnable ",
    .run = run_generate,
};

const ord_command ord_dictionary_command = {
    .name = "dictionary",
    .arguments = "",
    .summary = "Write a dictionary of tokens for libFuzzer and AFL++",
    .example = "> ir.dict",
    .options = "",
    .run = run_dictionary,
};
