// RUN: ordeal replay --target 'mlir-opt-22 --int-range-optimizations' %s
// ordeal-finding 1 miscompile: int-range-optimizations on arith.ceildivsi
"func.func"() <{function_type = () -> i8, sym_name = "s0"}> ({
  %0 = "arith.constant"() <{value = -128 : i8}> : () -> i8
  %1 = "arith.constant"() <{value = 2 : i8}> : () -> i8
  %2 = "arith.ceildivsi"(%0, %1) : (i8, i8) -> i8
  "func.return"(%2) : (i8) -> ()
}) : () -> ()
