// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::affine::AffineDmaWaitOp::print
"func.func"() <{function_type = (memref<i32>, index) -> (), sym_name = "f0"}> ({
^bb0(%arg0: memref<i32>, %arg1: index):
  "affine.dma_wait"(%arg0, %arg1) {tag_map = affine_map<(d0) -> ()>} : (memref<i32>, index) -> ()
  "func.return"() : () -> ()
}) : () -> ()
