/* `ordeal merge`. */
#include "cli/options.h"
#include "report/page.h"
#include "report/results.h"

static ord_exit run(const ord_options *options)
{
    if (!options->out)
        ord_usage_error(&ord_merge_command, "name a folder for the results with -o");
    bool is_whole = ord_merge_folders(options->arena, options->paths, options->out);
    ord_folder folder = ord_read_folder(options->arena, options->out, true);
    ord_write_report(&folder);
    ord_show_results(&folder, options->format);
    bool fails = ord_folder_fails(&folder);
    ord_release_folder(&folder);
    return !is_whole ? ORD_EXIT_TROUBLE : fails ? ORD_EXIT_FAULTS : ORD_EXIT_CLEAN;
}

const ord_command ord_merge_command = {
    .name = "merge",
    .arguments = "OUT... -o OUT",
    .summary = "Join the folders of campaigns, with one finding for each signature",
    .example = "shard-1 shard-2 shard-3 -o out",
    .options = " out format ",
    .formats = ORD_RESULT_FORMATS,
    .run = run,
};
