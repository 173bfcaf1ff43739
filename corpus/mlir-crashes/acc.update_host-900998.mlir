// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::acc::UpdateHostOp::verify
%0 = "builtin.unrealized_conversion_cast"() : () -> memref<f32>
"acc.update_host"(%0, %0) <{operandSegmentSizes = array<i32: 2, 0, 0, 0>, varType = f32}> : (memref<f32>, memref<f32>) -> ()
