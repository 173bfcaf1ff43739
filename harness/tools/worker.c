/* The driver of the MLIR worker; worker/protocol.h has the other side. */
#include "system/fatal.h"
#include "system/files.h"
#include "system/process.h"
#include "tools/drivers.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

struct ord_worker {
    pid_t owner; /* A process that is forked from it must start its own. */
    ord_process process;
    int socket;
    ord_worker_area *area;
};

void ord_tool_rest(ord_tool *tool)
{
    ord_worker *w = tool->worker;
    if (!w)
        return;
    w->process.ended |= w->owner != getpid();
    ord_process_close(&w->process);
    close(w->socket);
    munmap(w->area, sizeof *w->area);
    free(w);
    tool->worker = NULL;
}

typedef enum hearing { HEARD, SILENT, CALLED_OFF } hearing;

/* The worker keeps its own clock. This one is for a worker that is past even that. */
static hearing await_byte(const ord_worker *w, double seconds, ord_watch watch)
{
    double since = ord_seconds();
    size_t cursor = w->area->cursor;
    while (poll(&(struct pollfd){.fd = w->socket, .events = POLLIN}, 1, 100) <= 0) {
        if (!ord_goes_on(watch))
            return CALLED_OFF;
        since = cursor == w->area->cursor ? since : ord_seconds();
        cursor = w->area->cursor;
        if (ord_seconds() - since > seconds)
            return SILENT;
    }
    char byte;
    return read(w->socket, &byte, 1) == 1 ? HEARD : SILENT;
}

static ord_worker *start(ord_tool *tool, ord_arena *arena)
{
    enum { SECONDS_TO_START = 120 };
    if (tool->worker && tool->worker->owner == getpid())
        return tool->worker;
    ord_tool_rest(tool);
    ord_worker *w = tool->worker = calloc(1, sizeof *w);
    int sockets[2], memory;
    if (!w || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
        ord_die("cannot start the MLIR worker: %s", strerror(errno));
    *w = (ord_worker){getpid(), .socket = sockets[0],
                      .area = ord_share_memory(sizeof *w->area, &memory)};
    w->process = ord_process_fork(ord_span_of(""));
    if (!w->process.pid) {
        fcntl(sockets[1], F_SETFD, 0);
        /* Or each of its children would bind the same functions again. */
        setenv("LD_BIND_NOW", "1", 1);
        ord_process_exec((const char *[]){tool->worker_path, ord_format(arena, "%d", memory),
                                          ord_format(arena, "%d", sockets[1]), NULL});
    }
    close(memory);
    close(sockets[1]);
    if (await_byte(w, SECONDS_TO_START, (ord_watch){0}) != HEARD)
        ord_die("the MLIR worker does not start; it needs the MLIR that ordeal was built with, so "
                "install that or build ordeal again. It wrote: %s",
                ord_process_stderr(arena, &w->process).text);
    return w;
}

void ord_worker_open(ord_tool *tool, ord_arena *arena)
{
    tool->worker_path = ord_find_beside(arena, ".", "ordeal-mlir-worker");
    if (!tool->worker_path)
        ord_die("--target mlir needs MLIR's C API, and this build was made without it. Install "
                "mlir-22-tools libmlir-22-dev llvm-22 and build ordeal again, or "
                "give a tool instead: --target mlir-opt");
    const ord_worker_area *area = start(tool, arena)->area;
    tool->facts = (ord_tool_facts){.version = ord_format(arena, "MLIR %s", area->version),
                                   .major = (int)strtol(area->version, NULL, 10),
                                   .accepts_empty = true,
                                   .verifies = true,
                                   .allows_unregistered = true,
                                   .prints = true,
                                   .prints_generic = true};
    tool->patience = 0.05;
    tool->has_plain =
        area->tool[0] == '/' ? ord_exists(area->tool) : ord_find_program(arena, area->tool) != NULL;
    tool->plain = ord_format(arena, "%s" ORD_UNREGISTERED_FLAG, area->tool);
    if (tool->has_plain)
        ord_read_version(tool, arena, area->tool);
}

static ord_span copy_out(ord_arena *arena, const ord_worker_area *area, ord_worker_text text)
{
    return ord_span_copy(arena, (ord_span){area->bytes + text.start, text.length});
}

/* Returns how many it has loaded. Half of the room is left for what the worker writes. */
static size_t load(ord_worker_area *area, const ord_query *queries, size_t count)
{
    ord_buffer bytes = {.items = area->bytes, .capacity = sizeof area->bytes};
    size_t loaded = 0;
    for (; loaded < ORD_MIN(count, ORD_WORKER_ITEMS) && bytes.count < ORD_LARGEST_QUERY; loaded++) {
        ord_span text = queries[loaded].text;
        text.length = ORD_MIN(text.length, 2 * (size_t)ORD_LARGEST_QUERY);
        area->items[loaded] =
            (ord_worker_item){{bytes.count, text.length}, .ask = queries[loaded].ask};
        ord_append_defused(&bytes, text);
        ord_buffer_char(&bytes, '\0');
    }
    area->count = loaded;
    area->cursor = 0;
    area->used = bytes.count;
    area->ending = (ord_ending){0};
    return loaded;
}

static ord_span take_stderr(ord_arena *arena, const ord_worker *w)
{
    ord_span log = ord_process_stderr(arena, &w->process);
    if (log.length && ftruncate(w->process.err, 0) == 0)
        lseek(w->process.err, 0, SEEK_SET);
    return log;
}

/* Returns how many it has answered: all that fit, or those up to a death. */
static size_t serve(ord_tool *tool, const ord_manner *manner, ord_arena *arena, ord_query *queries,
                    size_t count)
{
    enum { GRACE_SECONDS = 5 };
    ord_worker *w = start(tool, arena);
    ord_worker_area *area = w->area;
    count = load(area, queries, manner->is_alone ? 1 : count);
    area->wants_fresh = manner->is_alone;
    area->limits = manner->limits;
    size_t largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = ORD_MAX(largest, queries[i].text.length);
    if (manner->is_hasty)
        area->limits.seconds = ORD_MIN(area->limits.seconds, ord_tool_patience(tool, largest));
    hearing heard = send(w->socket, "", 1, MSG_NOSIGNAL) == 1
                        ? await_byte(w, area->limits.seconds + GRACE_SECONDS, manner->watch)
                        : SILENT;
    size_t done = ORD_MIN(area->cursor, count);
    for (size_t i = 0; i < done; i++) {
        const ord_worker_item *item = &area->items[i];
        ord_reply_with_verdict(&queries[i], item->is_accepted, copy_out(arena, area, item->log));
        queries[i].printed = copy_out(arena, area, item->printed);
    }
    ord_death death = {area->ending, area->limits, .log = take_stderr(arena, w)};
    if (heard == SILENT)
        death.ending.overrun = ORD_PAST_TIME;
    if (heard != HEARD)
        ord_tool_rest(tool);
    if (done == count || heard == CALLED_OFF)
        return done;
    ord_reply_with_death(&queries[done], arena, &death);
    if (death.ending.overrun == ORD_PAST_TIME)
        tool->seconds_on_deaths += death.limits.seconds;
    return done + 1;
}

void ord_worker_ask(ord_tool *tool, const ord_manner *manner, ord_arena *arena, ord_query *queries,
                    size_t count)
{
    for (size_t done = 0; done < count && ord_goes_on(manner->watch);)
        done += serve(tool, manner, arena, queries + done, count - done);
}
