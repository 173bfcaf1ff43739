// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::MutableOperandRangeRange::dereference < mlir::cf::SwitchOp::getSuccessorOperands < mlir::verify
"func.func"() <{function_type = (i32) -> (), sym_name = "s0"}> ({
^bb0(%arg0: i32):
  "foo.pred"() : () -> ()
^bb1:
  "cf.switch"(%arg0)[^bb2, ^bb2] <{case_operand_segments = array<i32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^bb2:
}) : () -> ()
