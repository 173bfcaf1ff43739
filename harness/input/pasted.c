/* Telling IR from prose, commands and stack dumps. */
#include "input/pasted.h"
#include "input/op_names.h"
#include "system/patterns.h"
#include "text/lexer.h"
#include "text/split.h"
#include "triage/stack.h"

typedef struct finder {
    ord_arena *arena;
    ord_sources modules;
} finder;

/* A copy, with the marks of quoted lines blanked. */
static ord_span unquote(ord_arena *arena, ord_span text)
{
    char *copy = ord_arena_text(arena, text.text, text.length);
    bool is_opening = true;
    for (size_t i = 0; i < text.length; i++) {
        bool is_mark = is_opening && copy[i] == '>' &&
                       (!i || copy[i - 1] == '\n' || text.text[i - 1] == '>' ||
                        (i > 1 && text.text[i - 2] == '>'));
        copy[i] = (char)(is_mark ? ' ' : copy[i]);
        is_opening = copy[i] == '\n' || (is_opening && copy[i] == ' ');
    }
    return (ord_span){copy, text.length};
}

static void add(finder *f, ord_source source)
{
    ord_splitter splitter = {{source.text, source.length}, .lines_read = source.first_line - 1};
    for (ord_source module; ord_split_next(&splitter, &module);)
        ORD_PUSH(f->arena, f->modules, module);
}

static bool opens_ir(ord_span line)
{
    ord_lexer lexer = ord_lexer_start((ord_source){line.text, line.length, 1});
    ord_token first = lexer.token;
    ord_lexer_next(&lexer);
    int second = lexer.token.kind;
    if (first.kind == ORD_TOKEN_HASH || first.kind == ORD_TOKEN_BANG)
        return second == '=';
    /* A sentence may open with an op's name too, but goes on with a word. */
    bool is_op = ord_op_of_line(line).length || ord_span_is(first.span, "module");
    return first.kind == ORD_TOKEN_OPEN_METADATA ||
           (is_op && second != ':' &&
            (second != ORD_TOKEN_WORD || ord_span_find(line, "{") || ord_span_find(line, "@") ||
             ord_span_find(line, "%")));
}

static long depth_change(ord_span line)
{
    long change = 0;
    for (ord_lexer lexer = ord_lexer_start((ord_source){line.text, line.length, 1});
         lexer.token.kind != ORD_TOKEN_END; ord_lexer_next(&lexer)) {
        int kind = lexer.token.kind;
        change += (kind == '{' || kind == '(' || kind == '[' || kind == ORD_TOKEN_OPEN_METADATA) -
                  (kind == '}' || kind == ')' || kind == ']' || kind == ORD_TOKEN_CLOSE_METADATA);
    }
    return change;
}

/* A run of IR goes on while a bracket is open, or the next line opens an op too. */
static void add_runs(finder *f, ord_source source)
{
    ord_source run = {0};
    long depth = 0;
    ord_span rest = {source.text, source.length};
    for (uint32_t number = source.first_line; rest.length; number++) {
        ord_span line = ord_span_line(&rest), trimmed = ord_span_trim(line);
        bool is_neutral = !trimmed.length || ord_span_starts(trimmed, "//");
        bool is_ir = !is_neutral && (depth > 0 || opens_ir(line)) &&
                     !ord_span_starts(trimmed, "PLEASE submit") && !ord_span_starts(trimmed, "$ ");
        if (is_ir) {
            run = run.text ? run : (ord_source){line.text, 0, number};
            run.length = (size_t)(rest.text - run.text);
            depth += depth_change(line);
        }
        if (run.text && (!rest.length || (!is_ir && !is_neutral))) {
            add(f, run);
            run = (ord_source){0};
            depth = 0;
        }
    }
}

/* People label IR with all sorts of languages, so a block is known by what it holds. */
static void add_block(finder *f, ord_span label, ord_source block)
{
    ord_span text = {block.text, block.length};
    bool is_session =
        ord_span_starts(ord_span_trim(text), "$ ") || ord_read_stack(f->arena, text).depth;
    if (ord_span_is(label, "mlir") && !is_session)
        add(f, block);
    else
        add_runs(f, block);
}

static size_t fence_length(ord_span line)
{
    size_t length = 0;
    while (length < line.length && line.text[length] == line.text[0] &&
           (line.text[0] == '`' || line.text[0] == '~'))
        length++;
    return length >= 3 ? length : 0;
}

static void add_fenced(finder *f, ord_span text)
{
    ord_source open = {0};
    ord_span label = {0};
    size_t fence = 0;
    for (uint32_t number = 1; text.length; number++) {
        ord_span whole = ord_span_line(&text), line = ord_span_trim(whole);
        size_t length = fence_length(line);
        if (!fence && length) {
            fence = length;
            label = ord_span_trim(ord_span_from(line, line.text + length));
            open = (ord_source){text.text, 0, number + 1};
        } else if (fence && ((length >= fence && length == line.length) || !text.length)) {
            /* A paste may end before its fence does. */
            open.length = (size_t)((length ? whole.text : text.text) - open.text);
            add_block(f, label, open);
            fence = 0;
        }
    }
}

ord_sources ord_pasted_modules(ord_arena *arena, const char *path, ord_span text)
{
    finder f = {.arena = arena};
    bool is_prose = ord_name_matches(path, "*.md *.txt *.markdown *.eml");
    /* A fence is no IR, but a fuzzer's bytes may hold one by chance. */
    if (!is_prose && (!ord_span_find(text, "```") || memchr(text.text, '\0', text.length)))
        return f.modules;
    text = unquote(arena, text);
    add_fenced(&f, text);
    if (is_prose && !f.modules.count)
        add_runs(&f, (ord_source){text.text, text.length, 1});
    return f.modules;
}
