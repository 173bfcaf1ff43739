// An empty dimension makes the strides outside it dynamic.
%0 = "toy.values"() : () -> memref<4x8xf32>
%1 = "memref.cast"(%0) : (memref<4x8xf32>) -> memref<?x?xf32, strided<[?, 1], offset: ?>>
%2 = "toy.values"() : () -> memref<4x8xf32>
%3 = "memref.cast"(%2) : (memref<4x8xf32>) -> memref<4x8xf32, affine_map<(d0, d1)[s0] -> (d0 * 8 + s0 + d1)>>
%4 = "toy.values"() : () -> memref<4x0xf32>
%5 = "memref.cast"(%4) : (memref<4x0xf32>) -> memref<4x0xf32, strided<[5, 1]>>
%6 = "toy.values"() : () -> memref<*xf32>
%7 = "memref.cast"(%6) : (memref<*xf32>) -> memref<4xf32>
%8 = "toy.values"() : () -> memref<4xf32>
%9 = "memref.memory_space_cast"(%8) : (memref<4xf32>) -> memref<4xf32, affine_map<(d0) -> (d0 * 1)>, 1>

// -----

%0 = "toy.values"() : () -> memref<*xf32>
// expected-error @below {{invalid-cast}}
%1 = "memref.cast"(%0) : (memref<*xf32>) -> memref<*xf32>

// -----

%0 = "toy.values"() : () -> memref<4xf32>
// expected-error @below {{invalid-cast}}
%1 = "memref.cast"(%0) : (memref<4xf32>) -> memref<5xf32>

// -----

%0 = "toy.values"() : () -> memref<4x8xf32>
// expected-error @below {{invalid-cast}}
%1 = "memref.cast"(%0) : (memref<4x8xf32>) -> memref<4x8xf32, strided<[9, 1]>>

// -----

%0 = "toy.values"() : () -> memref<4x8xf32>
// expected-error @below {{invalid-cast}}
%1 = "memref.cast"(%0) : (memref<4x8xf32>) -> memref<4x8xf32, affine_map<(d0, d1) -> (d0 * 8 + d1 - 1)>>

// -----

%0 = "toy.values"() : () -> memref<4x4xf32>
// expected-error @below {{invalid-cast}}
%1 = "memref.cast"(%0) : (memref<4x4xf32>) -> memref<4x4xf32, affine_map<(d0, d1) -> (d1, d0)>>

// -----

// The stride of a dimension of size 1 counts too.
%0 = "toy.values"() : () -> memref<1xf32, strided<[8]>>
// expected-error @below {{invalid-cast}}
%1 = "memref.cast"(%0) : (memref<1xf32, strided<[8]>>) -> memref<1xf32>

// -----

%0 = "toy.values"() : () -> memref<4xf32>
// expected-error @below {{type-mismatch}}
%1 = "memref.cast"(%0) : (memref<4xf32>) -> memref<4xf32, 1>

// -----

%0 = "toy.values"() : () -> memref<4xf32>
// expected-error @below {{invalid-cast}}
%1 = "memref.memory_space_cast"(%0) : (memref<4xf32>) -> memref<?xf32, 1>

// -----

%0 = "toy.values"() : () -> memref<4xf32>
// expected-error @below {{invalid-cast}}
%1 = "memref.memory_space_cast"(%0) : (memref<4xf32>) -> memref<4xf32, strided<[1]>, 1>

// -----

// mlir-opt differs: it knows that the map has no strides.
%0 = "toy.values"() : () -> memref<4xf32>
%1 = "memref.cast"(%0) : (memref<4xf32>) -> memref<4xf32, affine_map<(d0) -> (d0 mod 3)>>

// -----

%0, %1 = "toy.values"() : () -> (memref<64xi8>, index)
%2 = "memref.view"(%0, %1, %1) : (memref<64xi8>, index, index) -> memref<?x2xf32>
%3, %4 = "toy.values"() : () -> (memref<4xf32>, memref<2xindex>)
%5 = "memref.reshape"(%3, %4) : (memref<4xf32>, memref<2xindex>) -> memref<?x?xf32>
%6, %7 = "toy.values"() : () -> (memref<*xf32>, memref<?xi32>)
%8 = "memref.reshape"(%6, %7) : (memref<*xf32>, memref<?xi32>) -> memref<*xf32>
%9 = "toy.values"() : () -> memref<4xf32, strided<[2]>, 1>
%10:4 = "memref.extract_strided_metadata"(%9) : (memref<4xf32, strided<[2]>, 1>) -> (memref<f32, 1>, index, index, index)
%11 = "toy.values"() : () -> memref<*xf32>
%12 = "memref.extract_aligned_pointer_as_index"(%11) : (memref<*xf32>) -> index

