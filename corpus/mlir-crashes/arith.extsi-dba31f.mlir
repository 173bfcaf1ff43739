// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::arith::ExtSIOp::verifyInvariantsImpl
%0 = "builtin.unrealized_conversion_cast"() : () -> tensor<*xi8>
%1 = "arith.extsi"(%0) : (tensor<*xi8>) -> tensor<*xi8>
