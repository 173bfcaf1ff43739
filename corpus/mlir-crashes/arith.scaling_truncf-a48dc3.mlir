// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::arith::ScalingTruncFOp::verifyInvariantsImpl
%0:2 = "builtin.unrealized_conversion_cast"() : () -> (tensor<*xf16>, f16)
%1 = "arith.scaling_truncf"(%0#0, %0#1) : (tensor<*xf16>, f16) -> tensor<*xf16>
