/* `draft SEED` writes the IRDL of a random dialect called `d`, for ci/irdl-opinion. */
#include "definitions/draft.h"
#include "output/text.h"
#include "system/fatal.h"

#include <stdlib.h>

int main(int count, char **arguments)
{
    ord_arena arena = ord_fatal_arena();
    ord_random random = ord_random_for(count > 1 ? strtoull(arguments[1], NULL, 10) : 0, 0);
    ord_dialect *dialect =
        ord_dialect_create(&ord_draft_dialect(&arena, &random, "d", ORD_DRAFT_PLAIN)->def);
    ord_context *context = ord_context_create();
    ord_report *report = ord_fatal_report();
    if (!dialect || !context || ord_dialect_load(dialect, context, 0, report) != ORD_OK ||
        ord_context_print_irdl(context, ORD_NAMES("d"), ord_write_to_file, stdout) != ORD_OK)
        ord_die("the dialect does not load");
    ord_report_destroy(report);
    ord_context_destroy(context);
    ord_dialect_destroy(dialect);
    ord_arena_release(&arena);
    return 0;
}
