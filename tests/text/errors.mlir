// Each code that reading can give: a refused case, and after it a close one that is valid.
// `limit` and `custom-syntax` end in exit status 2, so tests/input has theirs.

// expected-error @below {{syntax}}
"t.op"() : () - ()

// -----

"t.op"() : () -> ()

// -----

// expected-error @below {{syntax}}
%a:2 = "t.op"() : () -> i32

// -----

%a:2 = "t.op"() : () -> (i32, i32)

// -----

// expected-error @below {{syntax}}
%a:0 = "t.op"() : () -> ()

// -----

%a:1 = "t.op"() : () -> i1

// -----

// expected-error @below {{syntax}}
""() : () -> ()

// -----

"."() : () -> ()

// -----

// expected-error @below {{syntax}}
"t.op"() {a = "\q"} : () -> ()

// -----

"t.op"() {a = "\5Cq"} : () -> ()

// -----

// expected-error @below {{syntax}}
"t.op"() {a = #t.a<(>)>} : () -> ()

// -----

"t.op"() {a = #t.a<(->)">">} : () -> ()

// -----

// expected-error @below {{syntax}}
"t.op"() {a = [1,]} : () -> ()

// -----

"t.op"() {a = [1]} : () -> ()

// -----

// expected-error @below {{syntax}}
"t.op"() {a = affine_map<(i) -> (j)>} : () -> ()

// -----

"t.op"() {a = affine_map<(i)[j] -> (j)>} : () -> ()

// -----

// expected-error @below {{syntax}}
"t.op"() {a = distinct[18446744073709551616]<>} : () -> ()

// -----

"t.op"() {a = distinct[18446744073709551615]<>} : () -> ()

// -----

// expected-error @below {{syntax}}
"t.op"() {a = memref<2xf32, 1, strided<[1]>>} : () -> ()

// -----

"t.op"() {a = memref<2xf32, strided<[1]>, 1>} : () -> ()

// -----

// expected-error @below {{syntax}}
"t.op"() {a = tensor<*xf32, "e">} : () -> ()

// -----

"t.op"() {a = tensor<?xf32, "e">} : () -> ()

// -----

// expected-error @below {{syntax}}
{-# resources: {} #-}

// -----

{-# external_resources: {} #-}

// -----

// expected-error @below {{invalid-type}}
"t.op"() {a = i16777216} : () -> ()

// -----

"t.op"() {a = i16777215} : () -> ()

// -----

// expected-error @below {{invalid-type}}
"t.op"() {a = complex<index>} : () -> ()

// -----

"t.op"() {a = complex<i1>} : () -> ()

// -----

// expected-error @below {{invalid-type}}
"t.op"() {a = vector<0xf32>} : () -> ()

// -----

"t.op"() {a = tensor<0xf32>} : () -> ()

// -----

// expected-error @below {{invalid-type}}
"t.op"() {a = vector<?xf32>} : () -> ()

// -----

"t.op"() {a = vector<[1]xf32>} : () -> ()

// -----

// expected-error @below {{invalid-type}}
"t.op"() {a = tensor<2xtensor<f32>>} : () -> ()

// -----

"t.op"() {a = tensor<2xvector<f32>>} : () -> ()

// -----

// expected-error @below {{invalid-type}}
"t.op"() {a = memref<2xtensor<f32>>} : () -> ()

// -----

"t.op"() {a = memref<2xmemref<f32>>} : () -> ()

// -----

// expected-error @below {{invalid-type}}
"t.op"() {a = memref<2xf32, strided<[1, 1]>>} : () -> ()

// -----

"t.op"() {a = memref<2x2xf32, strided<[1, 1]>>} : () -> ()

// -----

// expected-error @below {{invalid-type}}
"t.op"() {a = memref<*xf32, strided<[1]>>} : () -> ()

// -----

"t.op"() {a = memref<*xf32, 1>} : () -> ()

// -----

// expected-error @below {{invalid-type}}
"t.op"() {a = memref<f32, 1.0>} : () -> ()

// -----

"t.op"() {a = memref<f32, "shared">} : () -> ()

// -----

// expected-error @below {{invalid-attribute}}
"t.op"() {a = 256 : i8} : () -> ()

// -----

"t.op"() {a = 255 : i8} : () -> ()

// -----

// expected-error @below {{invalid-attribute}}
"t.op"() {a = -129 : i8} : () -> ()

// -----

"t.op"() {a = -128 : i8} : () -> ()

// -----

// expected-error @below {{invalid-attribute}}
"t.op"() {a = 128 : si8} : () -> ()

// -----

"t.op"() {a = 127 : si8} : () -> ()

// -----

// expected-error @below {{invalid-attribute}}
"t.op"() {a = -1 : ui8} : () -> ()

// -----

"t.op"() {a = array<ui8: -1>} : () -> ()

// -----

// expected-error @below {{invalid-attribute}}
"t.op"() {a = 340282366920938463463374607431768211456 : i128} : () -> ()

// -----

"t.op"() {a = 340282366920938463463374607431768211455 : i128} : () -> ()

// -----

// expected-error @below {{invalid-attribute}}
"t.op"() {a = 1 : f32} : () -> ()

// -----

"t.op"() {a = 0x1 : f32} : () -> ()

// -----

// expected-error @below {{invalid-attribute}}
"t.op"() {a = 0x10000 : f16} : () -> ()

// -----

"t.op"() {a = 0xFFFF : f16} : () -> ()

// -----

// expected-error @below {{invalid-attribute}}
"t.op"() {a = {k, k}} : () -> ()

// -----

"t.op"() {a = {k, K}} : () -> ()

// -----

// expected-error @below {{invalid-attribute}}
"t.op"() {a = array<i7: 1>} : () -> ()

// -----

"t.op"() {a = array<i8: 1>} : () -> ()

// -----

// expected-error @below {{invalid-attribute}}
"t.op"() {a = array<i8: 256>} : () -> ()

// -----

"t.op"() {a = array<i8: 255>} : () -> ()

// -----

// expected-error @below {{invalid-attribute}}
"t.op"() {a = dense<[1, 2]> : tensor<3xi8>} : () -> ()

// -----

"t.op"() {a = dense<1> : tensor<3xi8>} : () -> ()

// -----

// expected-error @below {{invalid-attribute}}
"t.op"() {a = dense<[[1], [2, 3]]> : tensor<2x2xi8>} : () -> ()

// -----

"t.op"() {a = dense<[[1, 1], [2, 3]]> : tensor<2x2xi8>} : () -> ()

// -----

// expected-error @below {{invalid-attribute}}
"t.op"() {a = dense<1> : tensor<?xi8>} : () -> ()

// -----

"t.op"() {a = dense_resource<r> : tensor<?xi8>} : () -> ()

// -----

// expected-error @below {{invalid-attribute}}
"t.op"() {a = dense<"0x010203"> : tensor<2xi16>} : () -> ()

// -----

"t.op"() {a = dense<"0x0102"> : tensor<2xi16>} : () -> ()

// -----

// expected-error @below {{invalid-attribute}}
"t.op"() {a = sparse<[[0, 3]], [1]> : tensor<3x3xi8>} : () -> ()

// -----

"t.op"() {a = sparse<[[0, 2]], [1]> : tensor<3x3xi8>} : () -> ()

// -----

// expected-error @below {{invalid-attribute}}
"t.op"() {a = affine_map<(i, j) -> (i * j)>} : () -> ()

// -----

"t.op"() {a = affine_map<(i, j) -> ((i - i) * j)>} : () -> ()

// -----

// expected-error @below {{invalid-attribute}}
"t.op"() {a = affine_map<(i, j) -> (i mod (j mod 2))>} : () -> ()

// -----

"t.op"() {a = affine_map<(i, j) -> (i mod (j mod 1 + 2))>} : () -> ()

// -----

// expected-error @below {{invalid-attribute}}
"t.op"() {a = affine_map<(i, i) -> ()>} : () -> ()

// -----

"t.op"() {a = affine_map<(i, j) -> ()>} : () -> ()

// -----

// expected-error @below {{invalid-attribute}}
"t.op"() {a = [distinct[0]<1>, distinct[0]<2>]} : () -> ()

// -----

"t.op"() {a = [distinct[0]<1>, distinct[1]<2>]} : () -> ()

// -----

#a = "file"
// expected-error @below {{invalid-attribute}}
"t.op"() : () -> () loc(#a)

// -----

#a = loc("file")
"t.op"() : () -> () loc(#a)

// -----

// expected-error @below {{undefined-alias}}
"t.op"() {a = #a} : () -> ()
#a = loc("file")

// -----

"t.op"() : () -> () loc(#a)
#a = loc("file")

// -----

#a = i32
// expected-error @below {{undefined-alias}}
"t.op"() : () -> !a

// -----

!a = i32
"t.op"() : () -> !a

// -----

#a = 1
// expected-error @below {{redefined-alias}}
#a = 1

// -----

#a = 1
!a = i1

// -----

"t.region"() ({ %a = "t.def"() : () -> i1 }) : () -> ()
// expected-error @below {{undefined-value}}
"t.use"(%a) : (i1) -> ()

// -----

"t.use"(%a) : (i1) -> ()
%a = "t.def"() : () -> i1

// -----

%a:2 = "t.def"() : () -> (i1, i1)
// expected-error @below {{undefined-value}}
"t.use"(%a#2) : (i1) -> ()

// -----

%a:2 = "t.def"() : () -> (i1, i1)
"t.use"(%a#1) : (i1) -> ()

// -----

%a = "t.def"() : () -> i1
// expected-error @below {{redefined-value}}
"t.region"() ({ ^b(%a: i1): "t.end"() : () -> () }) : () -> ()

// -----

"t.region"() ({ ^b(%a: i1): "t.end"() : () -> () }) : () -> ()
%a = "t.def"() : () -> i1

// -----

// expected-error @below {{undefined-block}}
"t.region"() ({ "t.br"()[^b] : () -> () }, { ^b: "t.end"() : () -> () }) : () -> ()

// -----

"t.region"() ({ "t.br"()[^b] : () -> () ^b: "t.end"() : () -> () }) : () -> ()

// -----

// expected-error @below {{redefined-block}}
"t.region"() ({ ^b: "t.end"() : () -> () ^b: "t.end"() : () -> () }) : () -> ()

// -----

"t.region"() ({ ^b: "t.end"() : () -> () }, { ^b: "t.end"() : () -> () }) : () -> ()

// -----

%a = "t.def"() : () -> i32
// expected-error @below {{value-type}}
"t.use"(%a) : (si32) -> ()

// -----

%a = "t.def"() : () -> i32
"t.use"(%a) : (i032) -> ()

// -----

%a = "t.def"() : () -> memref<4x4xf32, affine_map<(i, j)[s] -> (2 * i + s)>>
// expected-error @below {{value-type}}
"t.use"(%a) : (memref<4x4xf32, affine_map<(i, j)[s] -> (2 * j + s)>>) -> ()

// -----

%a = "t.def"() : () -> memref<4x4xf32, affine_map<(i, j)[s] -> (2 * i + s)>>
"t.use"(%a) : (memref<4x4xf32, affine_map<(i, j)[s] -> (i + i + s)>>) -> ()

// -----

%a = "t.def"() : () -> memref<4x4xf32, affine_map<(i, j)[s] -> (i mod 2)>>
// expected-error @below {{value-type}}
"t.use"(%a) : (memref<4x4xf32, affine_map<(i, j)[s] -> (i mod 4)>>) -> ()

// -----

%a = "t.def"() : () -> memref<4x4xf32, affine_map<(i, j)[s] -> (i mod 2)>>
"t.use"(%a) : (memref<4x4xf32, affine_map<(i, j)[s] -> (i mod 4 mod 2)>>) -> ()

// -----

%a = "t.def"() : () -> memref<4x4xf32, affine_map<(i, j)[s] -> ((i * 8) floordiv 4)>>
// expected-error @below {{value-type}}
"t.use"(%a) : (memref<4x4xf32, affine_map<(i, j)[s] -> ((i * 8) floordiv 16)>>) -> ()

// -----

%a = "t.def"() : () -> memref<4x4xf32, affine_map<(i, j)[s] -> ((i * 8) floordiv 4)>>
"t.use"(%a) : (memref<4x4xf32, affine_map<(i, j)[s] -> (i * 2)>>) -> ()

// -----

%a = "t.def"() : () -> memref<4x4xf32, affine_map<(i, j)[s] -> (i floordiv s)>>
// expected-error @below {{value-type}}
"t.use"(%a) : (memref<4x4xf32, affine_map<(i, j)[s] -> (i ceildiv s)>>) -> ()

// -----

%a = "t.def"() : () -> memref<4x4xf32, affine_map<(i, j)[s] -> (i floordiv s)>>
"t.use"(%a) : (memref<4x4xf32, affine_map<(i, j)[s] -> ((i + 0) floordiv (s * 1))>>) -> ()

// -----

%a = "t.def"() : () -> memref<4xf32>
// expected-error @below {{value-type}}
"t.use"(%a) : (memref<4xf32, affine_map<(i) -> (i + 1)>>) -> ()

// -----

%a = "t.def"() : () -> memref<4xf32>
"t.use"(%a) : (memref<4xf32, affine_map<(i) -> (i + 0)>, 0>) -> ()

// -----

%a = "t.def"() : () -> !t.a<b>
// expected-error @below {{value-type}}
"t.use"(%a) : (!t.a<c>) -> ()

// -----

%a = "t.def"() : () -> !t.a<b>
"t.use"(%a) : (!t<a<b>>) -> ()

// -----

%a = "t.def"() : () -> !llvm.array<4 x ptr>
// expected-error @below {{value-type}}
"t.use"(%a) : (!llvm.array<4 x !llvm.ptr<1>>) -> ()

// -----

%a = "t.def"() : () -> !llvm.array<4 x ptr>
"t.use"(%a) : (!llvm.array<4x!llvm.ptr>) -> ()

// -----

%a = "t.def"() : () -> !llvm.struct<"a\\", (i8)>
// expected-error @below {{value-type}}
"t.use"(%a) : (!llvm.struct<"a \\", (i8)>) -> ()

// -----

%a = "t.def"() : () -> !llvm.struct<"a\\", (i8)>
"t.use"(%a) : (!llvm.struct<"a\\",(i8)>) -> ()

// -----

// Errors in names do not end the parse, and each undefined name is reported once.
// expected-error @below {{undefined-value}}
"t.use"(%a, %a) : (i1, i1) -> ()
// expected-error @below {{undefined-value}}
"t.use"(%a, %b) : (i1, i1) -> ()
