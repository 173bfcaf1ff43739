// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::Attribute::getContext < mlir::NamedAttrList::set < a helper of mlir::linalg
linalg.reduce dimensions =
