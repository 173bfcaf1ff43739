// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::linalg::MatmulOp::verify
"linalg.matmul"() <{indexing_maps = []}> ({
}) : () -> ()
