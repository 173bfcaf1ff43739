// RUN: ordeal replay --target 'mlir-opt-22 --sccp' %s
// ordeal-finding 1 miscompile: sccp on arith.addi arith.cmpi arith.subi func.call scf.while
"func.func"() <{function_type = (i64, i64, i64, i8) -> (i1, i1, i64), sym_name = "s0"}> ({
^bb0(%arg0: i64, %arg1: i64, %arg2: i64, %arg3: i8):
  %0 = "arith.constant"() <{value = true}> : () -> i1
  %1 = "arith.constant"() <{value = false}> : () -> i1
  %2 = "arith.constant"() <{value = 1 : i64}> : () -> i64
  %3:3 = "scf.while"(%2, %0, %1) ({
  ^bb0(%arg4: i64, %arg5: i1, %arg6: i1):
    %4 = "arith.cmpi"(%arg4, %arg2) <{predicate = 2 : i64}> : (i64, i64) -> i1
    "scf.condition"(%4, %arg4, %arg5, %arg6) : (i1, i64, i1, i1) -> ()
  }, {
  ^bb0(%arg7: i64, %arg8: i1, %arg9: i1):
    %5 = "arith.addi"(%arg7, %arg7) : (i64, i64) -> i64
    "scf.yield"(%5, %arg9, %arg9) : (i64, i1, i1) -> ()
  }) : (i64, i1, i1) -> (i64, i1, i1)
  "func.return"(%3#2, %3#1, %3#0) : (i1, i1, i64) -> ()
}) : () -> ()
"func.func"() <{function_type = (i64, i8, i64) -> i64, sym_name = "s1"}> ({
^bb0(%arg10: i64, %arg11: i8, %arg12: i64):
  %6:3 = "func.call"(%arg10, %arg10, %arg10, %arg11) <{callee = @s0}> : (i64, i64, i64, i8) -> (i1, i1, i64)
  %7 = "arith.addi"(%arg12, %6#2) : (i64, i64) -> i64
  %8 = "arith.subi"(%7, %arg12) : (i64, i64) -> i64
  "func.return"(%8) : (i64) -> ()
}) : () -> ()
