// The shape of JDK-8359344. An intrinsic built an If and gave up, and the ordinary call was kept,
// so one projection leads to both.
// mutator: break-successor claim: ControlSuccessor
// nothing else is wrong
!n = !ideal.node
"ideal.graph"() ({
  %root = "ideal.Root"(%root, %ret, %trap, %slow, %fast) : (!n, !n, !n, !n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  %x = "ideal.Parm"(%start) {con = 5} : (!n) -> !n
  %guard = "ideal.If"(%ctl, %x) : (!n, !n) -> !n
  %failed = "ideal.IfTrue"(%guard) : (!n) -> !n
  %trap = "ideal.Halt"(%failed) : (!n) -> !n
  // claimed: ControlSuccessor
  %passed = "ideal.IfFalse"(%guard) : (!n) -> !n
  %call = "ideal.CallStaticJava"(%passed, %x) : (!n, !n) -> !n
  %called = "ideal.Proj"(%call) {con = 0} : (!n) -> !n
  %ret = "ideal.Return"(%called) : (!n) -> !n
  %abandoned = "ideal.If"(%passed, %x) : (!n, !n) -> !n
  %taken = "ideal.IfTrue"(%abandoned) : (!n) -> !n
  %not_taken = "ideal.IfFalse"(%abandoned) : (!n) -> !n
  %slow = "ideal.Halt"(%taken) : (!n) -> !n
  %fast = "ideal.Halt"(%not_taken) : (!n) -> !n
}) : () -> ()
