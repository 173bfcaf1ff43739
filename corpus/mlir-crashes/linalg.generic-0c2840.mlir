// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: libMLIR+e10 < mlir::Diagnostic::operator
linalg.generic {iterator_types = [1]}
