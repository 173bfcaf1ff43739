/* `ordeal irdl`. */
#include "cli/options.h"
#include "output/text.h"
#include "targets/dialects.h"

static ord_exit run(const ord_options *options)
{
    ord_context *context = ord_harness_context(ORD_PLAIN);
    ord_paths names = {0};
    for (size_t i = 0; i < options->only.count; i++) {
        if (!ord_map_get(&context->dialects, ord_span_of(options->only.items[i])))
            ord_die("irdl: no dialect called '%s' is loaded", options->only.items[i]);
        ORD_PUSH(options->arena, names, options->only.items[i]);
    }
    for (size_t i = 0; !options->only.count && i < context->loaded.count; i++)
        if (context->loaded.items[i]->source)
            ORD_PUSH(options->arena, names, context->loaded.items[i]->def->name);
    if (!names.count)
        ord_usage_error(&ord_irdl_command, "name a dialect with --dialect or --only");
    ORD_PUSH(options->arena, names, NULL);
    if (ord_context_print_irdl(context, names.items, ord_write_to_file, stdout) != ORD_OK)
        ord_die("out of memory");
    ord_context_destroy(context);
    return ORD_EXIT_CLEAN;
}

const ord_command ord_irdl_command = {
    .name = "irdl",
    .arguments = "",
    .summary = "Write dialects as IRDL, with a comment on each rule that it cannot state",
    .example = "--dialect ./mine.so > mine.irdl.mlir",
    .options = " only ",
    .run = run,
};
