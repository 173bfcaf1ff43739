// The shape of JDK-8359121. The If was rewired past a copy Region, which was never taken out.
// Nothing uses the copy, so it is no center; its input has two successors.
// mutator: break-successor claim: ControlSuccessor
// nothing else is wrong
!n = !ideal.node
"ideal.graph"() ({
  %_ = "ideal.null"() : () -> !n
  %root = "ideal.Root"(%root, %ret, %trap) : (!n, !n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  %x = "ideal.Parm"(%start) {con = 5} : (!n) -> !n
  %call = "ideal.CallStaticJava"(%ctl, %x) : (!n, !n) -> !n
  // claimed: ControlSuccessor
  %called = "ideal.Proj"(%call) {con = 0} : (!n) -> !n
  %copy = "ideal.Region"(%_, %called) : (!n, !n) -> !n
  %branch = "ideal.If"(%called, %x) : (!n, !n) -> !n
  %taken = "ideal.IfTrue"(%branch) : (!n) -> !n
  %not_taken = "ideal.IfFalse"(%branch) : (!n) -> !n
  %ret = "ideal.Return"(%taken) : (!n) -> !n
  %trap = "ideal.Halt"(%not_taken) : (!n) -> !n
}) : () -> ()
