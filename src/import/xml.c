/* Driving Expat. A handler that fails stops the parser, and never unwinds through it. */
#include "import/xml.h"
#include "support/limits.h"

#include <errno.h>
#include <expat.h>
#include <iconv.h>

/* ---- Encodings that Expat leaves to its user ---- */

/* The character that these bytes are; -1 if none, or -2 if they only start one. */
static int decode(iconv_t decoder, const char *bytes, size_t length)
{
    unsigned char wide[2];
    char *in = (char *)bytes, *out = (char *)wide;
    size_t room = sizeof wide;
    iconv(decoder, NULL, NULL, NULL, NULL);
    if (iconv(decoder, &in, &length, &out, &room) == (size_t)-1)
        return errno == EINVAL ? -2 : -1;
    iconv(decoder, NULL, NULL, &out, &room);
    return room ? -1 : wide[0] << 8 | wide[1];
}

static int XMLCALL decode_pair(void *decoder, const char *bytes)
{
    int character = decode(decoder, bytes, 2);
    return ORD_MAX(character, -1);
}

static void XMLCALL close_decoder(void *decoder)
{
    iconv_close(decoder);
}

static int XMLCALL learn_encoding(void *user, const XML_Char *name, XML_Encoding *encoding)
{
    (void)user;
    iconv_t decoder = iconv_open("UCS-2BE", name);
    if ((intptr_t)decoder == -1)
        return XML_STATUS_ERROR;
    for (int byte = 0; byte < 256; byte++)
        encoding->map[byte] = decode(decoder, &(char){(char)byte}, 1);
    encoding->data = decoder;
    encoding->convert = decode_pair;
    encoding->release = close_decoder;
    return XML_STATUS_OK;
}

/* A byte order mark outranks a declaration, which an editor leaves as it was. */
static XML_Parser create_parser(ord_span head)
{
    bool is_wide = ord_span_starts(head, "\xFF\xFE") || ord_span_starts(head, "\xFE\xFF");
    XML_Parser parser = XML_ParserCreate(is_wide                                 ? "UTF-16"
                                         : ord_span_starts(head, "\xEF\xBB\xBF") ? "UTF-8"
                                                                                 : NULL);
    if (parser)
        XML_SetUnknownEncodingHandler(parser, learn_encoding, NULL);
    return parser;
}

/* ---- The root element ---- */

typedef struct probe {
    XML_Parser parser;
    const char *wanted;
    bool is_found;
} probe;

static void XMLCALL see_root(void *user, const XML_Char *element, const XML_Char **attributes)
{
    (void)attributes;
    probe *p = user;
    p->is_found = strcmp(element, p->wanted) == 0;
    XML_StopParser(p->parser, XML_FALSE);
}

bool ord_xml_has_root(ord_span head, const char *element)
{
    enum { MOST = 64 << 10 };
    probe p = {create_parser(head), element, false};
    if (!p.parser)
        return false;
    XML_SetUserData(p.parser, &p);
    XML_SetStartElementHandler(p.parser, see_root);
    XML_Parse(p.parser, head.text, (int)ORD_MIN(head.length, MOST), XML_FALSE);
    XML_ParserFree(p.parser);
    return p.is_found;
}

/* ---- Reading ---- */

typedef struct reader {
    ord_importer *importer;
    const ord_xml_handlers *handlers;
    XML_Parser parser;
    ord_status status;
    uint64_t fed, fed_at_event; /* Bytes. */
    /* Of the event at hand. */
    const char *element, **attributes;
    ord_span text;
} reader;

/* Expat 2.9 deprecates the narrower forms. */
#if XML_MAJOR_VERSION * 100 + XML_MINOR_VERSION >= 209
#define CURRENT(what, parser) XML_GetCurrent##what##64(parser)
#else
#define CURRENT(what, parser) XML_GetCurrent##what(parser)
#endif

static ord_position position_of(const reader *r)
{
    uint64_t line = CURRENT(LineNumber, r->parser);
    uint64_t column = CURRENT(ColumnNumber, r->parser) + 1;
    return (ord_position){(uint32_t)ORD_MIN(line, UINT32_MAX),
                          (uint32_t)ORD_MIN(column, UINT32_MAX)};
}

static void guard(reader *r, void (*body)(void *))
{
    if (r->status != ORD_OK)
        return;
    r->fed_at_event = r->fed;
    r->status = ord_importer_try(r->importer, body, r);
    if (r->status != ORD_OK)
        XML_StopParser(r->parser, XML_FALSE);
}

