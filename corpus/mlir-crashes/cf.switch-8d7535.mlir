// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::cf::SwitchOp::verify
"func.func"() <{function_type = (i32, i4) -> i4, sym_name = "s0"}> ({
^bb0(%arg0: i32, %arg1: i4):
  "cf.switch"(%arg0, %arg1, %arg1, %arg1)[^bb1, ^bb1] <{case_operand_segments = array<i32: 1, 1>, operandSegmentSizes = array<i32: 1, 1, 2>}> : (i32, i4, i4, i4) -> ()
^bb1(%arg2: i4):
  "func.return"(%arg2) : (i4) -> ()
}) : () -> ()
