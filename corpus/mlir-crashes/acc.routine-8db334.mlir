// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::acc::RoutineOp::verify
"acc.routine"() <{func_name = @s0, gangDimDeviceType = [#acc.device_type<none>], sym_name = "s1"}> : () -> ()
