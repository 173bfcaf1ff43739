/* `ordeal print`. */
#include "cli/options.h"
#include "output/dot.h"
#include "output/text.h"
#include "text/split.h"

#include <inttypes.h>

typedef struct printing {
    const ord_options *options;
    bool is_dot;
    uint64_t count;
} printing;

/* A module that does not parse leaves its place empty, so that the others keep their numbers. */
static ord_exit print_one(void *user, const ord_input *input)
{
    printing *p = user;
    if (!ord_is_chosen(p->options, input->index))
        return ORD_EXIT_CLEAN;
    if (p->count++ && !p->is_dot)
        puts(ORD_SPLIT_MARKER);
    if (!input->module) {
        ord_show_report(stderr, input);
        return ord_exit_for(input->status);
    }
    if ((p->is_dot ? ord_module_verify(input->module, 0, input->report)
                   : ord_module_print(input->module, ord_write_to_file, stdout)) == ORD_NO_MEMORY)
        ord_die("out of memory");
    if (p->is_dot)
        ord_draw_module(stdout, input, p->options->whole);
    return ORD_EXIT_CLEAN;
}

static ord_exit run(const ord_options *options)
{
    printing p = {options, .is_dot = strcmp(options->format, "dot") == 0};
    if (options->whole && !p.is_dot)
        ord_usage_error(&ord_print_command, "--whole goes with --format dot");
    ord_exit result = ord_load_inputs(options, (ord_loader){.visit = print_one, .user = &p});
    if (!p.count && options->index != ORD_EVERY_INDEX && result == ORD_EXIT_CLEAN)
        ord_die("print: no module has the index %" PRIu64 "; they count from 0", options->index);
    return result;
}

const ord_command ord_print_command = {
    .name = "print",
    .arguments = "PATH...",
    .summary = "Print each module in generic syntax, valid or not; or draw it",
    .example = "graph.xml --index 12 --format dot | dot -Tsvg -o graph.svg",
    .options = " format index whole ",
    .formats = "text or dot",
    .run = run,
};