// -----

%0, %1 = "toy.values"() : () -> (memref<64xi8>, index)
// expected-error @below {{count-mismatch}}
%2 = "memref.view"(%0, %1) : (memref<64xi8>, index) -> memref<?xf32>

// -----

%0, %1 = "toy.values"() : () -> (memref<64xi8>, index)
// expected-error @below {{invalid-layout}}
%2 = "memref.view"(%0, %1) : (memref<64xi8>, index) -> memref<2x2xf32, strided<[2, 1]>>

// -----

%0, %1 = "toy.values"() : () -> (memref<4xf32>, memref<?xindex>)
// expected-error @below {{shape-mismatch}}
%2 = "memref.reshape"(%0, %1) : (memref<4xf32>, memref<?xindex>) -> memref<4xf32>

// -----

%0 = "toy.values"() : () -> memref<4xf32>
// expected-error @below {{count-mismatch}}
%1:3 = "memref.extract_strided_metadata"(%0) : (memref<4xf32>) -> (memref<f32>, index, index)

// -----

%0 = "toy.values"() : () -> memref<f32, 1>
// expected-error @below {{type-mismatch}}
%1:2 = "memref.extract_strided_metadata"(%0) : (memref<f32, 1>) -> (memref<f32>, index)

// -----

%0 = "toy.values"() : () -> memref<f32>
// expected-error @below {{invalid-layout}}
%1:2 = "memref.extract_strided_metadata"(%0) : (memref<f32>) -> (memref<f32, strided<[], offset: 1>>, index)

// -----

// Of several dimensions of size 1, the strides say which one is dropped.
%0 = "toy.values"() : () -> memref<8x16xf32>
%1 = "memref.subview"(%0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 2, 3>, static_sizes = array<i64: 3, 4>, static_strides = array<i64: 2, 4>}> : (memref<8x16xf32>) -> memref<3x4xf32, strided<[32, 4], offset: 35>>
%2, %3 = "toy.values"() : () -> (memref<8x16xf32>, index)
%4 = "memref.subview"(%2, %3, %3) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>, static_offsets = array<i64: -9223372036854775808, 0>, static_sizes = array<i64: -9223372036854775808, 16>, static_strides = array<i64: 1, 1>}> : (memref<8x16xf32>, index, index) -> memref<?x16xf32, affine_map<(d0, d1)[s0] -> (d0 * 16 + s0 + d1)>>
%5 = "toy.values"() : () -> memref<8x16xf32>
%6 = "memref.subview"(%5) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 0, 0>, static_sizes = array<i64: 1, 1>, static_strides = array<i64: 1, 1>}> : (memref<8x16xf32>) -> memref<1xf32, strided<[16]>>
%7 = "toy.values"() : () -> memref<8x16xf32>
%8 = "memref.subview"(%7) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 0, 0>, static_sizes = array<i64: 1, 1>, static_strides = array<i64: 1, 1>}> : (memref<8x16xf32>) -> memref<1xf32>
%9 = "toy.values"() : () -> memref<8xf32>
%10 = "memref.subview"(%9) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 7>, static_sizes = array<i64: 8>, static_strides = array<i64: -1>}> : (memref<8xf32>) -> memref<8xf32, strided<[-1], offset: 7>>
%11 = "toy.values"() : () -> memref<8xf32, strided<[?]>>
%12 = "memref.subview"(%11) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 4>, static_strides = array<i64: 1>}> : (memref<8xf32, strided<[?]>>) -> memref<4xf32, strided<[?]>>

// -----

%0 = "toy.values"() : () -> memref<8xf32>
// expected-error @below {{invalid-layout}}
%1 = "memref.subview"(%0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 2>, static_sizes = array<i64: 4>, static_strides = array<i64: 1>}> : (memref<8xf32>) -> memref<4xf32>

// -----

%0 = "toy.values"() : () -> memref<8xf32>
// expected-error @below {{invalid-layout}}
%1 = "memref.subview"(%0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 4>, static_strides = array<i64: 2>}> : (memref<8xf32>) -> memref<4xf32, strided<[?]>>

// -----

%0 = "toy.values"() : () -> memref<8x16xf32>
// expected-error @below {{invalid-layout}}
%1 = "memref.subview"(%0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 0, 0>, static_sizes = array<i64: 4, 1>, static_strides = array<i64: 1, 1>}> : (memref<8x16xf32>) -> memref<4xf32>

