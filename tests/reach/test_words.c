/* Spellings and examples, learned from mlir-opt with a schema that says little of its dialects. */
#include "examples/examples.h"
#include "schema/fixture.h"
#include "system/files.h"

#include <setjmp.h>
#include <stdio.h>

#include <cmocka.h>

/* It dies on one address space, and on one constant. */
#define TARGET                                                                                     \
    "sh -c 'in=$(cat); case $in in *\"ptr<77>\"* | *7777*) kill -SEGV $$ ;; esac; "                \
    "printf \"%s\\n\" \"$in\" | mlir-opt-22 \"$@\"' sh"

static const char *const definitions[] = {
    "{'format':1,'dialects':["
    "{'name':'arith','namespace':'mlir::arith'},{'name':'cf','namespace':'mlir::cf'},"
    "{'name':'func','namespace':'mlir::func'},{'name':'gpu','namespace':'mlir::gpu'},"
    "{'name':'llvm','namespace':'mlir::LLVM','spellings':['!llvm.ptr<77>','!llvm.nothing',"
    "'!llvm.struct<~pair~, (i8, i8)>','!llvm.array<2 x !toy.box>']},"
    "{'name':'scf','namespace':'mlir::scf'},{'name':'spirv','namespace':'mlir::spirv'},"
    "{'name':'toy','namespace':'toy'}],"
    "'enums':[{'class':'mlir::gpu::Dimension','width':32,'cases':[['x',0],['w',1],['z',2]]}],"
    "'rules':[{'summary':'a','predicate':'isa<::mlir::gpu::MMAMatrixType>($_self)'},"
    "{'summary':'b','predicate':'isa<::mlir::gpu::SparseSpMatHandleType>($_self)'},"
    "{'summary':'c','predicate':'isa<::mlir::VectorType>($_self) && "
    "isa<::mlir::LLVM::LLVMPointerType>(element)'}],"
    "'traits':[{'name':'IsTerminator'},{'name':'HasParent','arguments':['gpu.launch']}],"
    "'terms':["
    "{'class':'mlir::gpu::DimensionAttr','kind':'attribute','dialect':'gpu','mnemonic':'dim',"
    "'format':'$value','parameters':[{'name':'value','class':'::mlir::gpu::Dimension'}]},"
    "{'class':'mlir::LLVM::LLVMPointerType','kind':'type','dialect':'llvm','mnemonic':'ptr',"
    "'format':'(`<` $space^ `>`)?','parameters':[{'name':'space','class':'unsigned',"
    "'optional':true}]},"
    "{'class':'mlir::LLVM::LLVMArrayType','kind':'type','dialect':'llvm','mnemonic':'array',"
    "'format':'`<` $size `x` custom<Pretty>($element) `>`','parameters':["
    "{'name':'element','class':'Type'},{'name':'size','class':'uint64_t'}]},"
    "{'class':'mlir::spirv::EntryPointABIAttr','kind':'attribute','dialect':'spirv',"
    "'mnemonic':'entry_point_abi','format':'`<` struct(params) `>`','parameters':["
    "{'name':'subgroup_size','class':'std::optional<int>'}]},"
    "{'class':'toy::BoxType','kind':'type','dialect':'toy','mnemonic':'box'}],",

    "'ops':["
    "{'name':'arith.addf','class':'A','examples':['%sum = arith.addf %a, %b // Two of them.\\n"
    "    : vector<3xf16>']},"
    "{'name':'arith.constant','class':'B','examples':['%c = arith.constant 7777 : i32']},"
    "{'name':'arith.mulf','class':'C'},"
    "{'name':'arith.subi','class':'D','examples':['%d = arith.subi %a, %b : f32']},"
    "{'name':'cf.br','class':'E','examples':['cf.br ^next(%x, %y : i8, f64)']},"
    "{'name':'func.call','class':'F','examples':['%r = func.call @far(%x) : (i16) -> f32']},"
    "{'name':'gpu.launch','class':'G','regions':[{'name':'body','rule':0}],'examples':['"
    "gpu.launch blocks(%i, %j, %k) in (%a = %n, %b = %n, %c = %n)\\n"
    "    threads(%x, %y, %z) in (%d = %n, %e = %n, %f = %n) {\\n  ...\\n"
    "  %v = fetch %x\\n  %w = arith.mulf %v, %v : f64\\n}']},"
    "{'name':'gpu.made_up','class':'H','operands':[{'name':'a','rule':0},{'name':'b','rule':1},"
    "{'name':'c','rule':2}]},"
    "{'name':'gpu.terminator','class':'I','traits':[0,1]},"
    "{'name':'scf.execute_region','class':'J','examples':['scf.execute_region <clauses> {\\n"
    "  scf.yield\\n}']}]}"};

static ord_arena arena;
static ord_schema *schema;
static ord_tool *tool;
static const ord_manner manner = {{30, 2048}, .spares_symbols = true};
static ord_buffer deaths = {.arena = &arena};

static void note_death(void *user, const ord_query *query)
{
    assert_int_equal(query->reply, ORD_DIED);
    ord_buffer_add(user, query->text.text, query->text.length);
}

static ord_vocabulary learn(const char *const *dialects, size_t count)
{
    return ord_learn_vocabulary(&arena, schema, (ord_subject){dialects, count}, tool, &manner,
                                note_death, &deaths);
}

