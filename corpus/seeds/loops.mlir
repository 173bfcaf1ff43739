"builtin.module"() ({
  "func.func"() <{function_type = (memref<?xf32>) -> f32, sym_name = "sum"}> ({
  ^bb0(%arg0: memref<?xf32>):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "arith.constant"() <{value = 1 : index}> : () -> index
    %2 = "arith.constant"() <{value = 0.000000e+00 : f32}> : () -> f32
    %3 = "memref.dim"(%arg0, %0) : (memref<?xf32>, index) -> index
    %4 = "scf.parallel"(%0, %3, %1, %2) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
    ^bb0(%arg1: index):
      %5 = "memref.load"(%arg0, %arg1) : (memref<?xf32>, index) -> f32
      "scf.reduce"(%5) ({
      ^bb0(%arg2: f32, %arg3: f32):
        %6 = "arith.addf"(%arg2, %arg3) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        "scf.reduce.return"(%6) : (f32) -> ()
      }) : (f32) -> ()
    }) : (index, index, index, f32) -> f32
    "func.return"(%4) : (f32) -> ()
  }) : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
  "func.func"() <{function_type = (index) -> (), sym_name = "late_step"}> ({
  ^bb0(%arg0: index):
    "cf.br"()[^bb2] : () -> ()
  ^bb1:
    "scf.parallel"(%arg0, %arg0, %0) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
    ^bb0(%arg1: index):
      "scf.reduce"() : () -> ()
    }) : (index, index, index) -> ()
    "func.return"() : () -> ()
  ^bb2:
    %0 = "arith.constant"() <{value = 2 : index}> : () -> index
    "cf.br"()[^bb1] : () -> ()
  }) : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
  "func.func"() <{function_type = (i32) -> i32, sym_name = "collatz"}> ({
  ^bb0(%arg0: i32):
    %0 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %1 = "scf.while"(%arg0) ({
    ^bb0(%arg1: i32):
      %2 = "arith.cmpi"(%arg1, %0) <{predicate = 8 : i64}> : (i32, i32) -> i1
      "scf.condition"(%2, %arg1) : (i1, i32) -> ()
    }, {
    ^bb0(%arg2: i32):
      %3 = "arith.trunci"(%arg2) <{overflowFlags = #arith.overflow<none>}> : (i32) -> i1
      %4 = "scf.if"(%3) ({
        %5 = "arith.addi"(%arg2, %0) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
        "scf.yield"(%5) : (i32) -> ()
      }, {
        %6 = "arith.shrui"(%arg2, %0) : (i32, i32) -> i32
        "scf.yield"(%6) : (i32) -> ()
      }) : (i1) -> i32
      "scf.yield"(%4) : (i32) -> ()
    }) : (i32) -> i32
    "func.return"(%1) : (i32) -> ()
  }) : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<8xf32>, tensor<2xf32>) -> tensor<8xf32>, sym_name = "tiles"}> ({
  ^bb0(%arg0: tensor<8xf32>, %arg1: tensor<2xf32>):
    %0 = "scf.forall"(%arg0) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 4>}> ({
    ^bb0(%arg2: index, %arg3: tensor<8xf32>):
      "scf.forall.in_parallel"() ({
        "tensor.parallel_insert_slice"(%arg1, %arg3, %arg2) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>, static_offsets = array<i64: -9223372036854775808>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (tensor<2xf32>, tensor<8xf32>, index) -> ()
      }) : () -> ()
    }) : (tensor<8xf32>) -> tensor<8xf32>
    "func.return"(%0) : (tensor<8xf32>) -> ()
  }) : () -> ()
}) : () -> ()
