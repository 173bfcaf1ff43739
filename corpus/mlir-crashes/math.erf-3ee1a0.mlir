// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::OpTrait::impl::verifySameOperandsAndResultType
%0 = "builtin.unrealized_conversion_cast"() : () -> tensor<*xf32>
%1 = "math.erf"(%0) : (tensor<*xf32>) -> tensor<f32, 1 : i64>