/* The first that starts so, or NULL. */
static const ord_spelling *first(ord_vocabulary words, const char *start)
{
    for (size_t i = 0; i < words.count; i++)
        if (ord_span_starts(ord_span_of(words.items[i].text), start))
            return &words.items[i];
    return NULL;
}

static void expect(ord_vocabulary words, const char *start, const char *cpp_class)
{
    if (!first(words, start))
        fail_msg("nothing starts with %s", start);
    assert_string_equal(first(words, start)->cpp_class, cpp_class);
}

static void spellings_come_from_formats_names_and_errors(void **state)
{
    (void)state;
    ord_vocabulary words = learn((const char *[]){"gpu", "toy"}, 2);
    expect(words, "#gpu<dim x>", "mlir::gpu::DimensionAttr");
    expect(words, "#gpu<dim z>", "mlir::gpu::DimensionAttr");
    assert_null(first(words, "#gpu<dim w>"));
    expect(words, "!gpu.sparse.spmat_handle", "mlir::gpu::SparseSpMatHandleType");
    expect(words, "!gpu.mma_matrix<4x4x", "mlir::gpu::MMAMatrixType");
    assert_string_equal(first(words, "!llvm.ptr")->text, "!llvm.ptr");
    expect(words, "!llvm.ptr<", "mlir::LLVM::LLVMPointerType");
    expect(words, "!llvm.array<1 x ptr>", "mlir::LLVM::LLVMArrayType");
    expect(words, "vector<4x!llvm.ptr>", "mlir::VectorType");
    assert_null(first(words, "!llvm.nothing"));
    assert_null(first(words, "#spirv"));
    assert_null(first(words, "!llvm.ptr<77>"));
    assert_non_null(strstr(ord_buffer_text(&deaths), "!llvm.ptr<77>"));

    /* One context takes them all, though records' names would clash if they were kept. */
    ord_buffer all = {.arena = &arena};
    expect(words, "!llvm.struct<\"", "");
    for (size_t i = 0; i < words.count; i++) {
        assert_null(strstr(words.items[i].text, "toy"));
        ord_buffer_format(&all, "\"a.b\"() {c = %s} : () -> ()\n", words.items[i].text);
    }
    ord_query query = {.text = ord_buffer_span(&all)};
    ord_tool_ask(tool, &manner, &arena, &query, 1);
    assert_int_equal(query.reply, ORD_ACCEPTED);
}

static void spellings_are_the_same_each_time(void **state)
{
    (void)state;
    ord_vocabulary a = learn((const char *[]){"spirv"}, 1), b = learn((const char *[]){"spirv"}, 1);
    assert_string_equal(first(a, "#")->text, "#spirv.entry_point_abi<subgroup_size = 1>");
    assert_true(a.count > 2);
    assert_int_equal(a.count, b.count);
    for (size_t i = 0; i < a.count; i++)
        assert_string_equal(a.items[i].text, b.items[i].text);
}

static void examples_become_modules(void **state)
{
    static const struct {
        const char *op, *part;
    } cases[] = {
        {"arith.addf", "(vector<3xf16>, vector<3xf16>) -> vector<3xf16>"},
        {"arith.mulf", "(f64, f64) -> f64"},
        {"cf.br", "(i8, f64) -> ()"},
        {"func.call", "function_type = (i16) -> f32, sym_name = \"far\""},
        {"gpu.launch", "\"gpu.terminator\"()"},
        {"scf.execute_region", "\"scf.yield\"()"},
        {"arith.subi", NULL},
        {"arith.constant", NULL},
    };
    const ord_schema_op *ops[ORD_COUNT(cases)];
    (void)state;
    for (size_t i = 0; i < ORD_COUNT(cases); i++)
        ops[i] = ord_schema_op_named(schema, ord_span_of(cases[i].op));
    const ord_op_examples *found =
        ord_complete_examples(&arena, schema, (ord_vocabulary){0}, ops, ORD_COUNT(ops), tool,
                              &manner, note_death, &deaths);
    for (size_t i = 0; i < ORD_COUNT(cases); i++) {
        bool has_part = false;
        for (size_t j = 0; j < found[i].modules.count; j++) {
            ord_span module = found[i].modules.items[j];
            assert_non_null(ord_span_find(module, ord_format(&arena, "\"%s\"(", cases[i].op)));
            has_part |= !cases[i].part || ord_span_find(module, cases[i].part);
        }
        if (has_part != (cases[i].part != NULL))
            fail_msg("%s has %zu modules: %s", cases[i].op, found[i].modules.count,
                     found[i].blocker.text);
    }
    assert_non_null(ord_span_find(found[6].blocker, "must be signless-integer-like"));
    assert_non_null(strstr(ord_buffer_text(&deaths), "arith.constant 7777"));
}

static int set_up(void **state)
{
    (void)state;
    schema = ord_schema_create(&arena);
    add_definitions(schema, ord_format(&arena, "%s%s", definitions[0], definitions[1]));
    tool = ord_tool_open(&arena, TARGET, manner.limits);
    return 0;
}

int main(void)
{
    enum { SKIPPED = 77 };
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_come_from_formats_names_and_errors),
        cmocka_unit_test(spellings_are_the_same_each_time),
        cmocka_unit_test(examples_become_modules),
    };
    bool has_tool = ord_find_program(&arena, "mlir-opt-22");
    if (!has_tool)
        puts("skipped: mlir-opt-22 is not installed");
    int status = has_tool ? cmocka_run_group_tests(tests, set_up, NULL) : SKIPPED;
    ord_arena_release(&arena);
    return status;
}
