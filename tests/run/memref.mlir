// run: get [1,2,3] 2
// gives: 3 3 [1, 2, 3]
// run: get 2:7 2
// stops: undefined-behaviour 'memref.load' index #0: wanted one inside the extent 2, got 2
// run: get 2:7 -1
// stops: undefined-behaviour 'memref.load' index #0
"func.func"() <{function_type = (memref<?xi32>, index) -> (i32, index), sym_name = "get"}> ({
^bb0(%arg11: memref<?xi32>, %arg12: index):
  %32 = "arith.constant"() <{value = 0 : index}> : () -> index
  %33 = "memref.load"(%arg11, %arg12) : (memref<?xi32>, index) -> i32
  %34 = "memref.dim"(%arg11, %32) : (memref<?xi32>, index) -> index
  "func.return"(%33, %34) : (i32, index) -> ()
}) : () -> ()

// run: grow 4 0 false
// gives: 1.5
// run: grow 4 1 false
// stops: undefined-behaviour 'memref.load' byte 4: wanted one that was written
// run: grow 4 0 true
// stops: undefined-behaviour 'memref.load' storage: wanted one that is live
// run: grow -1 0 false
// stops: undefined-behaviour 'memref.realloc' extent: wanted one from 0 up, got -1
// run: grow 0x7FFFFFFFFFFFFFFF 0 false
// stops: memory-cap 'memref.realloc' memory
"func.func"() <{function_type = (index, index, i1) -> f32, sym_name = "grow"}> ({
^bb0(%arg8: index, %arg9: index, %arg10: i1):
  %27 = "arith.constant"() <{value = 0 : index}> : () -> index
  %28 = "arith.constant"() <{value = 1.500000e+00 : f32}> : () -> f32
  %29 = "memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<2xf32>
  "memref.store"(%28, %29, %27) : (f32, memref<2xf32>, index) -> ()
  %30 = "memref.realloc"(%29, %arg8) : (memref<2xf32>, index) -> memref<?xf32>
  "scf.if"(%arg10) ({
    "memref.dealloc"(%30) : (memref<?xf32>) -> ()
    "scf.yield"() : () -> ()
  }, {
  }) : (i1) -> ()
  %31 = "memref.load"(%30, %arg9) : (memref<?xf32>, index) -> f32
  "func.return"(%31) : (f32) -> ()
}) : () -> ()

