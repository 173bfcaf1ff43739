// Every kind of generic syntax, mostly as no printer would write it. spellings.printed is what
// `ordeal print` makes of it.

"t.types"() {
  a = [i0, si7, ui064, index, none, bf16, tf32, f80, f128, f8E4M3B11FNUZ, f4E2M1FN],
  b = [complex<i1>, tuple<>, tuple<none, () -> ()>, (() -> ()) -> (i1), () -> (() -> ())],
  c = [vector<f32>, vector<2 x [ 4 ] x index>, tensor<0x1xbf16>, tensor<* x f32>],
  d = [tensor<?x4xf32, "encoding">, tensor<2xf32, >, memref<*xf32, 1>, memref<f32, 0 : i32>],
  e = [memref<2xf32, affine_map<(i) -> (i)>>, memref<2xf32, strided<[-1], offset: ?>, {space}>],
  f = memref<2xf32, strided<[2]>, affine_map<(i) -> (i + 1)>>
} : () -> ()

// -----

"t.scalars"() {
  "needs quotes" = unit, i32, true = false,
  a = [255 : i8, 255 : ui8, -1 : i1, 0x10 : index, 18446744073709551615, - 1 : i128],
  b = [-170141183460469231731687303715884105728 : i128, 18446744073709551615 : ui128],
  c = [1., -0.0 : bf16, 1.5e-3 : f32, 0x7FC00000 : f32],
  d = ["\00\ff\n\t\"\\é", "typed" : i32, "untyped" : none, @a :: @"b" :: @"c d"],
  e = [distinct[18446744073709551615]<>, distinct[2]<distinct[7]<unit>>]
} : () -> ()

// -----

"t.elements"() {
  a = [array<i1: true, false>, array<i8>, array<i8: 255>, array<ui8: -1>, array<f32: -2.0, 0x0>],
  b = [array<i128: -1, 340282366920938463463374607431768211455>],
  c = [dense<> : tensor<0xi8>, dense<[[],[]]> : tensor<2x0xi8>, dense<true> : vector<[4]xi1>],
  d = [dense<[[1,2],[3,- 4]]> : tensor<2x2xi8>, dense<(1.0,2.0)> : tensor<2xcomplex<f32>>],
  e = [dense<"0x01000200"> : tensor<2xi16>, dense<["a","b"]> : tensor<2x!t.string>],
  f = [sparse<> : tensor<3xi8>, sparse<[[0,1]],5> : tensor<3x3xi8>],
  g = [dense_resource<blob> : tensor<1xi8>, dense_resource<__elided__> : tensor<?xi8>]
} : () -> ()

{-#
  dialect_resources: {builtin: {blob: "0x0100000007"}},
  external_resources: {mlir_reproducer: {pipeline: "builtin.module(cse)", disable_threading: true}}
#-}

// -----

"t.affine"() {
  a = affine_map<()[] -> ()>,
  b = affine_map<(i, mod)[n] -> (((i))-1, i - (n - 1), -(i mod 2), -i mod 2, mod ceildiv (n * 2))>,
  c = affine_map<(i) -> (i floordiv 2 * 2 + i mod 2)>,
  d = affine_set<(i)[n] : (i >= 0, i <= n, i + 1 == n)>,
  e = affine_set<(i) : ()>
} : () -> ()

// -----

!int = i32
#pair = [!int, !int]
#unused = 1
"t.dialects"() <#t.properties> {
  a = [#t.bare, #t<"quoted >">, #t.typed<a -> {b}> : !int, #pair],
  b = [!llvm.array<4 x !int>, #t.own<#names, !too>]
} : () -> ()

// -----

#name = loc("name"("file":1:2))
"t.locations"() ({
^entry(%a: i1 loc(#late), %b: i1 loc(unknown)):
  "t.op"() : () -> () loc(callsite(#name at "file":1:2 to :3))
  "t.op"() {where = #name} : () -> () loc(fused<{by = "cse"}>["file":7, "file":1:2 to 3:4])
}) : () -> () loc(#late)
#late = loc("late")

// -----

"t.use"(%pair#1, %pair, %last-one) : (i2, i1, i3) -> ()
%pair:2, %last-one = "t.def"() <{}> {} : () -> (i1, i2, i3)
"t.unnamed"() : () -> (i1, i1)
!signature = (i1) -> i1
%result = "t.regions"(%pair) ({}, {
^empty():
}, {
  "t.br"(%result)[^loop, ^exit] : (i1) -> ()
^loop(%0: i1):
  "t.br"()[^loop] : () -> ()
^exit:
  "t.end"() : () -> ()
}) : !signature

// -----
