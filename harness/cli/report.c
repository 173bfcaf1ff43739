/* `ordeal report`. */
#include "cli/options.h"
#include "report/page.h"
#include "report/results.h"

static ord_exit run(const ord_options *options)
{
    if (options->paths.count > 1)
        ord_usage_error(&ord_report_command, "name one folder; `ordeal merge` joins several");
    ord_folder folder = ord_read_folder(options->arena, options->paths.items[0], false);
    ord_show_results(&folder, options->format);
    ord_write_report(&folder);
    ord_release_folder(&folder);
    return folder.had_trouble ? ORD_EXIT_TROUBLE : ORD_EXIT_CLEAN;
}

const ord_command ord_report_command = {
    .name = "report",
    .arguments = "OUT",
    .summary = "Write a campaign's report.html again, and print its results",
    .example = "out --format sarif >ordeal.sarif",
    .options = " format ",
    .formats = ORD_RESULT_FORMATS,
    .run = run,
};
