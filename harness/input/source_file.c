/* Finding input files, and telling their formats apart. */
#include "input/source_file.h"
#include "import/import.h"
#include "system/fatal.h"
#include "text/split.h"

#include <errno.h>
#include <iconv.h>
#include <ordeal/define.h>
#include <sys/stat.h>

static const char *const ir_extensions[] = {".mlir", ".mlirbc", ".fir", ".hlfir", ".irdl", NULL};
static const char *const dump_extensions[] = {".xml", ".txt", ".log", ".out", NULL};

static bool has_extension(const char *path, const char *const *extensions)
{
    const char *dot = strrchr(path, '.');
    while (dot && *extensions && strcasecmp(dot, *extensions) != 0)
        extensions++;
    return dot && *extensions;
}

static const char *read_source(ord_converter *converter, ord_arena *arena, const char *path,
                               bool keeps_returns, ord_source_file *file);

/* Such names are common, so only the contents can tell. */
static bool holds_dump(const char *path)
{
    ord_arena arena = ord_fatal_arena();
    ord_source_file file = {.path = path};
    read_source(NULL, &arena, path, false, &file);
    bool is_dump = file.xml ? ord_is_igv(ord_buffer_span(&file.xml->piece)) : file.is_dump;
    if (file.xml)
        ord_stream_close(file.xml);
    ord_arena_release(&arena);
    return is_dump;
}

static bool is_input(const char *path)
{
    struct stat status;
    bool is_there = stat(path, &status) == 0;
    if (is_there && !S_ISREG(status.st_mode))
        return false;
    return has_extension(path, ir_extensions) ||
           (has_extension(path, dump_extensions) && holds_dump(path));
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
        else if (is_input(path))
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
            ord_complain("%s: the folder holds no .mlir, .mlirbc, .fir, .hlfir or .irdl file, "
                         "and no dump of C2's graphs",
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
    r->file->is_dump = ord_is_print_ideal(r->file->text);
    ord_splitter splitter = {.rest = r->file->text};
    for (ord_source module; !r->file->is_dump && ord_split_next(&splitter, &module);)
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

/* XML that is no dump and holds none is the importer's to refuse, as is a dump cut very short. */
static bool is_other_xml(const ord_source_file *file, ord_span bytes)
{
    return !file->is_dump &&
           (has_extension(file->path, ORD_NAMES(".xml")) || ord_span_starts(bytes, "<?xml"));
}

static const char *read_source(ord_converter *converter, ord_arena *arena, const char *path,
                               bool keeps_returns, ord_source_file *file)
{
    ord_stream stream = ord_stream_open(arena, path);
    ord_span bytes = {stream.piece.items, stream.piece.count};
    bool is_igv = ord_is_igv(bytes);
    if (!is_igv) {
        if (ord_stream_take_all(&stream, &bytes))
            return stream.trouble;
        size_t format = 0;
        while (!ord_span_starts(bytes, formats[format].magic))
            format++;
        /* Reading text changes its bytes. */
        ord_span text = is_other_xml(file, bytes) ? ord_span_copy(arena, bytes) : bytes;
        const char *trouble =
            formats[format].read(&(reading){converter, arena, file, keeps_returns}, text);
        if (!is_other_xml(file, bytes))
            return trouble;
    }
    *file = (ord_source_file){.path = file->path,
                              .is_dump = true,
                              .xml = ord_arena_copy(arena, &stream, 1, sizeof stream)};
    return NULL;
}

bool ord_read_source_file(ord_converter *converter, ord_arena *arena, const char *path,
                          bool keeps_returns, ord_source_file *file)
{
    *file = (ord_source_file){.path = strcmp(path, "-") == 0 ? "<stdin>" : path};
    const char *trouble = read_source(converter, arena, path, keeps_returns, file);
    if (trouble)
        ord_complain("%s: %s", file->path, trouble);
    return !trouble;
}
