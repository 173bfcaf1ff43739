// RUN: ordeal replay --target 'mlir-opt-22 --int-range-optimizations' %s
// ordeal-finding 1 miscompile: int-range-optimizations on scf.if scf.parallel
"func.func"() <{function_type = (i32, index, i1, i32, index, index) -> i32, sym_name = "s0"}> ({
^bb0(%arg0: i32, %arg1: index, %arg2: i1, %arg3: i32, %arg4: index, %arg5: index):
  %0 = "scf.parallel"(%arg4, %arg5, %arg1, %arg0) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
  ^bb0(%arg6: index):
    "scf.reduce"(%arg3) ({
    ^bb0(%arg7: i32, %arg8: i32):
      "scf.reduce.return"(%arg7) : (i32) -> ()
    }) : (i32) -> ()
  }) : (index, index, index, i32) -> i32
  %1 = "scf.if"(%arg2) ({
    "scf.yield"(%0) : (i32) -> ()
  }, {
    %2 = "arith.constant"() <{value = -1 : i32}> : () -> i32
    "scf.yield"(%2) : (i32) -> ()
  }) : (i1) -> i32
  "func.return"(%1) : (i32) -> ()
}) : () -> ()
