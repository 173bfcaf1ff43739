/* Messages about ordeal's own trouble. */
#include "system/fatal.h"
#include "report/report.h"
#include "system/colour.h"

#include <stdio.h>
#include <stdlib.h>

ORD_PRINTF(1, 0) static void complain(const char *format, va_list arguments)
{
    fflush(stdout);
    const ord_palette *paint = ord_palette_for(stderr);
    fprintf(stderr, "%sordeal:%s ", paint->bad, paint->plain);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void ord_complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
}

_Noreturn void ord_die(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
    /* Not exit(): nothing is freed on this path, and a leak report would bury the message. */
    _Exit(ORD_EXIT_TROUBLE);
}

static void out_of_memory(void *data, ord_status status)
{
    (void)data;
    (void)status;
    ord_die("out of memory");
}

ord_arena ord_fatal_arena(void)
{
    return (ord_arena){.escape = {.fail = out_of_memory}};
}

ord_report *ord_fatal_report(void)
{
    ord_report *report = ord_report_create();
    if (!report)
        ord_die("out of memory");
    report->arena = ord_fatal_arena();
    return report;
}
