/* Deliberate faults, to show that MSan and TSan can see into the library. Each ends normally where
 * no sanitizer watches. */
#include "support/buffer.h"

#include <ordeal/build.h>

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

static ord_context *context;
static ord_report *report;
static ord_arena arena;

enum { LENGTH = 16 };

static void parse(const char *text)
{
    ord_module *module;
    ord_module_parse(context, (ord_source){text, LENGTH, 1}, report, &module);
    ord_module_destroy(module);
}

static char *grow(char *items, size_t capacity)
{
    return ord_arena_grow(&arena, items, &capacity, capacity + LENGTH, 1);
}

static char *written(void)
{
    return memset(grow(NULL, 0), ' ', LENGTH);
}

static void read_written(void)
{
    parse(written());
}

/* An earlier use of the arena has written there. */
static void read_unwritten(void)
{
    written();
    ord_arena_release(&arena);
    parse(grow(NULL, 0));
}

static void read_outgrown(void)
{
    char *old = written();
    grow(old, LENGTH);
    parse(old);
}

/* The zeroed neighbour would hide it, but for the gap. */
static void read_past_the_end(void)
{
    char *text = written();
    ord_arena_alloc(&arena, LENGTH, 1);
    parse(text + 1);
}

/* Relaxed, so that it orders the threads in time and not for TSan. */
static atomic_bool is_defined;

static void *look_up(void *unused)
{
    while (!atomic_load_explicit(&is_defined, memory_order_relaxed))
        sched_yield();
    ord_context_parameter(context, "t.op", 0);
    return unused;
}

static void define_while_shared(void)
{
    static const ord_op_def def = {.name = "t.op"};
    pthread_t thread;
    if (pthread_create(&thread, NULL, look_up, NULL) != 0)
        return;
    ord_context_register(context, &def, report);
    atomic_store_explicit(&is_defined, true, memory_order_relaxed);
    pthread_join(thread, NULL);
}

int main(int count, char **arguments)
{
    static const struct {
        const char *name;
        void (*commit)(void);
    } faults[] = {{"none", read_written},
                  {"unwritten", read_unwritten},
                  {"outgrown", read_outgrown},
                  {"past-the-end", read_past_the_end},
                  {"define-while-shared", define_while_shared}};
    context = ord_context_create();
    report = ord_report_create();
    for (size_t i = 0; count == 2 && context && report && i < ORD_COUNT(faults); i++)
        if (strcmp(arguments[1], faults[i].name) == 0) {
            faults[i].commit();
            return 0;
        }
    return 2;
}
