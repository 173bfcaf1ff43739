// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: libMLIR+dc9 < mlir::Diagnostic::operator
linalg.generic {iterator_types = [[]]}
