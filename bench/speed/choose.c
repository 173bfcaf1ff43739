/* choose FILE...: writes a pack of the modules that hold only ops whose every rule ordeal has. */
#include "ir/walk.h"
#include "speed/pack.h"
#include "system/fatal.h"
#include "system/files.h"
#include "targets/dialects.h"
#include "text/split.h"

static bool is_fully_checked(const ord_context *context, ord_source source)
{
    ord_report *report = ord_fatal_report();
    ord_module *module;
    bool is_known = ord_module_parse(context, source, report, &module) == ORD_OK;
    if (module)
        ORD_EACH_NESTED (op, module->root)
            is_known &= op->info && op->info->origin == ORD_FROM_CORE;
    ord_module_destroy(module);
    ord_report_destroy(report);
    return is_known;
}

int main(int count, char **words)
{
    ord_context *context = ord_harness_context(ORD_PLAIN);
    ord_arena arena = ord_fatal_arena();
    for (int i = 1; i < count; i++) {
        ord_splitter splitter = {0};
        const char *fault = ord_read_file(&arena, words[i], &splitter.rest);
        if (fault)
            ord_die("%s: %s", words[i], fault);
        for (ord_source source; ord_split_next(&splitter, &source);)
            if (is_fully_checked(context, source))
                ord_pack_write(stdout, (ord_span){source.text, source.length});
        ord_arena_release(&arena);
    }
    ord_context_destroy(context);
    return 0;
}
