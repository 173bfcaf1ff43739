// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::vector::TransferWriteOp::verify
%0 = "builtin.unrealized_conversion_cast"() : () -> vector<f32>
"vector.transfer_write"(%0, %0) <{in_bounds = [], operandSegmentSizes = array<i32: 2, 0, 0, 0>, permutation_map = affine_map<(d0) -> ()>}> : (vector<f32>, vector<f32>) -> ()
