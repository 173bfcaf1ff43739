"builtin.module"() ({
  "memref.global"() <{alignment = 16 : i64, constant, initial_value = dense<[2, 3, 5, 7]> : tensor<4xi32>, sym_name = "table", sym_visibility = "private", type = memref<4xi32>}> : () -> ()
  "func.func"() <{function_type = (index, memref<8xi32, 1>) -> i32, sym_name = "count"}> ({
  ^bb0(%arg0: index, %arg1: memref<8xi32, 1>):
    %0 = "memref.get_global"() <{name = @table}> : () -> memref<4xi32>
    "memref.prefetch"(%0, %arg0) <{isDataCache = true, isWrite = false, localityHint = 2 : i32}> : (memref<4xi32>, index) -> ()
    %1 = "memref.load"(%0, %arg0) : (memref<4xi32>, index) -> i32
    %2 = "memref.atomic_rmw"(%1, %arg1, %arg0) <{kind = 1 : i64}> : (i32, memref<8xi32, 1>, index) -> i32
    %3 = "memref.generic_atomic_rmw"(%arg1, %arg0) ({
    ^bb0(%arg2: i32):
      %4 = "arith.maxsi"(%arg2, %2) : (i32, i32) -> i32
      "memref.atomic_yield"(%4) : (i32) -> ()
    }) : (memref<8xi32, 1>, index) -> i32
    "func.return"(%3) : (i32) -> ()
  }) : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<4x6xf32>, index) -> (), sym_name = "views"}> ({
  ^bb0(%arg0: memref<4x6xf32>, %arg1: index):
    %0 = "memref.subview"(%arg0, %arg1) <{operandSegmentSizes = array<i32: 1, 1, 0, 0>, static_offsets = array<i64: -9223372036854775808, 0>, static_sizes = array<i64: 1, 6>, static_strides = array<i64: 1, 1>}> : (memref<4x6xf32>, index) -> memref<6xf32, strided<[1], offset: ?>>
    %1 = "memref.transpose"(%arg0) <{permutation = affine_map<(d0, d1) -> (d1, d0)>}> : (memref<4x6xf32>) -> memref<6x4xf32, strided<[1, 6]>>
    %2 = "memref.collapse_shape"(%arg0) <{reassociation = [[0, 1]]}> : (memref<4x6xf32>) -> memref<24xf32>
    %3 = "memref.expand_shape"(%2) <{reassociation = [[0, 1, 2]], static_output_shape = array<i64: 2, 3, 4>}> : (memref<24xf32>) -> memref<2x3x4xf32>
    %4:4 = "memref.extract_strided_metadata"(%0) : (memref<6xf32, strided<[1], offset: ?>>) -> (memref<f32>, index, index, index)
    %5 = "memref.reinterpret_cast"(%4#0, %4#1) <{operandSegmentSizes = array<i32: 1, 1, 0, 0>, static_offsets = array<i64: -9223372036854775808>, static_sizes = array<i64: 6>, static_strides = array<i64: 1>}> : (memref<f32>, index) -> memref<6xf32, strided<[1], offset: ?>>
    %6 = "memref.cast"(%3) : (memref<2x3x4xf32>) -> memref<*xf32>
    %7 = "memref.memory_space_cast"(%2) : (memref<24xf32>) -> memref<24xf32, 3>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
  "func.func"() <{function_type = (index, memref<2xindex>, memref<1xi32>) -> (), sym_name = "grow"}> ({
  ^bb0(%arg0: index, %arg1: memref<2xindex>, %arg2: memref<1xi32>):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "memref.alloc"() <{alignment = 64 : i64, operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<256xi8>
    %2 = "memref.realloc"(%1, %arg0) : (memref<256xi8>, index) -> memref<?xi8>
    %3 = "memref.view"(%2, %0, %arg0) : (memref<?xi8>, index, index) -> memref<?xf32>
    %4 = "memref.reshape"(%3, %arg1) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
    %5 = "memref.alloca"(%arg0) <{operandSegmentSizes = array<i32: 1, 0>}> : (index) -> memref<?xf32, 2>
    "memref.dma_start"(%3, %0, %5, %0, %arg0, %arg2, %0) : (memref<?xf32>, index, memref<?xf32, 2>, index, index, memref<1xi32>, index) -> ()
    "memref.dma_wait"(%arg2, %0, %arg0) : (memref<1xi32>, index, index) -> ()
    "memref.dealloc"(%2) : (memref<?xi8>) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
