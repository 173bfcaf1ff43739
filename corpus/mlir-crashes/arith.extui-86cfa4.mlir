// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::arith::ExtUIOp::verifyInvariantsImpl
%0 = "builtin.unrealized_conversion_cast"() : () -> tensor<*xi64>
%1 = "arith.extui"(%0) : (tensor<*xi64>) -> tensor<*xi64>
