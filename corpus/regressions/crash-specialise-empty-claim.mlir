// An empty claim at a place of which something is known.
"builtin.module"() ({
  "func.func"() <{function_type = (memref<4xi32>) -> i32, sym_name = "main"}> ({
  ^bb0(%arg0: memref<4xi32>):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    "memref.store"(%1, %arg0, %0) : (i32, memref<4xi32>, index) -> ()
    "spec.assume_memory"(%arg0) <{offset = 0 : i64, value = dense<> : tensor<0xi32>}> : (memref<4xi32>) -> ()
    %2 = "memref.load"(%arg0, %0) : (memref<4xi32>, index) -> i32
    "func.return"(%2) : (i32) -> ()
  }) : () -> ()
}) : () -> ()
