// Operands and results share a type. A tensor operand may know less of its shape.
%0 = "toy.values"() : () -> i32
%1 = "arith.addi"(%0, %0) <{overflowFlags = #arith.overflow<nsw, nuw>}> : (i32, i32) -> i32
%2 = "toy.values"() : () -> index
%3 = "arith.divsi"(%2, %2) <{isExact}> : (index, index) -> index
%4 = "toy.values"() : () -> vector<[4]xf32>
%5 = "arith.mulf"(%4, %4) <{fastmath = #arith.fastmath<nnan,ninf>}> : (vector<[4]xf32>, vector<[4]xf32>) -> vector<[4]xf32>
%6, %7 = "toy.values"() : () -> (tensor<4xi8>, tensor<?xi8, "encoded">)
%8 = "arith.xori"(%6, %7) : (tensor<4xi8>, tensor<?xi8, "encoded">) -> tensor<4xi8>
%9 = "toy.values"() : () -> tensor<*xf16>
%10 = "arith.negf"(%9) : (tensor<*xf16>) -> tensor<*xf16>
%11 = "toy.values"() : () -> !llvm.ppc_fp128
%12 = "arith.addf"(%11, %11) : (!llvm.ppc_fp128, !llvm.ppc_fp128) -> !llvm.ppc_fp128
%13 = "toy.values"() : () -> vector<2xi8>
%14:2 = "arith.addui_extended"(%13, %13) : (vector<2xi8>, vector<2xi8>) -> (vector<2xi8>, vector<2xi1>)
%15 = "toy.values"() : () -> i8
%16:2 = "arith.mulsi_extended"(%15, %15) : (i8, i8) -> (i8, i8)

// -----

%0, %1 = "toy.values"() : () -> (i32, i64)
// expected-error @below {{type-mismatch}}
%2 = "arith.addi"(%0, %1) : (i32, i64) -> i32

// -----

%0 = "toy.values"() : () -> tensor<4xi8>
// expected-error @below {{type-mismatch}}
%1 = "arith.addi"(%0, %0) : (tensor<4xi8>, tensor<4xi8>) -> tensor<?xi8>

// -----

%0, %1 = "toy.values"() : () -> (tensor<4xi8>, tensor<*xi8>)
// expected-error @below {{type-mismatch}}
%2 = "arith.addi"(%0, %1) : (tensor<4xi8>, tensor<*xi8>) -> tensor<4xi8>

// -----

%0, %1 = "toy.values"() : () -> (tensor<4xi8, "encoded">, tensor<4xi8>)
// expected-error @below {{type-mismatch}}
%2 = "arith.addi"(%0, %1) : (tensor<4xi8, "encoded">, tensor<4xi8>) -> tensor<4xi8, "encoded">

// -----

%0, %1 = "toy.values"() : () -> (vector<4xf32>, vector<[4]xf32>)
// expected-error @below {{type-mismatch}}
%2 = "arith.addf"(%0, %1) : (vector<4xf32>, vector<[4]xf32>) -> vector<4xf32>

// -----

%0, %1 = "toy.values"() : () -> (si32, i32)
// expected-error @below {{operand-type}}
%2 = "arith.addi"(%0, %1) : (si32, i32) -> i32

// -----

%0, %1 = "toy.values"() : () -> (!llvm.ptr, f32)
// expected-error @below {{operand-type}}
%2 = "arith.addf"(%0, %1) : (!llvm.ptr, f32) -> f32

// -----

%0 = "toy.values"() : () -> memref<4xf32>
// expected-error @below {{operand-type}}
// expected-error @below {{result-type}}
%1 = "arith.negf"(%0) : (memref<4xf32>) -> memref<4xf32>

// -----

%0 = "toy.values"() : () -> f32
// expected-error @below {{attribute-kind}}
%1 = "arith.addf"(%0, %0) <{fastmath = #arith.overflow<nsw>}> : (f32, f32) -> f32

// -----

%0 = "toy.values"() : () -> i8
// expected-error @below {{attribute-kind}}
%1 = "arith.addi"(%0, %0) <{overflowFlags = #arith.overflow<nnan>}> : (i8, i8) -> i8

// -----

%0 = "toy.values"() : () -> vector<2xi8>
// expected-error @below {{shape-mismatch}}
%1:2 = "arith.addui_extended"(%0, %0) : (vector<2xi8>, vector<2xi8>) -> (vector<2xi8>, i1)

// -----

%0 = "toy.values"() : () -> i8
// expected-error @below {{type-mismatch}}
%1:2 = "arith.mulsi_extended"(%0, %0) : (i8, i8) -> (i8, i16)

// -----

// mlir-opt differs: it knows which types have the float interface.
%0 = "toy.values"() : () -> !toy.real
%1 = "arith.extf"(%0) : (!toy.real) -> f32

// -----

// Constants. Only a scalar integer has to be signless.
%0 = "arith.constant"() <{value = 1 : i8}> : () -> i8
%1 = "arith.constant"() <{value = dense<1> : vector<2xui8>}> : () -> vector<2xui8>
%2 = "arith.constant"() <{value = dense<1> : vector<[2]xi8>}> : () -> vector<[2]xi8>
%3 = "arith.constant"() <{value = sparse<[[0]], [1]> : tensor<4xi32>}> : () -> tensor<4xi32>

// -----

// expected-error @below {{type-mismatch}}
%0 = "arith.constant"() <{value = 1 : i8}> : () -> i16

// -----

// expected-error @below {{attribute-value}}
%0 = "arith.constant"() <{value = 1 : ui8}> : () -> ui8

// -----

// expected-error @below {{attribute-value}}
%0 = "arith.constant"() <{value = "one" : i8}> : () -> i8

// -----

// expected-error @below {{attribute-value}}
%0 = "arith.constant"() <{value = dense<[1, 2]> : vector<[2]xi8>}> : () -> vector<[2]xi8>

// -----

// expected-error @below {{attribute-kind}}
%0 = "arith.constant"() <{value = [1]}> : () -> i64

// -----

// Comparisons and selections.
%0 = "toy.values"() : () -> index
%1 = "arith.cmpi"(%0, %0) <{predicate = 9}> : (index, index) -> i1
%2 = "toy.values"() : () -> tensor<?xf32>
%3 = "arith.cmpf"(%2, %2) <{predicate = 15}> : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xi1>
%4, %5 = "toy.values"() : () -> (i1, memref<4xf32>)
%6 = "arith.select"(%4, %5, %5) : (i1, memref<4xf32>, memref<4xf32>) -> memref<4xf32>
%7, %8 = "toy.values"() : () -> (i1, vector<2xf32>)
%9 = "arith.select"(%7, %8, %8) : (i1, vector<2xf32>, vector<2xf32>) -> vector<2xf32>
%10, %11 = "toy.values"() : () -> (vector<2xi1>, vector<2xf32>)
%12 = "arith.select"(%10, %11, %11) : (vector<2xi1>, vector<2xf32>, vector<2xf32>) -> vector<2xf32>

// -----

%0 = "toy.values"() : () -> i8
// expected-error @below {{attribute-kind}}
%1 = "arith.cmpi"(%0, %0) <{predicate = 10}> : (i8, i8) -> i1

// -----

%0 = "toy.values"() : () -> f32
// expected-error @below {{attribute-kind}}
%1 = "arith.cmpf"(%0, %0) <{predicate = 16}> : (f32, f32) -> i1

// -----

%0 = "toy.values"() : () -> i8
// expected-error @below {{result-type}}
%1 = "arith.cmpi"(%0, %0) <{predicate = 0}> : (i8, i8) -> i8

// -----

%0 = "toy.values"() : () -> tensor<?xf32>
// expected-error @below {{shape-mismatch}}
%1 = "arith.cmpf"(%0, %0) <{predicate = 1}> : (tensor<?xf32>, tensor<?xf32>) -> tensor<4xi1>

// -----

// Not for mlir-opt: it crashes on a mask for scalars.
%0, %1 = "toy.values"() : () -> (vector<2xi1>, f32)
// expected-error @below {{shape-mismatch}}
%2 = "arith.select"(%0, %1, %1) : (vector<2xi1>, f32, f32) -> f32

// -----

%0, %1 = "toy.values"() : () -> (vector<3xi1>, vector<2xf32>)
// expected-error @below {{shape-mismatch}}
%2 = "arith.select"(%0, %1, %1) : (vector<3xi1>, vector<2xf32>, vector<2xf32>) -> vector<2xf32>

// -----

%0, %1, %2 = "toy.values"() : () -> (i1, f32, f64)
// expected-error @below {{type-mismatch}}
%3 = "arith.select"(%0, %1, %2) : (i1, f32, f64) -> f32

// -----

// Casts.
%0 = "toy.values"() : () -> vector<2xi8>
%1 = "arith.extsi"(%0) : (vector<2xi8>) -> vector<2xi16>
%2 = "toy.values"() : () -> i16
%3 = "arith.trunci"(%2) : (i16) -> i8
%4 = "toy.values"() : () -> bf16
%5 = "arith.extf"(%4) : (bf16) -> f32
%6 = "toy.values"() : () -> f32
%7 = "arith.truncf"(%6) <{roundingmode = 4 : i32}> : (f32) -> f16
%8, %9 = "toy.values"() : () -> (f4E2M1FN, f8E8M0FNU)
%10 = "arith.scaling_extf"(%8, %9) : (f4E2M1FN, f8E8M0FNU) -> f32
%11 = "toy.values"() : () -> memref<4xi32>
%12 = "arith.bitcast"(%11) : (memref<4xi32>) -> memref<4xf32>
%13 = "toy.values"() : () -> memref<?xindex>
%14 = "arith.index_cast"(%13) : (memref<?xindex>) -> memref<?xi32>
%15 = "toy.values"() : () -> tensor<?xf32, "encoded">
%16 = "arith.fptoui"(%15) : (tensor<?xf32, "encoded">) -> tensor<?xi1, "encoded">

// -----

%0 = "toy.values"() : () -> i8
// expected-error @below {{invalid-cast}}
%1 = "arith.extsi"(%0) : (i8) -> i8

// -----

%0 = "toy.values"() : () -> i8
// expected-error @below {{invalid-cast}}
%1 = "arith.trunci"(%0) : (i8) -> i16

// -----

%0 = "toy.values"() : () -> bf16
// expected-error @below {{invalid-cast}}
%1 = "arith.extf"(%0) : (bf16) -> f16

// -----

%0 = "toy.values"() : () -> i32
// expected-error @below {{invalid-cast}}
%1 = "arith.bitcast"(%0) : (i32) -> f64

// -----

%0 = "toy.values"() : () -> i32
// expected-error @below {{invalid-cast}}
%1 = "arith.index_cast"(%0) : (i32) -> i64

// -----

%0 = "toy.values"() : () -> index
// expected-error @below {{invalid-cast}}
%1 = "arith.index_castui"(%0) : (index) -> index

// -----

%0 = "toy.values"() : () -> vector<2xi8>
// expected-error @below {{invalid-cast}}
%1 = "arith.extui"(%0) : (vector<2xi8>) -> vector<3xi16>

// -----

%0 = "toy.values"() : () -> tensor<?xi8>
// expected-error @below {{invalid-cast}}
%1 = "arith.sitofp"(%0) : (tensor<?xi8>) -> tensor<4xf32>

// -----

%0 = "toy.values"() : () -> tensor<?xf32, "encoded">
// expected-error @below {{invalid-cast}}
%1 = "arith.fptoui"(%0) : (tensor<?xf32, "encoded">) -> tensor<?xi1>

// -----

%0 = "toy.values"() : () -> vector<2xi8>
// expected-error @below {{shape-mismatch}}
%1 = "arith.extui"(%0) : (vector<2xi8>) -> tensor<2xi16>

// -----

%0 = "toy.values"() : () -> index
// expected-error @below {{operand-type}}
%1 = "arith.extsi"(%0) : (index) -> i64

// -----

%0 = "toy.values"() : () -> f32
// expected-error @below {{attribute-kind}}
%1 = "arith.truncf"(%0) <{roundingmode = 5 : i32}> : (f32) -> f16
