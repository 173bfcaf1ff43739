/* The grammar of the `{-# ... #-}` section. */
#include "text/parser.h"

static const char subject[] = "resource section";

static const ord_term *parse_spelling(ord_parser *p, const char *wanted)
{
    if (!ord_parse_at(p, ORD_TOKEN_WORD) && !ord_parse_at(p, ORD_TOKEN_STRING))
        ord_parse_unexpected(p, subject, wanted);
    return ord_make_string(p->module, ord_parse_take(p).span);
}

static void open_map(ord_parser *p)
{
    ord_parse_expect(p, ':', subject);
    ord_parse_expect(p, '{', subject);
}

static void parse_group(ord_parser *p, const char *section)
{
    ord_resource resource = {.section = section, .group = parse_spelling(p, "a dialect's name")};
    open_map(p);
    for (size_t count = 0; ord_parse_more(p, &count, '}', subject);) {
        resource.key = parse_spelling(p, "a key");
        ord_parse_expect(p, ':', subject);
        if (ord_parse_at(p, ORD_TOKEN_WORD) && !ord_parse_at_word(p, "true") &&
            !ord_parse_at_word(p, "false"))
            ord_parse_unexpected(p, subject, "a string, 'true' or 'false'");
        resource.value = parse_spelling(p, "a string, 'true' or 'false'");
        ORD_PUSH(&p->module->arena, p->module->resources, resource);
    }
}

void ord_parse_resources(ord_parser *p)
{
    static const char *const sections[] = {"dialect_resources", "external_resources"};
    ord_parse_take(p);
    for (bool first = true; !ord_parse_accept(p, ORD_TOKEN_CLOSE_METADATA); first = false) {
        if (!first && !ord_parse_accept(p, ','))
            ord_parse_unexpected(p, subject, "',' or '#-}'");
        const char *section = sections[ord_parse_at_word(p, sections[1])];
        if (!ord_parse_accept_word(p, section))
            ord_parse_unexpected(p, subject, "'dialect_resources' or 'external_resources'");
        open_map(p);
        for (size_t count = 0; ord_parse_more(p, &count, '}', subject);)
            parse_group(p, section);
    }
}