// -----

%0 = "toy.values"() : () -> memref<8x16xf32>
// expected-error @below {{invalid-layout}}
%1 = "memref.subview"(%0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 0, 0>, static_sizes = array<i64: 1, 1>, static_strides = array<i64: 1, 1>}> : (memref<8x16xf32>) -> memref<1xf32, strided<[8]>>

// -----

%0 = "toy.values"() : () -> memref<8xf32>
// expected-error @below {{shape-mismatch}}
%1 = "memref.subview"(%0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 4>, static_strides = array<i64: 1>}> : (memref<8xf32>) -> memref<?xf32>

// -----

%0 = "toy.values"() : () -> memref<8xf32>
// expected-error @below {{shape-mismatch}}
%1 = "memref.subview"(%0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 2>, static_sizes = array<i64: 4>, static_strides = array<i64: 2>}> : (memref<8xf32>) -> memref<4xf32, strided<[2], offset: 2>>

// -----

%0, %1 = "toy.values"() : () -> (memref<8xf32>, index)
// expected-error @below {{shape-mismatch}}
%2 = "memref.subview"(%0, %1) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>, static_offsets = array<i64: 8>, static_sizes = array<i64: -9223372036854775808>, static_strides = array<i64: 1>}> : (memref<8xf32>, index) -> memref<?xf32, strided<[1], offset: 8>>

// -----

%0 = "toy.values"() : () -> memref<8x8xf32>
// expected-error @below {{count-mismatch}}
%1 = "memref.subview"(%0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 4>, static_strides = array<i64: 1>}> : (memref<8x8xf32>) -> memref<4xf32>

// -----

%0 = "toy.values"() : () -> memref<8xf32>
// expected-error @below {{attribute-value}}
%1 = "memref.subview"(%0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: -1>, static_sizes = array<i64: 4>, static_strides = array<i64: 1>}> : (memref<8xf32>) -> memref<4xf32, strided<[1], offset: -1>>

// -----

%0, %1 = "toy.values"() : () -> (memref<*xf32>, index)
%2 = "memref.reinterpret_cast"(%0, %1) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>, static_offsets = array<i64: 3>, static_sizes = array<i64: 2, -9223372036854775808>, static_strides = array<i64: 8, 1>}> : (memref<*xf32>, index) -> memref<?x?xf32, strided<[8, 1], offset: ?>>

// -----

