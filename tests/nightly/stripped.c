/* An *-opt tool with two faults, whose stacks have addresses and no names. MEND_RANK mends the
 * first.
 */
#include <execinfo.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

static void die(void)
{
    void *frames[8];
    int count = backtrace(frames, 8);
    fputs("Stack dump:\n", stderr);
    for (int i = 0; i < count && i < 3; i++)
        fprintf(stderr, " #%d %p (/opt/stripped-opt+0x1)\n", i, frames[i]);
    raise(SIGSEGV);
}

static void check_rank(const char *text)
{
#ifndef MEND_RANK
    if (strstr(text, "mock.rank"))
        die();
#endif
    (void)text;
}

static void check_body(const char *text)
{
    if (strstr(text, "mock.body"))
        die();
}

int main(void)
{
    static char text[1 << 20];
    size_t length = fread(text, 1, sizeof text - 1, stdin);
    check_rank(text);
    check_body(text);
    return fwrite(text, 1, length, stdout) != length;
}
