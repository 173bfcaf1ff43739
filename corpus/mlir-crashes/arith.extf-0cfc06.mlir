// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::arith::ExtFOp::verifyInvariantsImpl
%0 = "builtin.unrealized_conversion_cast"() : () -> tensor<*xf32>
%1 = "arith.extf"(%0) : (tensor<*xf32>) -> tensor<*xf32>
