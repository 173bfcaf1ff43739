/* Reading frames:
 *
 *      #4 0x7f0e1360cbd0 FUNCTION (/lib/libMLIR.so+0x3e0cbd0)       LLVM, through a symbolizer
 *     4  libMLIR.so 0x7f0e1360cbd0 FUNCTION + 160                   LLVM, without one
 *         #4 0x7f0e1360cbd0 in FUNCTION /src/Ops.cpp:12:3           a sanitizer
 */
#include "triage/stack.h"
#include "system/patterns.h"
#include "text/lexer.h"

#include <stdlib.h>

static const char system_modules[] = "libc.so* libc-2* libpthread* libstdc++* libc++* libgcc_s* "
                                     "libm.so* libsystem_* libasan* libubsan* libclang_rt* "
                                     "linux-vdso* ld-linux* unknown";
static const char signal_frames[] = "__restore_rt _sigtramp __kernel_rt_sigreturn";
static const char plumbing[] =
    "__* _start _sigtramp main abort raise gsignal pthread_kill killpg memcpy memmove memset "
    "memcmp memchr bcmp strlen strcmp strncmp strchr malloc calloc realloc free cfree operator* "
    "std::* gnu::* SignalHandler PrintStackTrace* *SignalHandler llvm::sys::* "
    "llvm::CrashRecoveryContext* llvm::llvm_unreachable_internal llvm::report_* "
    "llvm::cast* llvm::dyn_cast* llvm::isa* llvm::Cast* llvm::DefaultDoCastIfPossible* "
    "llvm::ValueIsPresent* llvm::SmallVector* llvm::ArrayRef* llvm::MutableArrayRef* "
    "llvm::function_ref* llvm::unique_function* llvm::detail::* llvm::iterator_* "
    "llvm::indexed_accessor* llvm::mapped_iterator* llvm::all_of llvm::any_of llvm::safe_* "
    "llvm::DenseMap* llvm::PointerIntPair* llvm::PointerUnion* llvm::TypeSwitch* "
    "mlir::detail::walk* mlir::RegisteredOperationName::Model* mlir::op_definition_impl::*";

/* Only the plain parts of a nested name, as in _ZN4mlir6vector6MaskOp6verifyEv. */
static const char *demangle(ord_arena *arena, ord_span name)
{
    ord_buffer plain = {.arena = arena};
    size_t at = strlen("_Z");
    while (at < name.length && strchr("NKL", name.text[at]))
        at++;
    while (at < name.length && ord_is_digit(name.text[at])) {
        char *start;
        size_t length = strtoul(name.text + at, &start, 10);
        at = (size_t)(start - name.text);
        if (at > name.length || length > name.length - at)
            break;
        ord_buffer_format(&plain, "%s%.*s", plain.count ? "::" : "", (int)length, start);
        at += length;
    }
    return plain.count ? ord_buffer_text(&plain) : ord_excerpt(arena, name);
}

const char *ord_function_name(ord_arena *arena, ord_span spelling)
{
    static const char anonymous[] = "(anonymous namespace)::";
    if (ord_span_starts(spelling, "_Z"))
        return demangle(arena, spelling);
    ord_buffer name = {.arena = arena};
    bool names_op = false;
    for (size_t at = 0, depth = 0; at < spelling.length; at++) {
        char c = spelling.text[at];
        ord_span rest = ord_span_from(spelling, spelling.text + at),
                 so_far = ord_buffer_span(&name);
        if (ord_span_starts(rest, anonymous)) {
            at += strlen(anonymous) - 1;
        } else if (!depth && ord_span_starts(rest, "operator") &&
                   (rest.length == 8 || !ord_is_word_part(rest.text[8]))) {
            ord_buffer_put(&name, "operator");
            break;
        } else if (c == '<' || (c == '(' && (depth || ord_span_starts(so_far, "decltype")))) {
            /* An op's own code is often inlined into this template, whose first argument it is. */
            names_op = !depth++ && ord_span_is(so_far, "mlir::Op");
            name.count = names_op ? 0 : name.count;
        } else if (depth) {
            depth -= c == ')' || (c == '>' && spelling.text[at - 1] != '-');
            names_op &= depth == 1 && c != ',';
            if (names_op)
                ord_buffer_char(&name, c);
        } else if (c == '(' || c == '[' || ord_span_starts(rest, " [") || (c == '.' && at)) {
            /* After a dot come a compiler's ".cold" and ".part.0". */
            break;
        } else if (c == ' ' || c == '*' || c == '&') {
            name.count = 0; /* That was the return type. */
        } else {
            ord_buffer_char(&name, c);
        }
    }
    return ord_excerpt(arena, ord_buffer_span(&name));
}

