/* Finding input files, and telling their formats apart. */
#include "input/source_file.h"
#include "system/fatal.h"
#include "text/split.h"

#include <errno.h>
#include <iconv.h>
#include <sys/stat.h>

static const char *const extensions[] = {".mlir", ".mlirbc", ".fir", ".hlfir", ".irdl"};

static bool has_ir_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < ORD_COUNT(extensions); i++)
        if (strcasecmp(dot, extensions[i]) == 0)
            return true;
    return false;
}

/* Links to folders are not followed, as they can form loops. */
static bool search(ord_arena *arena, const char *folder, ord_paths *found)
{
    ord_paths entries = {0};
    bool readable = ord_list_folder(arena, folder, &entries);
    if (!readable)
        ord_complain("%s: %s", folder, strerror(errno));
    for (size_t i = 0; i < entries.count; i++) {
        struct stat status;
        const char *path = entries.items[i];
        if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
            readable &= search(arena, path, found);
        else if (has_ir_extension(path) && (stat(path, &status) != 0 || S_ISREG(status.st_mode)))
            ORD_PUSH(arena, *found, path);
    }
    return readable;
}

bool ord_find_inputs(ord_arena *arena, ord_paths given, ord_paths *found)
{
    bool is_well = true;
    for (size_t i = 0; i < given.count; i++) {
        size_t before = found->count;
        if (strcmp(given.items[i], "-") == 0 || !ord_is_folder(given.items[i])) {
            ORD_PUSH(arena, *found, given.items[i]);
        } else if (!search(arena, given.items[i], found)) {
            is_well = false;
        } else if (found->count == before) {
            ord_complain("%s: the folder holds no .mlir, .mlirbc, .fir, .hlfir or .irdl file",
                         given.items[i]);
            is_well = false;
        }
    }
    return is_well;
}

typedef struct reading {
    ord_converter *converter;
    ord_arena *arena;
    ord_source_file *file;
    bool keeps_returns;
} reading;

/* Each reader returns NULL, or why it failed. */
static const char *read_text(reading *r, ord_span bytes)
{
    char *text = (char *)bytes.text;
    size_t length = bytes.length;
    if (!r->keeps_returns && memchr(text, '\r', length)) {
        /* A lone CR ends a line only in a file that has no other line ends. */
        bool has_feeds = memchr(text, '\n', length);
        length = 0;
        for (size_t i = 0; i < bytes.length; i++)
            if (text[i] != '\r' || i + 1 == bytes.length || text[i + 1] != '\n')
                text[length++] = (char)(text[i] == '\r' && !has_feeds ? '\n' : text[i]);
    }
    r->file->text = (ord_span){text, length};
    ord_splitter splitter = {.rest = r->file->text};
    for (ord_source module; ord_split_next(&splitter, &module);)
        ORD_PUSH(r->arena, r->file->modules, module);
    return NULL;
}

static const char *read_marked_utf8(reading *r, ord_span bytes)
{
    return read_text(r, (ord_span){bytes.text + 3, bytes.length - 3});
}

/* What PowerShell's `>` writes. */
static const char *read_utf16(reading *r, ord_span bytes)
{
    iconv_t decoder = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)decoder == -1)
        return "it is in UTF-16, which this system cannot decode";
    size_t left = bytes.length, room = 2 * bytes.length;
    char *in = (char *)bytes.text, *text = ORD_NEW(r->arena, char, room), *out = text;
    size_t result = iconv(decoder, &in, &left, &out, &room);
    iconv_close(decoder);
    if (result == (size_t)-1)
        return ord_format(r->arena, "it starts as UTF-16, but byte %zu is not",
                          bytes.length - left);
    r->keeps_returns = false;
    return read_text(r, (ord_span){text, (size_t)(out - text)});
}

static const char *read_bytecode(reading *r, ord_span bytes)
{
    ord_conversion whole = {.source = {bytes.text, bytes.length, 1}};
    if (!r->converter) {
        ORD_PUSH(r->arena, r->file->modules, whole.source);
        return NULL;
    }
    ord_convert(r->converter, r->arena, &whole, 1, true);
    if (whole.result == ORD_CONVERTER_MISSING)
        return "it is MLIR bytecode, and no mlir-opt is installed. Convert it with "
               "`" ORD_CONVERT_COMMAND "`, or name a tool with --convert-with";
    if (whole.result != ORD_CONVERTED)
        return ord_format(r->arena, "it is MLIR bytecode that `%s` could not convert: %s",
                          r->converter->command, ord_excerpt(r->arena, whole.text));
    ORD_PUSH(r->arena, r->file->modules, (ord_source){whole.text.text, whole.text.length, 1});
    return NULL;
}

static const struct {
    const char *magic;
    const char *(*read)(reading *r, ord_span bytes);
} formats[] = {
    {ORD_BYTECODE_MAGIC, read_bytecode},
    {"\xEF\xBB\xBF", read_marked_utf8},
    {"\xFF\xFE", read_utf16},
    {"\xFE\xFF", read_utf16},
    {"", read_text},
};

bool ord_read_source_file(ord_converter *converter, ord_arena *arena, const char *path,
                          bool keeps_returns, ord_source_file *file)
{
    *file = (ord_source_file){.path = strcmp(path, "-") == 0 ? "<stdin>" : path};
    ord_span bytes;
    const char *trouble = ord_read_file(arena, path, &bytes);
    if (!trouble) {
        size_t format = 0;
        while (!ord_span_starts(bytes, formats[format].magic))
            format++;
        trouble = formats[format].read(&(reading){converter, arena, file, keeps_returns}, bytes);
    }
    if (trouble)
        ord_complain("%s: %s", file->path, trouble);
    return !trouble;
}
