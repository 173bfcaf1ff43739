/* Streams and scripted writes from the command line. */
#include "input/world.h"
#include "input/arguments.h"
#include "system/files.h"
#include "text/lexer.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

/* Moves past the digits and the `end` that must follow them. */
static bool take_natural(const char **text, char end, uint64_t *number)
{
    char *after = NULL;
    errno = 0;
    *number = strtoull(*text, &after, 10);
    if (!isdigit((unsigned char)**text) || errno || *after != end)
        return false;
    *text = after + 1;
    return true;
}

static bool read_hex(ord_arena *arena, const char *digits, ord_span *bytes)
{
    size_t length = strlen(digits) / 2;
    char *made = ORD_NEW(arena, char, length + 1);
    *bytes = (ord_span){made, length};
    if (strspn(digits, "0123456789abcdefABCDEF") != 2 * length || digits[2 * length])
        return false;
    for (size_t i = 0; i < length; i++)
        made[i] = (char)(16 * ord_hex_value(digits[2 * i]) + ord_hex_value(digits[2 * i + 1]));
    return true;
}

const char *ord_read_stream(ord_arena *arena, const char *text, ord_world *world)
{
    bool is_negative = *text == '-';
    uint64_t number;
    text += is_negative;
    if (!take_natural(&text, '=', &number) || number > (uint64_t)INT32_MAX + is_negative || !*text)
        return "wanted FD=FILE or FD=0xBYTES, where FD fits an i32";
    ord_given_stream stream = {.descriptor = (int32_t)(is_negative ? 0 - number : number)};
    for (size_t i = 0; i < world->streams.count; i++)
        if (world->streams.items[i].descriptor == stream.descriptor)
            return "that descriptor has a stream already";
    const char *fault = NULL;
    if (!ord_text_starts(text, "0x"))
        fault = ord_read_file(arena, text, &stream.bytes);
    else if (!read_hex(arena, text + 2, &stream.bytes))
        fault = "wanted two hexadecimal digits for each byte";
    if (!fault)
        ORD_PUSH(arena, world->streams, stream);
    return fault;
}

/* ---- Writes ---- */

void ord_add_scripted_write(ord_arena *arena, ord_world *world, ord_scripted_write write)
{
    ORD_PUSH(arena, world->writes, write);
    ord_scripted_write *writes = world->writes.items;
    for (size_t i = world->writes.count - 1; i && writes[i - 1].yield > write.yield; i--) {
        writes[i] = writes[i - 1];
        writes[i - 1] = write;
    }
}

typedef struct target {
    ord_form form;
    uint64_t bytes;
} target;

static const char *find_global(ord_arena *arena, const ord_entry *entry, ord_span name, target *t)
{
    const ord_op *global = ord_find_top_symbol(entry->module, "memref.global", name);
    if (!global)
        return ord_format(arena, "there is no global @%s", ord_excerpt(arena, name));
    if (ord_op_peek_attr(global, "constant"))
        return ord_format(arena, "@%s is constant", ord_excerpt(arena, name));
    t->form = ord_form_of(ord_op_peek_attr(global, "type"), arena);
    if (!t->form.kind || !ord_op_peek_attr(global, "initial_value"))
        return ord_format(arena, "the interpreter cannot hold @%s", ord_excerpt(arena, name));
    t->bytes = ord_form_bytes(&t->form, NULL);
    return NULL;
}

static const char *find_argument(ord_arena *arena, const ord_entry *entry, uint64_t index,
                                 target *t)
{
    if (index >= entry->count || !ord_form_is_memory(&entry->forms[index]))
        return ord_format(arena, "the function has no argument %" PRIu64 " that is memory", index);
    *t = (target){entry->forms[index], entry->arguments[index].bytes.size};
    return NULL;
}

static bool take_target(const char **text, ord_scripted_write *write)
{
    uint64_t argument = 0;
    const char *bracket = strchr(*text, '[');
    if (**text == '@' && bracket) {
        write->global = (ord_span){*text + 1, (size_t)(bracket - *text - 1)};
        *text = bracket + 1;
    } else if (!take_natural(text, '[', &argument)) {
        return false;
    }
    write->argument = argument;
    return true;
}

const char *ord_read_scripted_write(ord_arena *arena, const char *text, const ord_entry *entry,
                                    ord_world *world)
{
    ord_scripted_write write = {0};
    uint64_t index;
    if (!take_natural(&text, ':', &write.yield) || !take_target(&text, &write) ||
        !take_natural(&text, ']', &index) || *text++ != '=')
        return "wanted N:TARGET[INDEX]=VALUE, as in 1:@flag[0]=7 or 2:0[3]=7";
    target t = {0};
    const char *fault = write.global.text ? find_global(arena, entry, write.global, &t)
                                          : find_argument(arena, entry, write.argument, &t);
    if (fault)
        return fault;
    write.numeric = t.form.numeric;
    size_t each = ord_numeric_bytes(write.numeric);
    if (index >= t.bytes / each)
        return ord_format(arena, "wanted an index below %" PRIu64 ", got %" PRIu64, t.bytes / each,
                          index);
    write.at = index * each;
    if (!(fault = ord_read_scalar(arena, entry->module, text, write.numeric, &write.cell)))
        ord_add_scripted_write(arena, world, write);
    return fault;
}
