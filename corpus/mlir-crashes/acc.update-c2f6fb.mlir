// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::acc::UpdateOp::verify
"func.func"() <{function_type = (memref<f32>) -> (), sym_name = "s0"}> ({
^bb0(%arg0: memref<f32>):
  "acc.update"(%arg0) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>}> : (memref<f32>) -> ()
}) : () -> ()
