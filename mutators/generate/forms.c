/* Recipes for valid ops at the edges of their rules, and for unusual spellings. */
#include "generate/generator.h"

typedef struct valid_form {
    const char *op;
    ord_form form;
} valid_form;

#define EIGHT(text) text text text text text text text text

static const valid_form arith_forms[] = {
    {"arith.addi", {"(tensor<Nxi32>, tensor<?xi32>) -> tensor<Nxi32>", NULL}},
    {"arith.mulf", {"(tensor<?xNxf32>, tensor<Mx?xf32>) -> tensor<?xNxf32>", NULL}},
    {"arith.andi", {"(tensor<Nxi8, 1>, tensor<?xi8, 1>) -> tensor<Nxi8, 1>", NULL}},
    {"arith.subi", {"(vector<[N]xi8>, vector<[N]xi8>) -> vector<[N]xi8>", NULL}},
    {"arith.addf", {"(f32, f32) -> f32", "fastmath = #arith<fastmath<fast>>"}},
    {"arith.negf", {"(f64) -> f64", "fastmath = #arith.fastmath<" EIGHT(EIGHT("nsz, ")) "afn>"}},
    {"arith.cmpi", {"(tensor<?xi8, 1>, tensor<?xi8, 1>) -> tensor<?xi1, 1>", "predicate = 9"}},
    {"arith.cmpf", {"(vector<[N]xf32>, vector<[N]xf32>) -> vector<[N]xi1>", "predicate = 15"}},
    {"arith.select", {"(i1, vector<Nx@>, vector<Nx@>) -> vector<Nx@>", NULL}},
    {"arith.select", {"(tensor<Nxi1>, tensor<Nx@>, tensor<Nx@>) -> tensor<Nx@>", NULL}},
    {"arith.addui_extended",
     {"(tensor<Nxi8>, tensor<Nxi8>) -> (tensor<Nxi8>, tensor<Nxi1>)", NULL}},
    {"arith.constant", {"() -> vector<[N]xi32>", "value = dense<M> : vector<[N]xi32>"}},
    {"arith.constant", {"() -> vector<2xi32>", "value = dense<[N, M]> : vector<2xi32>"}},
    {"arith.constant", {"() -> tensor<2xui8>", "value = dense<[N, M]> : tensor<2xui8>"}},
    {"arith.constant", {"() -> tensor<Mxi8>", "value = sparse<[[N]], [1]> : tensor<Mxi8>"}},
    {"arith.extui", {"(iN) -> iM", NULL}},
    {"arith.extsi", {"(tensor<?xiN, 1>) -> tensor<?xiM, 1>", NULL}},
    {"arith.trunci", {"(vector<[N]xiM>) -> vector<[N]xiN>", NULL}},
    {"arith.truncf", {"(f32) -> bf16", "roundingmode = 4 : i32"}},
    {"arith.bitcast", {"(memref<Nxf16>) -> memref<Nxi16>", NULL}},
    {"arith.bitcast", {"(!llvm.ppc_fp128) -> i128", NULL}},
    {"arith.extf", {"(f64) -> !llvm.ppc_fp128", NULL}},
    {"arith.index_cast", {"(memref<?xindex>) -> memref<?xi64>", NULL}},
    {"arith.scaling_extf", {"(vector<Nxf16>, vector<Nxf16>) -> vector<Nxf32>", NULL}},
    {"arith.scaling_truncf", {"(tensor<Nxf32>, tensor<Nxf16>) -> tensor<Nxf16>", NULL}},
};

#define GRID(results) "memref<NxMx@, affine_map<(d0, d1)[s0, s1] -> (" results ")>"
#define ROW(results) "memref<Nx@, affine_map<(d0) -> (" results ")>"
#define TILED "memref<Nx@, affine_map<(d0) -> (d0 floordiv 2, d0 mod 2)>"
#define SKEWED "memref<NxMx@, affine_map<(d0, d1) -> (d0 + d1, d1)>"
#define SHIFTED "memref<NxMx@, affine_map<(d0, d1) -> ((d0 + 1) * M + d1)>>"
#define UNSURE "memref<NxMx@, strided<[?, 1], offset: ?>>"
#define BACKWARDS "memref<Nx@, strided<[-1], offset: N>>"

