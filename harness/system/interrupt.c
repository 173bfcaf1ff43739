/* The handler. */
#include "system/interrupt.h"
#include "system/fatal.h"

#include <signal.h>
#include <unistd.h>

/* A signal handler can reach nothing else. */
static volatile sig_atomic_t is_interrupted;

static void interrupt(int number)
{
    /* A terminal that closes may send two hang-ups. */
    if (is_interrupted && number != SIGHUP)
        _exit(ORD_EXIT_TROUBLE);
    is_interrupted = true;
}

void ord_catch_interrupts(void)
{
    struct sigaction action = {.sa_handler = interrupt}, hang_up;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* Under nohup it stays ignored. */
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
}

bool ord_is_interrupted(void)
{
    return is_interrupted;
}
