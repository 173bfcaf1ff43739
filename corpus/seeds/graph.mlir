// An ideal graph: a switch, a call that may throw, and a strip-mined loop.
!n = !ideal.node
"ideal.graph"() ({
  %_ = "ideal.null"() : () -> !n
  %root = "ideal.Root"(%root, %ret, %throw) : (!n, !n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  %x = "ideal.Parm"(%start) {con = 5} : (!n) -> !n
  %jump = "ideal.Jump"(%ctl, %x) {size = 2} : (!n, !n) -> !n
  %case0 = "ideal.JumpProj"(%jump) {con = 0} : (!n) -> !n
  %case1 = "ideal.JumpProj"(%jump) {con = 1} : (!n) -> !n
  %call = "ideal.CallStaticJava"(%case1, %x) : (!n, !n) -> !n
  %called = "ideal.Proj"(%call) {con = 0} : (!n) -> !n
  %result = "ideal.Proj"(%call) {con = 5} : (!n) -> !n
  %catch = "ideal.Catch"(%called) {size = 2} : (!n) -> !n
  %normal = "ideal.CatchProj"(%catch) {con = 0} : (!n) -> !n
  %thrown = "ideal.CatchProj"(%catch) {con = 1} : (!n) -> !n
  %throw = "ideal.Rethrow"(%thrown) : (!n) -> !n
  %merge = "ideal.Region"(%merge, %case0, %normal) : (!n, !n, !n) -> !n
  %first = "ideal.Phi"(%merge, %x, %result) : (!n, !n, !n) -> !n
  %outer = "ideal.OuterStripMinedLoop"(%outer, %merge, %again) : (!n, !n, !n) -> !n
  %inner = "ideal.CountedLoop"(%inner, %outer, %back) : (!n, !n, !n) -> !n
  %i = "ideal.Phi"(%inner, %first, %next) : (!n, !n, !n) -> !n
  %next = "ideal.AddI"(%_, %i, %x) : (!n, !n, !n) -> !n
  %test = "ideal.Bool"(%_, %next) : (!n, !n) -> !n
  %end = "ideal.CountedLoopEnd"(%inner, %test) : (!n, !n) -> !n
  %back = "ideal.IfTrue"(%end) : (!n) -> !n
  %strip = "ideal.IfFalse"(%end) : (!n) -> !n
  %poll = "ideal.SafePoint"(%strip, %next) : (!n, !n) -> !n
  %outer_end = "ideal.OuterStripMinedLoopEnd"(%poll, %test) : (!n, !n) -> !n
  %again = "ideal.IfTrue"(%outer_end) : (!n) -> !n
  %done = "ideal.IfFalse"(%outer_end) : (!n) -> !n
  %ret = "ideal.Return"(%done, %next) : (!n, !n) -> !n
}) : () -> ()
