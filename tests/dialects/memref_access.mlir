"func.func"() <{function_type = (index) -> (), sym_name = "allocate"}> ({
^entry(%i: index):
  %heap = "memref.alloc"(%i, %i) <{alignment = 64, operandSegmentSizes = array<i32: 1, 1>}> : (index, index) -> memref<?xf32, strided<[1], offset: ?>>
  %0 = "memref.alloca"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<f32>
  %1 = "toy.values"() : () -> memref<4xf32, strided<[1]>>
  %2 = "memref.realloc"(%1, %i) : (memref<4xf32, strided<[1]>>, index) -> memref<?xf32, affine_map<(d0) -> (d0 + 0)>>
  "memref.dealloc"(%heap) : (memref<?xf32, strided<[1], offset: ?>>) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// expected-error @below {{count-mismatch}}
%0 = "memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<?xf32>

// -----

// expected-error @below {{count-mismatch}}
%0 = "memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<4xf32, affine_map<(d0)[s0] -> (d0 + s0)>>

// -----

// expected-error @below {{attribute-kind}}
%0 = "memref.alloc"() <{alignment = 3, operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<f32>

// -----

// expected-error @below {{wrong-parent}}
%0 = "memref.alloca"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<f32>

// -----

%0 = "toy.values"() : () -> memref<4xf32, strided<[2]>>
// expected-error @below {{invalid-layout}}
%1 = "memref.realloc"(%0) : (memref<4xf32, strided<[2]>>) -> memref<8xf32>

// -----

%0 = "toy.values"() : () -> memref<4xf32>
// expected-error @below {{invalid-layout}}
%1 = "memref.realloc"(%0) : (memref<4xf32>) -> memref<8xf32, affine_map<(d0) -> (d0 + 1)>>

// -----

%0 = "toy.values"() : () -> memref<4xf32>
// expected-error @below {{type-mismatch}}
%1 = "memref.realloc"(%0) : (memref<4xf32>) -> memref<8xf32, 1>

// -----

%0 = "toy.values"() : () -> tensor<4xf32>
// expected-error @below {{operand-type}}
"memref.dealloc"(%0) : (tensor<4xf32>) -> ()

// -----

%0 = "memref.alloca_scope"() ({
  %1 = "memref.alloca"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<f32>
  %2 = "toy.values"() : () -> i8
  "memref.alloca_scope.return"(%2) : (i8) -> ()
}) : () -> i8

// -----

%0 = "memref.alloca_scope"() ({
  // expected-error @below {{region-branch-mismatch}}
  "memref.alloca_scope.return"() : () -> ()
}) : () -> i8

// -----

%0, %1 = "toy.values"() : () -> (memref<4x?xf32>, index)
%2 = "memref.load"(%0, %1, %1) <{nontemporal = true}> : (memref<4x?xf32>, index, index) -> f32
%3, %4 = "toy.values"() : () -> (f32, memref<f32>)
"memref.store"(%3, %4) : (f32, memref<f32>) -> ()
%5, %6 = "toy.values"() : () -> (memref<?xf32, 1>, memref<*xf32>)
"memref.copy"(%5, %6) : (memref<?xf32, 1>, memref<*xf32>) -> ()
%7, %8 = "toy.values"() : () -> (memref<4xf32>, index)
"memref.prefetch"(%7, %8) <{isDataCache = true, isWrite = false, localityHint = 3 : i32}> : (memref<4xf32>, index) -> ()
%9, %10 = "toy.values"() : () -> (memref<*xf32>, index)
%11 = "memref.dim"(%9, %10) : (memref<*xf32>, index) -> index
%12 = "toy.values"() : () -> memref<f32>
%13 = "memref.rank"(%12) : (memref<f32>) -> index
%14 = "toy.values"() : () -> memref<4xf32>
%15 = "memref.assume_alignment"(%14) <{alignment = 16 : i32}> : (memref<4xf32>) -> memref<4xf32>
%16, %17 = "toy.values"() : () -> (memref<4xf32>, memref<i8>)
%18:2 = "memref.distinct_objects"(%16, %17) : (memref<4xf32>, memref<i8>) -> (memref<4xf32>, memref<i8>)

// -----

%0, %1 = "toy.values"() : () -> (memref<4x?xf32>, index)
// expected-error @below {{count-mismatch}}
%2 = "memref.load"(%0, %1) : (memref<4x?xf32>, index) -> f32

// -----

%0 = "toy.values"() : () -> memref<f32>
// expected-error @below {{type-mismatch}}
%1 = "memref.load"(%0) : (memref<f32>) -> f64

// -----

%0, %1 = "toy.values"() : () -> (f64, memref<4xf32>)
// expected-error @below {{type-mismatch}}
// expected-error @below {{count-mismatch}}
"memref.store"(%0, %1) : (f64, memref<4xf32>) -> ()

// -----

%0, %1 = "toy.values"() : () -> (memref<4xf32>, memref<5xf32>)
// expected-error @below {{shape-mismatch}}
"memref.copy"(%0, %1) : (memref<4xf32>, memref<5xf32>) -> ()

// -----

%0, %1 = "toy.values"() : () -> (memref<4xf32>, memref<4xi32>)
// expected-error @below {{type-mismatch}}
"memref.copy"(%0, %1) : (memref<4xf32>, memref<4xi32>) -> ()

// -----

%0 = "toy.values"() : () -> memref<f32>
// expected-error @below {{attribute-kind}}
"memref.prefetch"(%0) <{isDataCache = true, isWrite = false, localityHint = 4 : i32}> : (memref<f32>) -> ()

// -----

%0, %1 = "toy.values"() : () -> (memref<f32>, index)
// expected-error @below {{operand-type}}
%2 = "memref.dim"(%0, %1) : (memref<f32>, index) -> index

// -----

%0 = "toy.values"() : () -> memref<4xf32>
// expected-error @below {{attribute-kind}}
%1 = "memref.assume_alignment"(%0) <{alignment = 12 : i32}> : (memref<4xf32>) -> memref<4xf32>

// -----

%0 = "toy.values"() : () -> memref<4xf32>
// expected-error @below {{type-mismatch}}
%1 = "memref.distinct_objects"(%0) : (memref<4xf32>) -> memref<?xf32>

// -----

// expected-error @below {{count-mismatch}}
"memref.distinct_objects"() : () -> ()

// -----

"memref.global"() <{constant, initial_value = dense<[1, 2]> : tensor<2xi8>, sym_name = "table", type = memref<2xi8>}> : () -> ()
"memref.global"() <{initial_value, sym_name = "blank", type = memref<f32>}> : () -> ()
%0 = "memref.get_global"() <{name = @table}> : () -> memref<2xi8>

// -----

// expected-error @below {{attribute-value}}
"memref.global"() <{sym_name = "g", type = memref<?xi8>}> : () -> ()

// -----

// expected-error @below {{attribute-value}}
"memref.global"() <{initial_value = dense<1> : tensor<3xi8>, sym_name = "g", type = memref<2xi8>}> : () -> ()

// -----

// expected-error @below {{attribute-value}}
"memref.global"() <{initial_value = 1 : i8, sym_name = "g", type = memref<i8>}> : () -> ()

// -----

"memref.global"() <{sym_name = "table", type = memref<2xi8>}> : () -> ()
// expected-error @below {{type-mismatch}}
%0 = "memref.get_global"() <{name = @table}> : () -> memref<3xi8>

// -----

// Kind 0 adds floats, 1 adds integers, and 3 assigns either.
%0, %1 = "toy.values"() : () -> (f32, memref<f32>)
%2 = "memref.atomic_rmw"(%0, %1) <{kind = 0}> : (f32, memref<f32>) -> f32
%3, %4, %5 = "toy.values"() : () -> (i8, memref<4xi8>, index)
%6 = "memref.atomic_rmw"(%3, %4, %5) <{kind = 1}> : (i8, memref<4xi8>, index) -> i8
%7, %8 = "toy.values"() : () -> (f32, memref<f32>)
%9 = "memref.atomic_rmw"(%7, %8) <{kind = 3}> : (f32, memref<f32>) -> f32
%10, %11 = "toy.values"() : () -> (memref<4xf32>, index)
%12 = "memref.generic_atomic_rmw"(%10, %11) ({
^body(%old: f32):
  %new = "arith.addf"(%old, %old) : (f32, f32) -> f32
  "memref.atomic_yield"(%new) : (f32) -> ()
}) : (memref<4xf32>, index) -> f32

// -----

%0, %1 = "toy.values"() : () -> (i8, memref<i8>)
// expected-error @below {{attribute-value}}
%2 = "memref.atomic_rmw"(%0, %1) <{kind = 0}> : (i8, memref<i8>) -> i8

// -----

%0, %1 = "toy.values"() : () -> (f32, memref<f32>)
// expected-error @below {{attribute-value}}
%2 = "memref.atomic_rmw"(%0, %1) <{kind = 15}> : (f32, memref<f32>) -> f32

// -----

%buffer = "toy.buffer"() : () -> memref<f32>
%0 = "memref.generic_atomic_rmw"(%buffer) ({
^body(%old: f32):
  // expected-error @below {{wrong-child}}
  "memref.store"(%old, %buffer) : (f32, memref<f32>) -> ()
  "memref.atomic_yield"(%old) : (f32) -> ()
}) : (memref<f32>) -> f32

// -----

%0 = "toy.values"() : () -> memref<f32>
%1 = "memref.generic_atomic_rmw"(%0) ({
^body(%old: f32):
  %wide = "arith.extf"(%old) : (f32) -> f64
  // expected-error @below {{region-branch-mismatch}}
  "memref.atomic_yield"(%wide) : (f64) -> ()
}) : (memref<f32>) -> f32

// -----

%0 = "toy.values"() : () -> memref<f32>
// expected-error @below {{region-arguments}}
%1 = "memref.generic_atomic_rmw"(%0) ({
^body(%old: f32, %spare: f32):
  "memref.atomic_yield"(%old) : (f32) -> ()
}) : (memref<f32>) -> f32

// -----

%0, %1, %2, %3 = "toy.values"() : () -> (memref<4xf32>, index, memref<f32, 1>, memref<1xi32>)
"memref.dma_start"(%0, %1, %2, %1, %3, %1) : (memref<4xf32>, index, memref<f32, 1>, index, memref<1xi32>, index) -> ()
%4, %5, %6, %7 = "toy.values"() : () -> (memref<f32>, memref<f32, 1>, index, memref<i32>)
"memref.dma_start"(%4, %5, %6, %7, %6, %6) : (memref<f32>, memref<f32, 1>, index, memref<i32>, index, index) -> ()
%8, %9 = "toy.values"() : () -> (memref<1xi32>, index)
"memref.dma_wait"(%8, %9, %9) : (memref<1xi32>, index, index) -> ()

// -----

%0, %1, %2, %3 = "toy.values"() : () -> (memref<4xf32>, memref<f32, 1>, index, memref<1xi32>)
// expected-error @below {{operand-type}}
"memref.dma_start"(%0, %1, %2, %3, %2) : (memref<4xf32>, memref<f32, 1>, index, memref<1xi32>, index) -> ()

// -----

%0, %1, %2 = "toy.values"() : () -> (memref<f32>, memref<f32, 1>, index)
// expected-error @below {{count-mismatch}}
"memref.dma_start"(%0, %1, %2) : (memref<f32>, memref<f32, 1>, index) -> ()

// -----

%0, %1, %2, %3 = "toy.values"() : () -> (memref<f32>, memref<f32, 1>, index, memref<i32>)
// expected-error @below {{count-mismatch}}
"memref.dma_start"(%0, %1, %2, %3, %2) : (memref<f32>, memref<f32, 1>, index, memref<i32>, index) -> ()

// -----

%0, %1, %2, %3 = "toy.values"() : () -> (memref<f32>, memref<f32, 1>, index, memref<i32>)
// expected-error @below {{count-mismatch}}
"memref.dma_start"(%0, %1, %2, %3, %2, %2, %2) : (memref<f32>, memref<f32, 1>, index, memref<i32>, index, index, index) -> ()

// -----

%0, %1 = "toy.values"() : () -> (memref<1xi32>, index)
// expected-error @below {{count-mismatch}}
"memref.dma_wait"(%0, %1) : (memref<1xi32>, index) -> ()
