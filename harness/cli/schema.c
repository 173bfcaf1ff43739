/* `ordeal schema`. */
#include "cli/options.h"
#include "import/schema_file.h"
#include "ods/ods.h"
#include "output/text.h"
#include "schema/import.h"

#include <errno.h>
#include <sys/stat.h>

static void show_what_is_known(const ord_schema *schema)
{
    const ord_imported *imported = ord_import_schema(schema);
    if (!imported)
        ord_die("out of memory");
    size_t decided = 0, known = 0;
    for (size_t i = 0; i < imported->ops.count; i++) {
        decided += (imported->ops.items[i]->flags & ORD_HAS_KNOWN_PREDICATES) != 0;
        known += (imported->ops.items[i]->flags & ORD_HAS_KNOWN_RULES) != 0;
    }
    fprintf(stderr, "%s imported: every predicate is understood in %zu, and every rule in %zu\n",
            ord_plural(schema->arena, imported->ops.count, "op"), decided, known);
}

static ord_exit run(const ord_options *options)
{
    ord_arena *arena = options->arena;
    const char *out = options->out && strcmp(options->out, "-") != 0 ? options->out : NULL;
    if (out && ord_is_folder(out))
        ord_usage_error(&ord_schema_command, "-o needs a file, and %s is a folder", out);
    if (out && strcmp(out, ORD_INSTALLED_ODS) != 0 && ord_is_ods(out))
        ord_usage_error(&ord_schema_command, "-o %s would be taken for ODS; choose another name",
                        out);
    ord_span text;
    ord_schema *schema = ord_schema_create(arena);
    const char *fault = ord_schema_from_ods(arena, options->paths, options->includes, &text);
    fault = fault ? fault : ord_schema_add(schema, text, options->paths.items[0]);
    if (fault)
        ord_die("%s", fault);

    /* A device or a link, such as /dev/stdout, is written to and not replaced. */
    struct stat facts;
    if (out && (lstat(out, &facts) != 0 || S_ISREG(facts.st_mode))) {
        ord_write_file(out, text);
    } else {
        FILE *file = out ? fopen(out, "we") : stdout;
        if (!file || fwrite(text.text, 1, text.length, file) != text.length ||
            (out && fclose(file)))
            ord_die("cannot write %s: %s", out ? out : "the output", strerror(errno));
    }

    size_t types = 0, verified = 0;
    for (size_t i = 0; i < schema->terms.count; i++)
        types += schema->terms.items[i]->is_type;
    for (size_t i = 0; i < schema->ops.count; i++)
        verified += schema->ops.items[i]->has_verifier || schema->ops.items[i]->has_region_verifier;
    fprintf(stderr, "%s: %s (%zu with a hand-written verifier), %s, %s, %s\n",
            ord_plural(arena, schema->dialects.count, "dialect"),
            ord_plural(arena, schema->ops.count, "op"), verified, ord_plural(arena, types, "type"),
            ord_plural(arena, schema->terms.count - types, "attribute"),
            ord_plural(arena, schema->enums.count, "enum"));
    show_what_is_known(schema);
    return ORD_EXIT_CLEAN;
}

const ord_command ord_schema_command = {
    .name = "schema",
    .arguments = "FILE.td...",
    .summary = "Convert ODS files, folders of them, or all of `mlir`, to a schema for --dialect",
    .example = "include/Toy/Ops.td -I include -o toy.schema",
    .options = " out ",
    .helps = (const char *const[]){"out", "the file to write (default: stdout)", NULL},
    .run = run,
};
