// This works only within Ops.td.
def Pond_LeaveOp : Pond_Op<"leave", [Terminator, ParentOneOf<["SwimOp", "::mlir::func::FuncOp", "FarOp"]>]> {
  let successors = (successor AnySuccessor:$first, VariadicSuccessor<AnySuccessor>:$rest);
}
