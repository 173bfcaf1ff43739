// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::arith::TruncFOp::verifyInvariantsImpl
%0 = "builtin.unrealized_conversion_cast"() : () -> tensor<*xf80>
%1 = "arith.truncf"(%0) : (tensor<*xf80>) -> tensor<*xf80>