typedef struct raw_frame {
    unsigned long number;
    uint64_t address;
    ord_span module, function, line;
} raw_frame;

static ord_span take_word(ord_span *rest)
{
    *rest = ord_span_trim(*rest);
    const char *space = ord_span_find(*rest, " ");
    ord_span word = space ? ord_span_before(*rest, space) : *rest;
    *rest = ord_span_trim(ord_span_from(*rest, word.text + word.length));
    return word;
}

static const char *find_last(ord_span text, char c)
{
    return text.text && text.length ? memrchr(text.text, c, text.length) : NULL;
}

static ord_span base_name(ord_span path)
{
    const char *slash = find_last(path, '/');
    return slash ? ord_span_from(path, slash + 1) : path;
}

/* Takes "(MODULE+0xOFFSET)", "FILE:LINE" or "+ OFFSET" off the end. */
static void take_place(raw_frame *frame)
{
    ord_span *text = &frame->function;
    const char *build = ord_span_find(*text, "(BuildId");
    *text = ord_span_trim(build ? ord_span_before(*text, build) : *text);
    const char *open = find_last(*text, '('), *space = find_last(*text, ' ');
    ord_span place = open ? ord_span_from(*text, open + 1) : (ord_span){0};
    const char *plus = ord_span_find(place, "+0x"), *start = space ? space + 1 : text->text;
    if (plus || ord_span_starts(place, "<unknown module>")) {
        frame->module = plus ? base_name(ord_span_before(place, plus)) : ord_span_of("unknown");
        start = open;
    } else if (space && space > text->text && space[-1] == '+') {
        start = space - 1;
    } else if (!text->length || !ord_is_digit(text->text[text->length - 1]) ||
               !find_last(ord_span_from(*text, start), ':')) {
        /* A file with no line has at least a folder or an extension. */
        ord_span last = ord_span_from(*text, start);
        if (!space || find_last(last, ')') || !(find_last(last, '.') || find_last(last, '/')))
            return;
    } else {
        frame->line = base_name(ord_span_from(*text, start));
    }
    *text = ord_span_trim(ord_span_before(*text, start));
}

static bool read_frame(ord_span line, raw_frame *frame)
{
    ord_span number = take_word(&line);
    bool is_marked = ord_span_starts(number, "#");
    if (number.length <= is_marked || !ord_is_digit(number.text[is_marked]))
        return false;
    *frame = (raw_frame){strtoul(number.text + is_marked, NULL, 10), .module = ord_span_of("")};
    if (!is_marked)
        frame->module = base_name(take_word(&line));
    ord_span address = take_word(&line);
    if (!ord_span_starts(address, "0x"))
        return false;
    frame->address = strtoull(address.text, NULL, 16);
    if (ord_span_starts(line, "in "))
        take_word(&line);
    frame->function = line;
    take_place(frame);
    return true;
}

ord_stack ord_read_stack(ord_arena *arena, ord_span log)
{
    enum { MOST_FRAMES = 1024, HANDLER_FRAMES = 6, PAGE = 4096 };
    ord_stack stack = {0};
    bool is_in_handler = true;
    raw_frame frame;
    for (unsigned long last = 0; log.length && stack.depth < MOST_FRAMES;) {
        if (!read_frame(ord_span_line(&log), &frame))
            continue;
        if (frame.number < last)
            break;
        last = frame.number;
        const char *module = ord_excerpt(arena, frame.module);
        const char *name = ord_function_name(arena, frame.function);
        bool is_system = ord_name_matches(module, system_modules);
        bool is_plumbing = is_system || (!*name && ord_name_matches(module, "libLLVM*")) ||
                           ord_name_matches(name, plumbing);
        /* A handler's frames may have no names, and end where the C library delivered the signal.
         */
        is_in_handler &= stack.depth++ < HANDLER_FRAMES && (is_plumbing || !*name);
        if (is_in_handler && (is_system || ord_name_matches(name, signal_frames))) {
            stack.frames.count = 0;
            is_in_handler = false;
        }
        if (is_plumbing)
            continue;
        ORD_PUSH(arena, stack.frames,
                 (ord_frame){*name ? name
                                   : ord_format(arena, "%.*s+%03x", (int)strcspn(module, "."),
                                                module, (unsigned)(frame.address % PAGE)),
                             *name != '\0', module, ord_excerpt(arena, frame.line)});
    }
    return stack;
}
