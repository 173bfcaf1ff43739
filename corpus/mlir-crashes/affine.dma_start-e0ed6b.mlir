// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::affine::AffineDmaStartOp::verifyInvariantsImpl
"affine.dma_start"() : () -> ()