/* So that limits do not hang on the size of the pieces. */
static void note_progress(reader *r)
{
    int64_t index = CURRENT(ByteIndex, r->parser);
    r->importer->bytes_read = (uint64_t)ORD_MAX(index, 0);
}

static void start(void *data)
{
    reader *r = data;
    note_progress(r);
    r->handlers->start(r->handlers->user, r->element, r->attributes, position_of(r));
}

static void end(void *data)
{
    reader *r = data;
    note_progress(r);
    r->handlers->end(r->handlers->user);
}

static void text(void *data)
{
    reader *r = data;
    r->handlers->text(r->handlers->user, r->text);
}

static void refuse_entity(void *data)
{
    reader *r = data;
    ord_importer_refuse(r->importer, ORD_INVALID, position_of(r), "XML",
                        "no declarations of entities, as a dump has none", "one");
}

static void refuse_token(void *data)
{
    reader *r = data;
    ord_importer_refuse(r->importer, ORD_PAST_LIMIT, position_of(r), "one tag or comment",
                        "at most 16 MiB", "more");
}

static void explain_error(void *data)
{
    reader *r = data;
    enum XML_Error error = XML_GetErrorCode(r->parser);
    if (error == XML_ERROR_NO_MEMORY)
        ord_arena_raise(&r->importer->arena, ORD_NO_MEMORY);
    /* Expat gives these four only at the end of the input. */
    if (error != XML_ERROR_NO_ELEMENTS && error != XML_ERROR_UNCLOSED_TOKEN &&
        error != XML_ERROR_PARTIAL_CHAR && error != XML_ERROR_UNCLOSED_CDATA_SECTION)
        ord_importer_refuse(
            r->importer, ORD_INVALID, position_of(r), "XML", "a well-formed document",
            ord_format(&r->importer->scratch, "this error: %s", XML_ErrorString(error)));
    r->handlers->cut_short(r->handlers->user, position_of(r));
}

static void XMLCALL on_start(void *user, const XML_Char *element, const XML_Char **attributes)
{
    reader *r = user;
    r->element = element;
    r->attributes = attributes;
    guard(r, start);
}

static void XMLCALL on_end(void *user, const XML_Char *element)
{
    (void)element;
    guard(user, end);
}

static void XMLCALL on_text(void *user, const XML_Char *bytes, int length)
{
    reader *r = user;
    r->text = (ord_span){bytes, (size_t)length};
    guard(r, text);
}

/* Markup that has no handler of its own. Entities could expand without bound. */
static void XMLCALL on_other(void *user, const XML_Char *bytes, int length)
{
    reader *r = user;
    r->fed_at_event = r->fed;
    if (ord_span_is((ord_span){bytes, (size_t)length}, "<!ENTITY"))
        guard(r, refuse_entity);
}

/* Returns false at the end. */
static bool feed(reader *r, ord_span bytes)
{
    enum { MOST_AT_ONCE = 1 << 20 };
    bool is_last = !bytes.length;
    do {
        size_t length = ORD_MIN(bytes.length, MOST_AT_ONCE);
        r->fed += length;
        if (XML_Parse(r->parser, bytes.text, (int)length, is_last) != XML_STATUS_OK) {
            guard(r, explain_error);
            return false;
        }
        /* Expat reads an unfinished token afresh with each piece. */
        if (r->fed - r->fed_at_event > ORD_MAX_XML_TOKEN)
            guard(r, refuse_token);
        bytes = length ? ord_span_from(bytes, bytes.text + length) : bytes;
    } while (bytes.length && r->status == ORD_OK);
    return !is_last && r->status == ORD_OK;
}

ord_status ord_xml_read(ord_importer *importer, const ord_xml_handlers *handlers, ord_pull_fn *pull,
                        void *source)
{
    ord_span bytes = pull(source);
    reader r = {importer, handlers, .parser = create_parser(bytes)};
    if (!r.parser)
        return ORD_NO_MEMORY;
    XML_SetUserData(r.parser, &r);
    XML_SetElementHandler(r.parser, on_start, on_end);
    XML_SetCharacterDataHandler(r.parser, on_text);
    XML_SetDefaultHandlerExpand(r.parser, on_other);
    while (feed(&r, bytes))
        bytes = pull(source);
    XML_ParserFree(r.parser);
    return r.status;
}
