// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::arith::ScalingExtFOp::verifyInvariantsImpl
%0:2 = "builtin.unrealized_conversion_cast"() : () -> (tensor<*xf32>, f16)
%1 = "arith.scaling_extf"(%0#0, %0#1) : (tensor<*xf32>, f16) -> tensor<*xf32>
