/* What the C++ of predicates says of types and attributes. */
#include "verify/fixture.h"

#include "import/schema_file.h"
#include "schema/predicate.h"
#include "system/fatal.h"
#include "text/read_term.h"

static const char definitions[] =
    "{\"format\":1,\"dialects\":[{\"name\":\"d\",\"namespace\":\"mlir::d\"}],"
    "\"enums\":[{\"class\":\"mlir::d::Mode\",\"attribute_class\":\"mlir::d::ModeAttr\","
    "\"width\":32,\"cases\":[[\"fast\",1],[\"slow\",4]]},"
    "{\"class\":\"mlir::d::Side\",\"width\":32,\"cases\":[[\"left\",0],[\"right\",1]]}],"
    "\"rules\":[],\"traits\":[],\"ops\":[],\"terms\":["
    "{\"class\":\"mlir::d::PtrType\",\"kind\":\"type\",\"dialect\":\"d\",\"mnemonic\":\"ptr\","
    "\"parameters\":[{\"name\":\"address_space\",\"class\":\"unsigned\",\"optional\":true}],"
    "\"format\":\"(`<` $address_space^ `>`)?\",\"traits\":[\"Handle\"]},"
    "{\"class\":\"mlir::d::TileType\",\"kind\":\"type\",\"dialect\":\"d\",\"mnemonic\":\"tile\","
    "\"traits\":[\"ShapedType\"]},"
    "{\"class\":\"mlir::d::SideAttr\",\"kind\":\"attribute\",\"dialect\":\"d\","
    "\"mnemonic\":\"side\",\"parameters\":[{\"name\":\"value\",\"class\":\"::mlir::d::Side\"}],"
    "\"format\":\"$value\"}]}";

/* A letter for each term: Y, N or ?. */
static const char *verdicts(const char *predicate, const char *const *terms)
{
    static char letters[32];
    ord_arena arena = ord_fatal_arena();
    ord_schema *schema = ord_schema_create(&arena);
    assert_null(ord_schema_add(schema, ord_span_of(definitions), "definitions"));
    ord_module *module = ord_module_create(context);
    const ord_cpp *cpp = ord_cpp_read(&arena, schema, predicate);
    size_t count = 0;
    for (; terms[count]; count++) {
        const ord_term *term = ord_term_read(module, terms[count], &arena, NULL);
        assert_non_null(term);
        letters[count] = "NY?"[ord_cpp_test(cpp, term)];
    }
    letters[count] = '\0';
    ord_module_destroy(module);
    ord_arena_release(&arena);
    return letters;
}

#define SAYS(wanted, predicate, ...)                                                               \
    assert_string_equal(verdicts(predicate, ORD_NAMES(__VA_ARGS__)), wanted)
#define ISA(name) "(::llvm::isa<::mlir::" name ">($_self))"
#define AS(name) "::llvm::cast<::mlir::" name ">($_self)"

TEST(builtin_types_are_decided)
{
    SAYS("YNNN", "($_self.isSignlessInteger(32))", "i32", "si32", "i8", "!d.ptr");
    SAYS("YNY", "($_self.isBF16()) || " ISA("Float8E5M2Type"), "bf16", "f16", "f8E5M2");
    SAYS("YNN", ISA("ScalableVectorType"), "vector<2x[4]xi1>", "vector<4xi1>", "i1");
    SAYS("YNN",
         ISA("VectorType") "&& (" AS(
             "VectorType") ".getShape() == ::llvm::ArrayRef<int64_t>({2, 3}))",
         "vector<2x3xf32>", "vector<3x2xf32>", "tensor<2x3xf32>");
    SAYS("YN?", AS("ShapedType") ".getNumElements() * 2 >= 0x10", "tensor<2x4xi1>", "tensor<7xi1>",
         "tensor<?xi1>");
    SAYS("YN?", "[](::mlir::Type e) { return (e.isF32()); }(" AS("ShapedType") ".getElementType())",
         "memref<*xf32>", "tensor<f64>", "!d.tile<4xf32>");
}

TEST(builtin_attributes_are_decided)
{
    SAYS("YNNY", "!" AS("IntegerAttr") ".getValue().isNegative()", "0", "-1", "255 : ui8",
         "127 : i8");
    SAYS("YN", "llvm::is_contained({4, -16}, " AS("IntegerAttr") ".getInt())", "-16", "16");
    SAYS("YN", "!(" AS("IntegerAttr") ".getValue().getZExtValue() & (~(5u)))", "4 : i32",
         "2 : i32");
    SAYS("YYNN",
         ISA("ArrayAttr") " && ::llvm::all_of(" AS(
             "ArrayAttr") ", [&](::mlir::Attribute attr) {"
                          " return attr && (::llvm::isa<::mlir::FlatSymbolRefAttr>(attr)); })",
         "[]", "[@a, @b]", "[@a, @a::@b]", "@a");
    SAYS("YNN", ISA("DenseI32ArrayAttr") "&&" AS("DenseArrayAttr") ".size() == 2",
         "array<i32: 1, 2>", "array<i32: 1>", "array<i64: 1, 2>");
    SAYS("YNN", ISA("TypeAttr") "&& isa<::mlir::IndexType>(" AS("TypeAttr") ".getValue())", "index",
         "i1", "1 : index");
}

TEST(a_dialect_class_is_told_by_its_definition)
{
    SAYS("YYNNN?", ISA("d::PtrType"), "!d.ptr", "!d<ptr<1>>", "!d.tile<2>", "!e.ptr", "i1",
         "!d.other");
    SAYS("YN??", AS("d::PtrType") ".getAddressSpace() == 3", "!d.ptr<3>", "!d.ptr<1>", "!d.ptr",
         "!d.ptr<#e.space>");
    SAYS("YYN", AS("d::SideAttr") ".getValue() == ::mlir::d::Side::right", "#d<side right>",
         "#d.side<right>", "#d<side left>");
    SAYS("YNNN", ISA("d::ModeAttr"), "4 : i32", "2 : i32", "4 : i64", "#d.mode<slow>");
}

TEST(what_may_be_an_interface_is_never_refused)
{
    SAYS("YYN?N", ISA("ShapedType"), "tensor<i1>", "!d.tile<2>", "!d.ptr", "!e.any", "i1");
    SAYS("Y??", ISA("d::Handle"), "!d.ptr", "!d.tile<2>", "i1");
}

TEST(an_unknown_leaf_spoils_only_itself)
{
    SAYS("Y?", "(isGood($_self)) || ($_self.isIndex())", "index", "i1");
    SAYS("?N", "([&] { auto c = ')'; return f(\")\", c); }()) && ($_self.isIndex())", "index",
         "i1");
    SAYS("??", "!(isGood($_self))", "index", "i1");
    SAYS("??", "(($_self.isIndex())", "index", "i1");
}

TEST(a_deep_predicate_is_unknown)
{
    enum { DEPTH = 100000 };
    static char text[2 * DEPTH + 32];
    memset(text, '(', DEPTH);
    memset(text + DEPTH, ')', DEPTH);
    snprintf(text + (size_t)2 * DEPTH, 32, " || $_self.isIndex()");
    SAYS("Y?", text, "index", "i1");
    memset(text, '!', (size_t)2 * DEPTH);
    SAYS("?", text, "index");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(builtin_types_are_decided),
        CASE(builtin_attributes_are_decided),
        CASE(a_dialect_class_is_told_by_its_definition),
        CASE(what_may_be_an_interface_is_never_refused),
        CASE(an_unknown_leaf_spoils_only_itself),
        CASE(a_deep_predicate_is_unknown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
