// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::vector::MaskOp::verify
%0 = "builtin.unrealized_conversion_cast"() : () -> vector<8xi1>
%1 = "vector.mask"(%0) ({
  %2 = "vector.contract"() : () -> f32
  "vector.yield"(%2) : (f32) -> ()
}) : (vector<8xi1>) -> f32