%0 = "toy.values"() : () -> memref<*xf32>
// expected-error @below {{shape-mismatch}}
%1 = "memref.reinterpret_cast"(%0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (memref<*xf32>) -> memref<3xf32>

// -----

%0 = "toy.values"() : () -> memref<*xf32>
// expected-error @below {{invalid-layout}}
%1 = "memref.reinterpret_cast"(%0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 1>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (memref<*xf32>) -> memref<2xf32>

// -----

%0, %1 = "toy.values"() : () -> (memref<*xf32>, index)
// expected-error @below {{invalid-layout}}
%2 = "memref.reinterpret_cast"(%0, %1) <{operandSegmentSizes = array<i32: 1, 0, 0, 1>, static_offsets = array<i64: 0>, static_sizes = array<i64: 2>, static_strides = array<i64: -9223372036854775808>}> : (memref<*xf32>, index) -> memref<2xf32>

// -----

%0 = "toy.values"() : () -> memref<2x?x4xf32>
%1 = "memref.collapse_shape"(%0) <{reassociation = [[0, 1], [2]]}> : (memref<2x?x4xf32>) -> memref<?x4xf32>
%2 = "toy.values"() : () -> memref<1x1xf32>
%3 = "memref.collapse_shape"(%2) <{reassociation = []}> : (memref<1x1xf32>) -> memref<f32>
%4 = "toy.values"() : () -> memref<3x4x1xf32, strided<[8, 2, 9], offset: 5>>
%5 = "memref.collapse_shape"(%4) <{reassociation = [[0, 1, 2]]}> : (memref<3x4x1xf32, strided<[8, 2, 9], offset: 5>>) -> memref<12xf32, strided<[2], offset: 5>>
%6 = "toy.values"() : () -> memref<3x?xf32, strided<[8, 2]>>
%7 = "memref.collapse_shape"(%6) <{reassociation = [[0, 1]]}> : (memref<3x?xf32, strided<[8, 2]>>) -> memref<?xf32, strided<[?]>>
%8, %9 = "toy.values"() : () -> (memref<?xf32, strided<[2]>>, index)
%10 = "memref.expand_shape"(%8, %9) <{reassociation = [[0, 1]], static_output_shape = array<i64: -9223372036854775808, 4>}> : (memref<?xf32, strided<[2]>>, index) -> memref<?x4xf32, strided<[8, 2]>>
%11 = "toy.values"() : () -> memref<f32, strided<[], offset: 3>>
%12 = "memref.expand_shape"(%11) <{reassociation = [], static_output_shape = array<i64: 1>}> : (memref<f32, strided<[], offset: 3>>) -> memref<1xf32, strided<[1], offset: 3>>

// -----

%0 = "toy.values"() : () -> memref<2x3xf32>
// expected-error @below {{shape-mismatch}}
%1 = "memref.collapse_shape"(%0) <{reassociation = [[0, 1]]}> : (memref<2x3xf32>) -> memref<5xf32>

// -----

%0 = "toy.values"() : () -> memref<2x3xf32>
// expected-error @below {{shape-mismatch}}
%1 = "memref.collapse_shape"(%0) <{reassociation = [[1, 0]]}> : (memref<2x3xf32>) -> memref<6xf32>

// -----

%0 = "toy.values"() : () -> memref<1x2xf32>
// expected-error @below {{shape-mismatch}}
%1 = "memref.collapse_shape"(%0) <{reassociation = []}> : (memref<1x2xf32>) -> memref<f32>

// -----

%0 = "toy.values"() : () -> memref<2x3xf32>
// expected-error @below {{invalid-layout}}
%1 = "memref.collapse_shape"(%0) <{reassociation = [[0, 1]]}> : (memref<2x3xf32>) -> memref<6xf32, strided<[1]>>

// -----

%0 = "toy.values"() : () -> memref<2x3xf32, strided<[4, 1]>>
// expected-error @below {{invalid-layout}}
%1 = "memref.collapse_shape"(%0) <{reassociation = [[0, 1]]}> : (memref<2x3xf32, strided<[4, 1]>>) -> memref<6xf32, strided<[1]>>

// -----

%0 = "toy.values"() : () -> memref<8xf32, strided<[2]>>
// expected-error @below {{invalid-layout}}
%1 = "memref.expand_shape"(%0) <{reassociation = [[0, 1]], static_output_shape = array<i64: 2, 4>}> : (memref<8xf32, strided<[2]>>) -> memref<2x4xf32, strided<[4, 2]>>

// -----

%0 = "toy.values"() : () -> memref<8xf32>
// expected-error @below {{shape-mismatch}}
%1 = "memref.expand_shape"(%0) <{reassociation = [[0, 1]], static_output_shape = array<i64: 4, 2>}> : (memref<8xf32>) -> memref<2x4xf32>

// -----

%0 = "toy.values"() : () -> memref<?xf32>
// expected-error @below {{count-mismatch}}
%1 = "memref.expand_shape"(%0) <{reassociation = [[0, 1]], static_output_shape = array<i64: -9223372036854775808, 4>}> : (memref<?xf32>) -> memref<?x4xf32>

// -----

%0 = "toy.values"() : () -> memref<2x3xf32>
%1 = "memref.transpose"(%0) <{permutation = affine_map<(d0, d1) -> (d1, d0)>}> : (memref<2x3xf32>) -> memref<3x2xf32, strided<[1, 3]>>

// -----

%0 = "toy.values"() : () -> memref<2x3xf32>
// expected-error @below {{invalid-layout}}
%1 = "memref.transpose"(%0) <{permutation = affine_map<(d0, d1) -> (d1, d0)>}> : (memref<2x3xf32>) -> memref<3x2xf32>

// -----

%0 = "toy.values"() : () -> memref<2x3xf32>
// expected-error @below {{shape-mismatch}}
%1 = "memref.transpose"(%0) <{permutation = affine_map<(d0, d1) -> (d1, d0)>}> : (memref<2x3xf32>) -> memref<2x3xf32, strided<[1, 3]>>

// -----

%0 = "toy.values"() : () -> memref<2x2xf32>
// expected-error @below {{attribute-value}}
%1 = "memref.transpose"(%0) <{permutation = affine_map<(d0, d1) -> (d0, d0)>}> : (memref<2x2xf32>) -> memref<2x2xf32>

// -----

%0 = "toy.values"() : () -> memref<2x2xf32>
// expected-error @below {{attribute-value}}
%1 = "memref.transpose"(%0) <{permutation = affine_map<(d0, d1)[s0] -> (d0, d1)>}> : (memref<2x2xf32>) -> memref<2x2xf32>
