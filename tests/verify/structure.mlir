// An inherent attribute may stand in the dictionary, and properties may hold a spare key.
%0 = "toy.values"() : () -> i8
%1 = "arith.addi"(%0, %0) <{spare = 1}> : (i8, i8) -> i8
%2 = "arith.constant"() {value = 1 : i8} : () -> i8
%3 = "toy.values"() : () -> index
%4 = "memref.alloc"(%3) <{operandSegmentSizes = array<i32: 1, 0>}> : (index) -> memref<?xf32>
%5 = "toy.values"() : () -> index
%6 = "memref.alloc"(%5) <{operand_segment_sizes = array<i32: 1, 0>}> : (index) -> memref<?xf32>
%7 = "toy.values"() : () -> memref<f32>
%8 = "memref.rank"(%7) {spare = 1} : (memref<f32>) -> index

// -----

%0 = "toy.values"() : () -> i8
// expected-error @below {{operand-count}}
%1 = "arith.addi"(%0) : (i8) -> i8

// -----

%0 = "toy.values"() : () -> i8
// expected-error @below {{operand-count}}
%1 = "arith.addi"(%0, %0, %0) : (i8, i8, i8) -> i8

// -----

// expected-error @below {{operand-count}}
%0 = "memref.load"() : () -> f32

// -----

%0, %1 = "toy.values"() : () -> (memref<4xf32>, index)
// expected-error @below {{operand-count}}
%2 = "memref.realloc"(%0, %1, %1) : (memref<4xf32>, index, index) -> memref<?xf32>

// -----

%0 = "toy.values"() : () -> i8
// expected-error @below {{result-count}}
"arith.addi"(%0, %0) : (i8, i8) -> ()

// -----

%0 = "toy.values"() : () -> memref<f32>
// expected-error @below {{result-count}}
%1 = "memref.dealloc"(%0) : (memref<f32>) -> i8

// -----

// expected-error @below {{region-count}}
"scf.execute_region"() : () -> ()

// -----

%0 = "toy.values"() : () -> index
// expected-error @below {{segment-sizes}}
%1 = "memref.alloc"(%0) : (index) -> memref<?xf32>

// -----

%0 = "toy.values"() : () -> index
// expected-error @below {{segment-sizes}}
%1 = "memref.alloc"(%0) <{operandSegmentSizes = array<i32: 1>}> : (index) -> memref<?xf32>

// -----

%0 = "toy.values"() : () -> index
// expected-error @below {{segment-sizes}}
%1 = "memref.alloc"(%0) <{operandSegmentSizes = array<i32: 1, 1>}> : (index) -> memref<?xf32>

// -----

%0 = "toy.values"() : () -> index
// expected-error @below {{segment-sizes}}
%1 = "memref.alloc"(%0) <{operandSegmentSizes = array<i32: 2, -1>}> : (index) -> memref<?xf32>

// -----

%0 = "toy.values"() : () -> index
// expected-error @below {{segment-sizes}}
%1 = "memref.alloc"(%0) <{operandSegmentSizes = array<i64: 1, 0>}> : (index) -> memref<?xf32>

// -----

%0 = "toy.values"() : () -> memref<f32>
// expected-error @below {{unexpected-properties}}
%1 = "memref.rank"(%0) <{spare = 1}> : (memref<f32>) -> index

// -----

// What the properties lack is not reported as well.
// expected-error @below {{unexpected-properties}}
%0 = "arith.constant"() <1> : () -> i64

// -----

// expected-error @below {{missing-attribute}}
%0 = "arith.constant"() : () -> i8

// -----

%0 = "toy.values"() : () -> i1
// expected-error @below {{attribute-kind}}
"cf.assert"(%0) <{msg = 1}> : (i1) -> ()

// -----

%0 = "toy.values"() : () -> i1
// expected-error @below {{attribute-kind}}
"cf.assert"(%0) {msg = 1} : (i1) -> ()

// -----

%0, %1 = "toy.values"() : () -> (i8, f32)
// expected-error @below {{operand-type}}
%2 = "arith.addi"(%0, %1) : (i8, f32) -> i8

// -----

%0 = "toy.values"() : () -> i8
// expected-error @below {{result-type}}
%1 = "arith.addi"(%0, %0) : (i8, i8) -> f32

// -----

%0, %1 = "toy.values"() : () -> (i8, i16)
// expected-error @below {{type-mismatch}}
%2 = "arith.cmpi"(%0, %1) <{predicate = 0}> : (i8, i16) -> i1

// -----

%0 = "toy.values"() : () -> i8
// expected-error @below {{region-count}}
%1 = "arith.addi"(%0, %0) ({
}) : (i8, i8) -> i8

// -----

"func.func"() <{function_type = () -> (), sym_name = "no_successor"}> ({
  // expected-error @below {{successor-count}}
  "cf.br"() : () -> ()
}) : () -> ()

// -----

"func.func"() <{function_type = () -> (), sym_name = "spare_successor"}> ({
  // expected-error @below {{successor-count}}
  "func.return"()[^next] : () -> ()
^next:
  "func.return"() : () -> ()
}) : () -> ()

// -----

%0 = "toy.values"() : () -> i1
// expected-error @below {{block-count}}
"scf.if"(%0) ({
  "scf.yield"() : () -> ()
^second:
  "scf.yield"() : () -> ()
}, {
}) : (i1) -> ()

// -----

%0 = "toy.values"() : () -> i1
// expected-error @below {{block-count}}
"scf.if"(%0) ({
}, {
}) : (i1) -> ()
