// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::acc::RoutineOp::print
"acc.routine"() <{bindStrNameDeviceType = [#acc.device_type<none>], func_name = @s0, sym_name = "s1"}> : () -> ()
