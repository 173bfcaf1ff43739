// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::transform::NamedSequenceOp::verify
"builtin.module"() ({
  "transform.named_sequence"() <{function_type = () -> (), sym_name = "s0"}> ({
    "transform.structured.continuous_tile_sizes"() : () -> ()
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()
