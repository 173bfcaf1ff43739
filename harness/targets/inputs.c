/* Gathering modules for the sandbox. */
#include "targets/inputs.h"
#include "core/claim.h"
#include "input/dumps.h"
#include "input/pasted.h"
#include "system/fatal.h"
#include "triage/record.h"

void ord_inputs_add(ord_inputs *inputs, ord_span text, ord_origin origin)
{
    ORD_PUSH(inputs->arena, inputs->trials, (ord_trial){.text = text});
    ORD_PUSH(inputs->arena, inputs->origins, origin);
}

void ord_inputs_read(ord_inputs *inputs, ord_paths paths)
{
    ord_paths files = {0};
    inputs->had_trouble |= !ord_find_inputs(inputs->arena, paths, &files);
    for (size_t i = 0; i < files.count; i++) {
        /* A saved finding may hang on a stray carriage return. */
        bool keeps_returns = strcmp(files.items[i], "-") != 0;
        ord_source_file file;
        inputs->had_trouble |=
            !ord_read_source_file(inputs->is_verbatim ? NULL : &inputs->converter, inputs->arena,
                                  files.items[i], keeps_returns, &file);
        inputs->had_trouble |= file.is_dump && !ord_print_dump(inputs->arena, &file);
        ord_sources pasted = ord_pasted_modules(inputs->arena, file.path, file.text);
        for (size_t k = 0; k < (pasted.count ? pasted.count : file.modules.count); k++) {
            ord_source module = pasted.count ? pasted.items[k] : file.modules.items[k];
            if (file.is_dump && !module.length)
                continue;
            if (inputs->is_verbatim && module.length > ORD_LARGEST_QUERY) {
                ord_complain("%s:%u: the module is past the limit for a real verifier, 32 MiB",
                             file.path, (unsigned)module.first_line);
                inputs->had_trouble = true;
                continue;
            }
            ord_inputs_add(inputs, (ord_span){module.text, module.length},
                           (ord_origin){file.path, k, module.first_line, pasted.count, file.text,
                                        file.is_dump});
        }
    }
}

static void complain_of(ord_inputs *inputs, const ord_conversion *conversion, ord_origin origin)
{
    if (conversion->result == ORD_CONVERTER_MISSING)
        ord_complain(
            "%s:%u: the module is in custom syntax, and no mlir-opt is installed. Convert it with "
            "`" ORD_CONVERT_COMMAND "`, or name a tool with --convert-with",
            origin.path, (unsigned)origin.line);
    else if (ord_conversion_lacks_dialect(conversion))
        ord_complain("%s:%u: `%s` lacks a dialect: %s; name a tool that has it with --convert-with",
                     origin.path, (unsigned)conversion->at.line, inputs->converter.command,
                     ord_excerpt(inputs->arena, conversion->text));
    else
        ord_complain("%s:%u: `%s` could not convert the module: %s", origin.path,
                     (unsigned)origin.line, inputs->converter.command,
                     ord_excerpt(inputs->arena, conversion->text));
    inputs->had_trouble = true;
}

/* A claim is in comments, which a converter drops. */
static void complain_of_claim(ord_inputs *inputs, ord_source source, ord_origin origin)
{
    if (ord_claim_read(inputs->arena, source).kind == ORD_CLAIM_UNKNOWN)
        return;
    ord_complain("%s:%u: the claim was not judged, as the module is in custom syntax; write it "
                 "above the output of `ordeal print`",
                 origin.path, (unsigned)origin.line);
    inputs->had_trouble = true;
}

/* A real verifier's finding would only kill the converter too. */
static bool is_known_to_kill(ord_span text)
{
    ord_record record = ord_read_record(text);
    return ord_is_death(record.verdict.kind) && !record.is_of_self;
}

void ord_inputs_run(ord_inputs *inputs, const ord_sandbox *sandbox)
{
    ord_arena *arena = inputs->arena;
    ord_trial *trials = inputs->trials.items;
    ord_sandbox_run(sandbox, arena, trials, inputs->trials.count);

    ORD_VEC(ord_conversion) conversions = {0};
    ORD_VEC(size_t) places = {0};
    for (size_t i = 0; i < inputs->trials.count; i++)
        if (trials[i].result.is_custom && !trials[i].result.verdict.kind &&
            !is_known_to_kill(trials[i].text)) {
            ord_source source = {trials[i].text.text, trials[i].text.length,
                                 inputs->origins.items[i].line};
            ORD_PUSH(arena, conversions, (ord_conversion){.source = source});
            ORD_PUSH(arena, places, i);
        }
    ord_convert(&inputs->converter, arena, conversions.items, conversions.count, false);

    /* A module that the converter refuses has a syntax error, which the target has survived. */
    ORD_VEC(ord_trial) again = {0};
    const char *complained_of = NULL;
    for (size_t i = 0; i < conversions.count; i++) {
        const ord_conversion *conversion = &conversions.items[i];
        ord_origin origin = inputs->origins.items[places.items[i]];
        bool is_input_at_fault =
            conversion->result == ORD_REFUSED && !ord_conversion_lacks_dialect(conversion);
        complain_of_claim(inputs, conversion->source, origin);
        if (conversion->result == ORD_CONVERTED) {
            places.items[again.count] = places.items[i];
            ORD_PUSH(arena, again, (ord_trial){.text = conversion->text});
        } else if (!is_input_at_fault && origin.path != complained_of) {
            complain_of(inputs, conversion, origin);
            complained_of = origin.path;
        }
    }
    ord_sandbox_run(sandbox, arena, again.items, again.count);
    for (size_t i = 0; i < again.count; i++)
        trials[places.items[i]] = again.items[i];
}