static const valid_form memref_forms[] = {
    {"memref.alloc",
     {"(index, index) -> " GRID("d1 + s0, d0 + s1") ">", "operandSegmentSizes = array<i32: 0, 2>"}},
    {"memref.cast", {"(memref<NxMx@>) -> " GRID("d0 * s1 + s0 + d1") ">", NULL}},
    {"memref.cast", {"(" GRID("M * d0 + d1") ">) -> memref<?x?x@>", NULL}},
    {"memref.cast", {"(" BACKWARDS ") -> " ROW("N - d0") ">", NULL}},
    {"memref.cast", {"(" ROW("d0 * -1 + N") ">) -> " BACKWARDS, NULL}},
    {"memref.cast", {"(" ROW("-d0 + N") ">) -> " BACKWARDS, NULL}},
    {"memref.cast", {"(" GRID("d0 * M + d1 + s0 - s1") ">) -> " UNSURE, NULL}},
    {"memref.cast", {"(" GRID("d0 * (s0 + 1) + d1") ">) -> " UNSURE, NULL}},
    {"memref.cast", {"(" GRID("d0 * M + d1 + -s0") ">) -> " UNSURE, NULL}},
    {"memref.cast", {"(" SHIFTED ") -> memref<?x?x@, strided<[M, 1], offset: M>>", NULL}},
    {"memref.cast", {"(memref<0xNx0x@>) -> memref<0xNx0x@, strided<[?, ?, 1]>>", NULL}},
    {"memref.memory_space_cast", {"(" TILED ">) -> " TILED ", 1>", NULL}},
    {"memref.memory_space_cast", {"(" SKEWED ", 2>) -> " SKEWED ">", NULL}},
    {"memref.memory_space_cast", {"(" ROW("d0 * 2") ">) -> " ROW("2 * d0") ", 1>", NULL}},
    {"memref.memory_space_cast", {"(" ROW("d0 + 0") ">) -> memref<Nx@, 1>", NULL}},
    {"memref.memory_space_cast", {"(memref<Nx@>) -> " ROW("d0 * 1") ", 1>", NULL}},
    {"memref.realloc", {"(memref<Nx@, strided<[1]>>) -> memref<Mx@>", NULL}},
    {"memref.reshape",
     {"(memref<NxMx@, affine_map<(d0, d1) -> (d0 + 0, d1)>>, memref<?xi32>) -> memref<*x@>", NULL}},
    {"memref.dim", {"(" TILED ">, index) -> index", NULL}},
    {"memref.transpose",
     {"(memref<NxMx@>) -> memref<MxNx@, strided<[1, M]>>",
      "permutation = affine_map<(d0, d1) -> (d1 + 0, d0)>"}},
    {"memref.transpose",
     {"(" SHIFTED ") -> memref<MxNx@, strided<[1, M], offset: M>>",
      "permutation = affine_map<(d0, d1) -> (d1, d0)>"}},
    {"memref.expand_shape",
     {"(" SHIFTED ") -> memref<Nx1xMx@, strided<[M, M, 1], offset: M>>",
      "reassociation = [[0, 1], [2]], static_output_shape = array<i64: N, 1, M>"}},
    {"memref.subview",
     {"(" SHIFTED ") -> memref<NxNx@, strided<[M, 1], offset: M>>",
      "static_offsets = array<i64: 0, 0>, static_sizes = array<i64: N, N>, "
      "static_strides = array<i64: 1, 1>, operandSegmentSizes = array<i32: 1, 0, 0, 0>"}},
    {"memref.reinterpret_cast",
     {"(memref<*x@>) -> " SHIFTED,
      "static_offsets = array<i64: M>, static_sizes = array<i64: N, M>, "
      "static_strides = array<i64: M, 1>, operandSegmentSizes = array<i32: 1, 0, 0, 0>"}},
};

static void make_form(ord_generator *g, valid_form chosen)
{
    const ord_term *scalar = ord_random_scalar(g->e);
    ord_gen_form(g, chosen.op, ord_fill_form(g->e, chosen.form, scalar, scalar));
}

static void make_arith_form(ord_generator *g)
{
    make_form(g, ORD_PICK(g->e->random, arith_forms));
}

static void make_memref_form(ord_generator *g)
{
    make_form(g, ORD_PICK(g->e->random, memref_forms));
}

static const ord_recipe rows[] = {{"arith", 5, make_arith_form}, {"memref", 3, make_memref_form}};

const ord_recipe_table ord_form_recipes = {rows, ORD_COUNT(rows)};
