/* The AFL++ harness, in persistent mode. Outside afl-fuzz it runs its standard input once. */
#include "entry/entry.h"
#include "system/fatal.h"

#include <stdlib.h>
#include <unistd.h>

/* afl-clang-fast defines these macros, in code that is not written for -Wconversion. */
#ifdef __AFL_FUZZ_TESTCASE_LEN
#pragma clang diagnostic ignored "-Wconversion"
__AFL_FUZZ_INIT();

static void serve(void)
{
    enum { RUNS_PER_PROCESS = 10000 };
    __AFL_INIT();
    const uint8_t *input = __AFL_FUZZ_TESTCASE_BUF;
    while (__AFL_LOOP(RUNS_PER_PROCESS)) {
        /* A copy of the exact size, so that ASan sees a read past its end. */
        size_t size = __AFL_FUZZ_TESTCASE_LEN;
        uint8_t *copy = malloc(size);
        if (size && !copy)
            ord_die("out of memory");
        ord_entry_run(size ? memcpy(copy, input, size) : copy, size, false);
        free(copy);
    }
}
#else
static void serve(void)
{
    ord_die("this harness was not built with afl-clang-fast");
}
#endif

int main(void)
{
    ord_entry_open();
    serve();
    return 0;
}
