// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::tensor::FromElementsOp::verifyInvariantsImpl
%0 = "tensor.from_elements"() : () -> tensor<4294967295xindex>