// run: dangling
// stops: undefined-behaviour 'memref.store' storage: wanted one that is live
"func.func"() <{function_type = () -> (), sym_name = "dangling"}> ({
  %24 = "arith.constant"() <{value = 1 : i8}> : () -> i8
  %25 = "memref.alloca_scope"() ({
    %26 = "memref.alloca"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<i8>
    "memref.alloca_scope.return"(%26) : (memref<i8>) -> ()
  }) : () -> memref<i8>
  "memref.store"(%24, %25) : (i8, memref<i8>) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// run: frees_stack
// stops: undefined-behaviour 'memref.dealloc' storage: wanted one from the heap
"func.func"() <{function_type = () -> (), sym_name = "frees_stack"}> ({
  %23 = "memref.alloca"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<i8>
  "memref.dealloc"(%23) : (memref<i8>) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// run: views [0,1,2,3,4,5,6,7,8,9,10,11] 1
// gives: [5, 7] [0, 4, 8, 1, 5, 9, 2, 6, 10, 3, 7, 11] 5 [1284, 1798] [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]
// run: views 0 3
// stops: undefined-behaviour 'memref.copy' storage: wanted a value, got poison
"func.func"() <{function_type = (memref<12xi8>, index) -> (memref<2xi8>, memref<4x3xi8, strided<[1, 4]>>, index, memref<2xi16>), sym_name = "views"}> ({
^bb0(%arg6: memref<12xi8>, %arg7: index):
  %15 = "arith.constant"() <{value = 4 : index}> : () -> index
  %16 = "memref.expand_shape"(%arg6) <{reassociation = [[0, 1]], static_output_shape = array<i64: 3, 4>}> : (memref<12xi8>) -> memref<3x4xi8>
  %17 = "memref.subview"(%16, %arg7) <{operandSegmentSizes = array<i32: 1, 1, 0, 0>, static_offsets = array<i64: -9223372036854775808, 1>, static_sizes = array<i64: 1, 2>, static_strides = array<i64: 1, 2>}> : (memref<3x4xi8>, index) -> memref<2xi8, strided<[2], offset: ?>>
  %18 = "memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<2xi8>
  "memref.copy"(%17, %18) : (memref<2xi8, strided<[2], offset: ?>>, memref<2xi8>) -> ()
  %19 = "memref.transpose"(%16) <{permutation = affine_map<(d0, d1) -> (d1, d0)>}> : (memref<3x4xi8>) -> memref<4x3xi8, strided<[1, 4]>>
  %20:4 = "memref.extract_strided_metadata"(%17) : (memref<2xi8, strided<[2], offset: ?>>) -> (memref<i8>, index, index, index)
  %21 = "memref.collapse_shape"(%16) <{reassociation = [[0, 1]]}> : (memref<3x4xi8>) -> memref<12xi8>
  %22 = "memref.view"(%21, %15) : (memref<12xi8>, index) -> memref<2xi16>
  "func.return"(%18, %19, %20#1, %22) : (memref<2xi8>, memref<4x3xi8, strided<[1, 4]>>, index, memref<2xi16>) -> ()
}) : () -> ()

// run: recast [1,2,3,4] 1 [2,2]
// gives: 1 3 shape 2x2 [1, 2, 3, 4] [1, 2, 3, 4] [2, 2]
// run: recast [1,2,3,4] 3 [2,2]
// stops: undefined-behaviour 'memref.load' address: wanted one inside 16 bytes, got 4 bytes at 16
// run: recast [1,2,3] 0 [1,3]
// stops: undefined-behaviour 'memref.load' storage: wanted a value, got poison
"func.func"() <{function_type = (memref<?xi32>, index, memref<2xindex>) -> (index, i32, memref<?x?xi32>), sym_name = "recast"}> ({
^bb0(%arg3: memref<?xi32>, %arg4: index, %arg5: memref<2xindex>):
  %8 = "arith.constant"() <{value = 1 : index}> : () -> index
  %9 = "memref.cast"(%arg3) : (memref<?xi32>) -> memref<*xi32>
  %10 = "memref.rank"(%9) : (memref<*xi32>) -> index
  %11 = "memref.cast"(%9) : (memref<*xi32>) -> memref<4xi32>
  %12 = "memref.reinterpret_cast"(%11, %arg4) <{operandSegmentSizes = array<i32: 1, 1, 0, 0>, static_offsets = array<i64: -9223372036854775808>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (memref<4xi32>, index) -> memref<2xi32, strided<[1], offset: ?>>
  %13 = "memref.load"(%12, %8) : (memref<2xi32, strided<[1], offset: ?>>, index) -> i32
  %14 = "memref.reshape"(%arg3, %arg5) : (memref<?xi32>, memref<2xindex>) -> memref<?x?xi32>
  "func.return"(%10, %13, %14) : (index, i32, memref<?x?xi32>) -> ()
}) : () -> ()

"memref.global"() <{initial_value = dense<[10, 20]> : tensor<2xi32>, sym_name = "counts", type = memref<2xi32>}> : () -> ()

"memref.global"() <{constant, initial_value = dense<3> : tensor<2xi32>, sym_name = "fixed", type = memref<2xi32>}> : () -> ()

// run: count 25 false
// gives: 20 25 [10, 625]
// run: count 25 true
// stops: undefined-behaviour 'memref.atomic_rmw' storage: wanted one that may be written
"func.func"() <{function_type = (i32, i1) -> (i32, i32, memref<2xi32>), sym_name = "count"}> ({
^bb0(%arg0: i32, %arg1: i1):
  %0 = "arith.constant"() <{value = 1 : index}> : () -> index
  %1 = "memref.get_global"() <{name = @counts}> : () -> memref<2xi32>
  %2 = "memref.get_global"() <{name = @fixed}> : () -> memref<2xi32>
  %3 = "arith.select"(%arg1, %2, %1) : (i1, memref<2xi32>, memref<2xi32>) -> memref<2xi32>
  %4 = "memref.atomic_rmw"(%arg0, %3, %0) <{kind = 6 : i64}> : (i32, memref<2xi32>, index) -> i32
  %5 = "memref.generic_atomic_rmw"(%3, %0) ({
  ^bb0(%arg2: i32):
    %7 = "arith.muli"(%arg2, %arg2) : (i32, i32) -> i32
    "memref.atomic_yield"(%7) : (i32) -> ()
  }) : (memref<2xi32>, index) -> i32
  %6 = "memref.get_global"() <{name = @counts}> : () -> memref<2xi32>
  "func.return"(%4, %5, %6) : (i32, i32, memref<2xi32>) -> ()
}) : () -> ()
