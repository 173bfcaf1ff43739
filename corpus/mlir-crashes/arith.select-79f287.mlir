// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::arith::SelectOp::verifyInvariantsImpl
%0:3 = "builtin.unrealized_conversion_cast"() : () -> (tensor<*xi1>, f32, f32)
%1 = "arith.select"(%0#0, %0#1, %0#2) : (tensor<*xi1>, f32, f32) -> f32
