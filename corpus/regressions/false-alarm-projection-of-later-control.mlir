// A control Proj is a successor of every node that it uses, even of one above its own input 0.
// mutator: misroute-edge claim: ControlSuccessor
// nothing else is wrong
!n = !ideal.node
"ideal.graph"() ({
  %root = "ideal.Root"(%root, %ret) : (!n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  // claimed: ControlSuccessor
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  %call = "ideal.CallLeaf"(%ctl) : (!n) -> !n
  %called = "ideal.Proj"(%call, %ctl) {con = 0} : (!n, !n) -> !n
  %ret = "ideal.Return"(%called) : (!n) -> !n
}) : () -> ()
