/* `ordeal print`. */
#include "cli/options.h"
#include "output/text.h"
#include "text/split.h"

/* A module that does not parse leaves its place empty, so that the others keep their numbers. */
static ord_exit print_one(void *user, const ord_input *input)
{
    bool *is_first = user;
    if (!*is_first)
        puts(ORD_SPLIT_MARKER);
    *is_first = false;
    if (!input->module) {
        ord_show_report(stderr, input);
        return ord_exit_for(input->status);
    }
    if (ord_module_print(input->module, ord_write_to_file, stdout) != ORD_OK)
        ord_die("out of memory");
    return ORD_EXIT_CLEAN;
}

static ord_exit run(const ord_options *options)
{
    bool is_first = true;
    return ord_load_inputs(options, (ord_loader){.visit = print_one, .user = &is_first});
}

const ord_command ord_print_command = {
    .name = "print",
    .arguments = "PATH...",
    .summary = "Print each module in generic syntax, valid or not",
    .example = "kernel.mlirbc",
    .options = "",
    .run = run,
};
