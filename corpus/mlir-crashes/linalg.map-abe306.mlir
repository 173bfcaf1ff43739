// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::ShapedType::getElementType < a helper of mlir::linalg
linalg.map { m } ins(%a : f32)
