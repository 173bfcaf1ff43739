// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::arith::IndexCastUIOp::verifyInvariantsImpl
%0 = "builtin.unrealized_conversion_cast"() : () -> tensor<*xi32>
%1 = "arith.index_castui"(%0) : (tensor<*xi32>) -> tensor<*xi32>
