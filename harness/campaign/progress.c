/* The live line. */
#include "campaign/campaign.h"
#include "report/codes.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

void ord_clear_progress(void)
{
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
}

void ord_show_progress(ord_campaign *c, const char *activity)
{
    bool is_terminal = isatty(STDERR_FILENO);
    double seconds = ord_campaign_seconds(c);
    /* A log gets a line now and then, and fewer as the campaign grows old. */
    if (seconds - c->last_shown < (is_terminal ? 0.25 : ORD_MIN(2 + seconds / 10, 60)))
        return;
    c->last_shown = seconds;
    ord_tally t = ord_campaign_tally(c);
    char reached[48];
    if (c->sandbox.tool)
        snprintf(reached, sizeof reached, "ops %" PRIu64, t.ops);
    else
        snprintf(reached, sizeof reached, "codes %zu/%zu", ord_tally_num_codes(&t), ord_num_codes);
    ord_clear_progress();
    if (activity)
        fprintf(stderr, "%4.0f s  %s", seconds, activity);
    else
        fprintf(stderr, "%4.0f s  %" PRIu64 " runs (%.0f/s)  %s  corpus %" PRIu64 "  findings %zu",
                seconds, t.runs, (double)t.runs / seconds, reached, c->num_imported + t.saved,
                c->findings.count);
    fputs(is_terminal ? "" : "\n", stderr);
}
