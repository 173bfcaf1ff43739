// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::nvgpu::LdMatrixOp::verify
%0 = "builtin.unrealized_conversion_cast"() : () -> memref<i0>
%1 = "nvgpu.ldmatrix"(%0) <{numTiles = 4 : i32, transpose = false}> : (memref<i0>) -> vector<4xi0>
