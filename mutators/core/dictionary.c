/* A dictionary for byte-level fuzzers: the syntax's own tokens, then the registry's names. */
#include "core/mutation.h"
#include "ideal/ideal.h"

/* clang-format off */
static const char *const syntax[] = {
    "() : () -> ()", " : ", " -> ", "({", "})", "}, {", "<{", "}>", "^bb0:", "^bb1", "[^bb1]",
    "^bb1(%a: i32):", "%0", "%0 = ", "%0:2 = ", "%0#1", "%arg0", "@a", "@a::@b", "#a", "#a = ", "!a",
    "!a = ", "#a.b<", "!a.b<", "{-#", "#-}", "dialect_resources: {", "external_resources: {",
    "i1", "i32", "i64", "si8", "ui64", "i128", "index", "f32", "bf16", "f8E5M2", "none", "complex<",
    "tuple<", "vector<", "tensor<", "memref<", "4x", "?x", "*x", "[4]x", "strided<[", "offset: ",
    "true", "false", "unit", "0x7F", "1.0e+3", "-9223372036854775808", "array<i32: ", "array<i64: ",
    "dense<", "sparse<", "dense_resource<", "distinct[0]<", "affine_map<(d0)[s0] -> (",
    "affine_set<(d0) : (", " floordiv ", " ceildiv ", " mod ", " >= 0", " == 0", "loc(", "unknown",
    "callsite(", " at ", "fused[", ":1:2 to 3:4",
};
/* clang-format on */

/* Each entry once; the map stands in the buffer's arena. */
static void add(ord_buffer *out, ord_map *seen, const char *before, const char *text,
                const char *after)
{
    void **slot = ord_map_at(seen, ord_span_of(text));
    if (*slot)
        return;
    *slot = seen;
    ord_buffer_format(out, "\"%s", before);
    for (; *text; text++) {
        bool is_plain = *text >= ' ' && *text <= '~' && *text != '"' && *text != '\\';
        ord_buffer_format(out, is_plain ? "%c" : "\\x%02X", (unsigned char)*text);
    }
    ord_buffer_format(out, "%s\"\n", after);
}

void ord_write_dictionary(const ord_context *context, ord_buffer *out)
{
    ord_map seen = {.arena = out->arena};
    for (size_t i = 0; i < ORD_COUNT(syntax); i++)
        add(out, &seen, "", syntax[i], "");
    for (size_t i = 0; i < context->terms.count; i++)
        add(out, &seen, context->terms.items[i]->kind == ORD_TYPE_DIALECT ? "!" : "#",
            context->terms.items[i]->def.name, "");
    for (size_t i = 0; i < ord_num_c2_classes; i++)
        add(out, &seen, "\\\"" ORD_IDEAL ".", ord_c2_classes[i].name, "\\\"");
    for (size_t i = 0; i < context->ops.count; i++) {
        const ord_op_info *info = context->ops.items[i];
        const ord_field_list *attributes = &info->by_kind[ORD_FIELD_ATTRIBUTE];
        add(out, &seen, "\\\"", info->def->name, "\\\"");
        for (size_t k = 0; k < attributes->fields.count; k++)
            add(out, &seen, "", attributes->fields.items[k]->name, " = ");
        for (ord_field_kind kind = ORD_FIELD_OPERAND; kind <= ORD_FIELD_RESULT; kind++)
            if (ord_info_segments_name(info, kind))
                add(out, &seen, "", ord_info_segments_name(info, kind), " = ");
    }
}
