/* `ordeal minimise`. */
#include "campaign/minimise.h"
#include "cli/options.h"
#include "output/json.h"
#include "output/text.h"

/* Another tool would answer alike where this one does not. The command in stats.json is only text,
 * and is never run. */
static void check_target(const ord_folder *folder, const char *target)
{
    target = ord_without_program_folder(folder->arena, target);
    for (size_t i = 0; i < json_array_size(folder->runs); i++) {
        const char *used = ord_text_field(json_array_get(folder->runs, i), "target");
        if (strcmp(ord_without_program_folder(folder->arena, used), target) == 0)
            return;
    }
    ord_usage_error(&ord_minimise_command,
                    "%s was fuzzed with the target `%s`; name that with --target", folder->path,
                    ord_text_field(folder->stats, "target"));
}

static ord_exit run(const ord_options *options)
{
    ord_arena *arena = options->arena;
    const char *path = options->paths.items[0];
    if (options->paths.count > 1)
        ord_usage_error(&ord_minimise_command, "name one folder; `ordeal merge` joins several");
    ord_check_folder(arena, path);
    const char *work = ord_open_folder(arena, path);
    ord_folder folder = ord_read_folder(arena, path, true);
    check_target(&folder, options->targets.items[0]);
    ord_sandbox sandbox = ord_sandbox_open(arena, options->targets.items[0],
                                           (ord_limits){options->timeout, options->memory});
    ord_minimised m = ord_minimise(&folder, work, sandbox);
    ord_sandbox_close(&sandbox);
    json_object_set_new(folder.stats, "corpus", ord_json_count(m.after.count));
    ord_json_write_file(ord_format(arena, "%s/stats.json", path), json_incref(folder.stats));
    ord_release_folder(&folder);
    ord_remove_tree(work);
    printf("The corpus went from %s and %zu KiB to %zu and %zu KiB.\n",
           ord_plural(arena, m.before.count, "file"), m.before.bytes >> 10, m.after.count,
           m.after.bytes >> 10);
    if (m.dropped_unconfirmed)
        printf("The oldest %zu of the unconfirmed failures are gone.\n", m.dropped_unconfirmed);
    return ORD_EXIT_CLEAN;
}

const ord_command ord_minimise_command = {
    .name = "minimise",
    .arguments = "OUT",
    .summary = "Cut a campaign's corpus down to what shows something of its own",
    .example = "out --target build/bin/my-opt",
    .options = " target timeout memory ",
    .run = run,
};
