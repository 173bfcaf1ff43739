// The invariants of ideal graphs. MLIR has no such dialect, and so no opinion.

// The spec's own shape is valid; classes are open.
!n = !ideal.node
"ideal.graph"() ({
  %_ = "ideal.null"() : () -> !n
  %root = "ideal.Root"(%root, %ret) : (!n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  %x = "ideal.Parm"(%start) {con = 5} : (!n) -> !n
  %sum = "ideal.NeverHeardOf"(%_, %x, %x) : (!n, !n, !n) -> !n
  %ret = "ideal.Return"(%ctl, %sum) : (!n, !n) -> !n
}) : () -> ()

// -----

// A copy has a null input 0 and one other input.
!n = !ideal.node
"ideal.graph"() ({
  %_ = "ideal.null"() : () -> !n
  %root = "ideal.Root"(%root, %ret) : (!n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  %copy = "ideal.Region"(%_, %_, %ctl) : (!n, !n, !n) -> !n
  %ret = "ideal.Return"(%copy) : (!n) -> !n
}) : () -> ()

// -----

!n = !ideal.node
"ideal.graph"() ({
  %_ = "ideal.null"() : () -> !n
  %root = "ideal.Root"(%root, %ret) : (!n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  // expected-error@+1 {{RegionSelfLoop at node #3 Region: wanted itself at input 0, or as a copy 1 input that is not null, got 2}}
  %copy = "ideal.Region"(%_, %ctl, %start_io) : (!n, !n, !n) -> !n
  %start_io = "ideal.Parm"(%start) {con = 1} : (!n) -> !n
  %ret = "ideal.Return"(%copy) : (!n) -> !n
}) : () -> ()

// -----

// ControlSuccessor is skipped where RegionSelfLoop has failed.
!n = !ideal.node
"ideal.graph"() ({
  %root = "ideal.Root"(%root, %ret) : (!n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  %x = "ideal.Parm"(%start) {con = 5} : (!n) -> !n
  // expected-error@+1 {{RegionSelfLoop at node #3 Parm: wanted node #4 Region}}
  %merge = "ideal.Region"(%x, %ctl) : (!n, !n) -> !n
  %ret = "ideal.Return"(%merge) : (!n) -> !n
}) : () -> ()

// -----

!n = !ideal.node
"ideal.graph"() ({
  %_ = "ideal.null"() : () -> !n
  %root = "ideal.Root"(%root, %ret) : (!n, !n) -> !n
  // expected-error@+1 {{RegionSelfLoop at node #1 Start: wanted a node at input 0, got null}}
  %start = "ideal.Start"(%_, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  %ret = "ideal.Return"(%ctl) : (!n) -> !n
}) : () -> ()

// -----

// An If counts outputs of any kind. ControlSuccessor and MultiBranchNodeOut are then skipped.
!n = !ideal.node
"ideal.graph"() ({
  %_ = "ideal.null"() : () -> !n
  %root = "ideal.Root"(%root, %ret, %halt) : (!n, !n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  // expected-error@+1 {{IfProjections at node #3 RangeCheck: wanted 2 outputs, got 3}}
  %if = "ideal.RangeCheck"(%ctl, %_) : (!n, !n) -> !n
  %t = "ideal.IfTrue"(%if) : (!n) -> !n
  %f = "ideal.IfFalse"(%if) : (!n) -> !n
  %cast = "ideal.CastII"(%if) : (!n) -> !n
  %ret = "ideal.Return"(%t) : (!n) -> !n
  %halt = "ideal.Halt"(%f) : (!n) -> !n
}) : () -> ()

// -----

!n = !ideal.node
"ideal.graph"() ({
  %_ = "ideal.null"() : () -> !n
  %root = "ideal.Root"(%root, %ret, %halt) : (!n, !n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  // expected-error@+1 {{IfProjections at node #3 If: wanted 1 IfTrue output, got 2}}
  %if = "ideal.If"(%ctl, %_) : (!n, !n) -> !n
  %t = "ideal.IfTrue"(%if) : (!n) -> !n
  %f = "ideal.IfTrue"(%if) : (!n) -> !n
  %ret = "ideal.Return"(%t) : (!n) -> !n
  %halt = "ideal.Halt"(%f) : (!n) -> !n
}) : () -> ()

// -----

// Nulls count as inputs.
!n = !ideal.node
"ideal.graph"() ({
  %_ = "ideal.null"() : () -> !n
  %root = "ideal.Root"(%root, %ret) : (!n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  %merge = "ideal.Region"(%merge, %ctl, %_) : (!n, !n, !n) -> !n
  %phi = "ideal.Phi"(%merge, %_, %_) : (!n, !n, !n) -> !n
  %ret = "ideal.Return"(%merge, %phi) : (!n, !n) -> !n
}) : () -> ()

// -----

!n = !ideal.node
"ideal.graph"() ({
  %_ = "ideal.null"() : () -> !n
  %root = "ideal.Root"(%root, %ret) : (!n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  %merge = "ideal.Region"(%merge, %ctl, %_) : (!n, !n, !n) -> !n
  // expected-error@+1 {{PhiArity at node #3 Region: wanted as many inputs as its Phi, 2}}
  %phi = "ideal.Phi"(%merge, %_) : (!n, !n) -> !n
  %ret = "ideal.Return"(%merge, %phi) : (!n, !n) -> !n
}) : () -> ()

// -----

!n = !ideal.node
"ideal.graph"() ({
  %_ = "ideal.null"() : () -> !n
  %root = "ideal.Root"(%root, %ret) : (!n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  // expected-error@+1 {{PhiArity at node #2 Parm: wanted a Region}}
  %phi = "ideal.Phi"(%ctl, %_) : (!n, !n) -> !n
  // expected-error@+1 {{wanted at least 2 inputs, got 1}}
  %bare = "ideal.Phi"(%root) : (!n) -> !n
  %ret = "ideal.Return"(%ctl, %phi, %bare) : (!n, !n, !n) -> !n
}) : () -> ()

// -----

// A precedence edge is no input, and makes no center.
!n = !ideal.node
"ideal.graph"() ({
  %_ = "ideal.null"() : () -> !n
  %root = "ideal.Root"(%root, %ret) : (!n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  %merge = "ideal.Region"(%merge, %ctl) : (!n, !n) -> !n
  %phi = "ideal.Phi"(%merge, %_, %stray) {prec = 1} : (!n, !n, !n) -> !n
  %stray = "ideal.Phi"() : () -> !n
  %ret = "ideal.Return"(%merge, %phi) : (!n, !n) -> !n
}) : () -> ()

// -----

// But it is an output.
!n = !ideal.node
"ideal.graph"() ({
  %root = "ideal.Root"(%root, %ret) : (!n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  // expected-error@+1 {{wanted 1 control output, got 2: #3 Return, #4 SafePoint}}
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  %ret = "ideal.Return"(%ctl) : (!n) -> !n
  %poll = "ideal.SafePoint"(%ctl) {prec = 1} : (!n) -> !n
}) : () -> ()

// -----

// Outputs count per edge.
!n = !ideal.node
"ideal.graph"() ({
  %root = "ideal.Root"(%root, %ret) : (!n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  // expected-error@+1 {{wanted 1 control output, got 2: #3 Return, #3 Return}}
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  %ret = "ideal.Return"(%ctl, %ctl) : (!n, !n) -> !n
}) : () -> ()

// -----

// A SafePoint may also lead to Root.
!n = !ideal.node
"ideal.graph"() ({
  %root = "ideal.Root"(%root, %poll) : (!n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  %loop = "ideal.Loop"(%loop, %ctl, %poll) : (!n, !n, !n) -> !n
  %poll = "ideal.SafePoint"(%loop) : (!n) -> !n
}) : () -> ()

// -----

// Only the class itself, and only to Root.
!n = !ideal.node
"ideal.graph"() ({
  %root = "ideal.Root"(%root, %call, %halt, %ret) : (!n, !n, !n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  %poll_ctl = "ideal.Region"(%poll_ctl, %ctl) : (!n, !n) -> !n
  // expected-error@+1 {{1 control output, or 2 of which one is Root}}
  %poll = "ideal.SafePoint"(%poll_ctl) : (!n) -> !n
  %ret = "ideal.Return"(%poll) : (!n) -> !n
  // expected-error@+1 {{ControlSuccessor at node #6 CallLeaf: wanted 1 control output, got 2}}
  %call = "ideal.CallLeaf"(%poll) : (!n) -> !n
  %called = "ideal.Proj"(%call) {con = 0} : (!n) -> !n
  %halt = "ideal.Halt"(%called) : (!n) -> !n
}) : () -> ()

// -----

// A Proj 0 of data is no control, unless the attribute says so.
!n = !ideal.node
"ideal.graph"() ({
  %root = "ideal.Root"(%root, %ret) : (!n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  %div = "ideal.DivModI"(%ctl) : (!n) -> !n
  %quotient = "ideal.Proj"(%div) {con = 0} : (!n) -> !n
  %fence = "ideal.Fence"(%ctl) {control} : (!n) -> !n
  %fenced = "ideal.Proj"(%fence) {con = 0} : (!n) -> !n
  %ret = "ideal.Return"(%fenced, %quotient) : (!n, !n) -> !n
}) : () -> ()

// -----

// A table may have fewer outputs than its size, and any number without one.
!n = !ideal.node
"ideal.graph"() ({
  %root = "ideal.Root"(%root, %ret, %a, %b) : (!n, !n, !n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  %jump = "ideal.Jump"(%ctl) {size = 3} : (!n) -> !n
  %j0 = "ideal.JumpProj"(%jump) {con = 0} : (!n) -> !n
  %j1 = "ideal.JumpProj"(%jump) {con = 1} : (!n) -> !n
  %ret = "ideal.Return"(%j0) : (!n) -> !n
  %catch = "ideal.Catch"(%j1) : (!n) -> !n
  %c0 = "ideal.CatchProj"(%catch) {con = 0} : (!n) -> !n
  %c1 = "ideal.CatchProj"(%catch) {con = 1} : (!n) -> !n
  %a = "ideal.Halt"(%c0) : (!n) -> !n
  %b = "ideal.Halt"(%c1) : (!n) -> !n
}) : () -> ()

// -----

!n = !ideal.node
"ideal.graph"() ({
  %root = "ideal.Root"(%root, %ret, %halt) : (!n, !n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  // expected-error@+1 {{MultiBranchNodeOut at node #3 Jump: wanted no more outputs than its size, 1, got 2}}
  %jump = "ideal.Jump"(%ctl) {size = 1} : (!n) -> !n
  %j0 = "ideal.JumpProj"(%jump) {con = 0} : (!n) -> !n
  %j1 = "ideal.JumpProj"(%jump) {con = 1} : (!n) -> !n
  %ret = "ideal.Return"(%j0) : (!n) -> !n
  %halt = "ideal.Halt"(%j1) : (!n) -> !n
}) : () -> ()

// -----

!n = !ideal.node
"ideal.graph"() ({
  %root = "ideal.Root"(%root, %ret, %halt) : (!n, !n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  // expected-error@+1 {{MultiBranchNodeOut at node #3 NeverBranch: wanted at most 2 outputs, got 3}}
  %never = "ideal.NeverBranch"(%ctl) : (!n) -> !n
  %j0 = "ideal.CProj"(%never) {con = 0} : (!n) -> !n
  %j1 = "ideal.CProj"(%never) {con = 1} : (!n) -> !n
  %cast = "ideal.CastII"(%never) : (!n) -> !n
  %ret = "ideal.Return"(%j0) : (!n) -> !n
  %halt = "ideal.Halt"(%j1) : (!n) -> !n
}) : () -> ()

// -----

// A strip-mined nest.
!n = !ideal.node
"ideal.graph"() ({
  %_ = "ideal.null"() : () -> !n
  %root = "ideal.Root"(%root, %ret) : (!n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  %outer = "ideal.OuterStripMinedLoop"(%outer, %ctl, %again) : (!n, !n, !n) -> !n
  %inner = "ideal.CountedLoop"(%inner, %outer, %back) : (!n, !n, !n) -> !n
  %end = "ideal.CountedLoopEnd"(%inner, %_) : (!n, !n) -> !n
  %back = "ideal.IfTrue"(%end) : (!n) -> !n
  %strip = "ideal.IfFalse"(%end) : (!n) -> !n
  %poll = "ideal.SafePoint"(%strip) : (!n) -> !n
  %outer_end = "ideal.OuterStripMinedLoopEnd"(%poll, %_) : (!n, !n) -> !n
  %again = "ideal.IfTrue"(%outer_end) : (!n) -> !n
  %done = "ideal.IfFalse"(%outer_end) : (!n) -> !n
  %ret = "ideal.Return"(%done) : (!n) -> !n
}) : () -> ()

// -----

// After loop optimisation its outer end is a plain If.
!n = !ideal.node
"ideal.graph"() ({
  %_ = "ideal.null"() : () -> !n
  %root = "ideal.Root"(%root, %ret) : (!n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  %outer = "ideal.OuterStripMinedLoop"(%outer, %ctl, %again) : (!n, !n, !n) -> !n
  %inner = "ideal.CountedLoop"(%inner, %outer, %back) : (!n, !n, !n) -> !n
  %end = "ideal.CountedLoopEnd"(%inner, %_) : (!n, !n) -> !n
  %back = "ideal.IfTrue"(%end) : (!n) -> !n
  %strip = "ideal.IfFalse"(%end) : (!n) -> !n
  %poll = "ideal.SafePoint"(%strip) : (!n) -> !n
  %outer_end = "ideal.If"(%poll, %_) : (!n, !n) -> !n
  %again = "ideal.IfTrue"(%outer_end) : (!n) -> !n
  %done = "ideal.IfFalse"(%outer_end) : (!n) -> !n
  %ret = "ideal.Return"(%done) : (!n) -> !n
}) : () -> ()

// -----

// The end must match the head.
!n = !ideal.node
"ideal.graph"() ({
  %_ = "ideal.null"() : () -> !n
  %root = "ideal.Root"(%root, %ret) : (!n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  // expected-error@+1 {{CountedLoopInvariants at node #4 CountedLoopEnd: wanted LongCountedLoopEnd}}
  %loop = "ideal.LongCountedLoop"(%loop, %ctl, %back) : (!n, !n, !n) -> !n
  %end = "ideal.CountedLoopEnd"(%loop, %_) : (!n, !n) -> !n
  %back = "ideal.IfTrue"(%end) : (!n) -> !n
  %out = "ideal.IfFalse"(%end) : (!n) -> !n
  %ret = "ideal.Return"(%out) : (!n) -> !n
}) : () -> ()

// -----

!n = !ideal.node
"ideal.graph"() ({
  %_ = "ideal.null"() : () -> !n
  %root = "ideal.Root"(%root, %ret) : (!n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  // expected-error@+1 {{CountedLoopInvariants at node #5 IfFalse: wanted IfTrue}}
  %loop = "ideal.CountedLoop"(%loop, %ctl, %back) : (!n, !n, !n) -> !n
  %end = "ideal.CountedLoopEnd"(%loop, %_) : (!n, !n) -> !n
  %back = "ideal.IfFalse"(%end) : (!n) -> !n
  %out = "ideal.IfTrue"(%end) : (!n) -> !n
  %ret = "ideal.Return"(%out) : (!n) -> !n
}) : () -> ()

// -----

!n = !ideal.node
"ideal.graph"() ({
  %_ = "ideal.null"() : () -> !n
  %root = "ideal.Root"(%root, %ret) : (!n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  %outer = "ideal.OuterStripMinedLoop"(%outer, %ctl, %again) : (!n, !n, !n) -> !n
  %inner = "ideal.CountedLoop"(%inner, %outer, %back) : (!n, !n, !n) -> !n
  %end = "ideal.CountedLoopEnd"(%inner, %_) : (!n, !n) -> !n
  %back = "ideal.IfTrue"(%end) : (!n) -> !n
  %strip = "ideal.IfFalse"(%end) : (!n) -> !n
  %poll = "ideal.Region"(%_, %strip) : (!n, !n) -> !n
  // expected-error@+1 {{OuterStripMinedLoopInvariants at node #8 Region: wanted a SafePoint}}
  %outer_end = "ideal.OuterStripMinedLoopEnd"(%poll, %_) : (!n, !n) -> !n
  %again = "ideal.IfTrue"(%outer_end) : (!n) -> !n
  %done = "ideal.IfFalse"(%outer_end) : (!n) -> !n
  %ret = "ideal.Return"(%done) : (!n) -> !n
}) : () -> ()

// -----

!n = !ideal.node
"ideal.graph"() ({
  %_ = "ideal.null"() : () -> !n
  %root = "ideal.Root"(%root, %ret) : (!n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  %outer = "ideal.OuterStripMinedLoop"(%outer, %ctl, %again) : (!n, !n, !n) -> !n
  %inner = "ideal.CountedLoop"(%inner, %outer, %back) : (!n, !n, !n) -> !n
  %end = "ideal.CountedLoopEnd"(%inner, %_) : (!n, !n) -> !n
  %back = "ideal.IfTrue"(%end) : (!n) -> !n
  %strip = "ideal.IfFalse"(%end) : (!n) -> !n
  %poll = "ideal.SafePoint"(%strip) : (!n) -> !n
  // expected-error@+1 {{wanted 2 inputs, got 3}}
  %outer_end = "ideal.OuterStripMinedLoopEnd"(%poll, %_, %_) : (!n, !n, !n) -> !n
  %again = "ideal.IfTrue"(%outer_end) : (!n) -> !n
  %done = "ideal.IfFalse"(%outer_end) : (!n) -> !n
  %ret = "ideal.Return"(%done) : (!n) -> !n
}) : () -> ()

// -----

// Both ways down must lead to the same loop.
!n = !ideal.node
"ideal.graph"() ({
  %_ = "ideal.null"() : () -> !n
  %root = "ideal.Root"(%root, %ret) : (!n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  %outer = "ideal.OuterStripMinedLoop"(%outer, %ctl, %again) : (!n, !n, !n) -> !n
  %other = "ideal.CountedLoop"(%other, %outer, %other_back) : (!n, !n, !n) -> !n
  %other_end = "ideal.CountedLoopEnd"(%other, %_) : (!n, !n) -> !n
  %other_back = "ideal.IfTrue"(%other_end) : (!n) -> !n
  %other_out = "ideal.IfFalse"(%other_end) : (!n) -> !n
  %inner = "ideal.CountedLoop"(%inner, %other_out, %back) : (!n, !n, !n) -> !n
  %end = "ideal.CountedLoopEnd"(%inner, %_) : (!n, !n) -> !n
  %back = "ideal.IfTrue"(%end) : (!n) -> !n
  %strip = "ideal.IfFalse"(%end) : (!n) -> !n
  %poll = "ideal.SafePoint"(%strip) : (!n) -> !n
  // expected-error@+1 {{at node #4 CountedLoop: wanted node #8 CountedLoop}}
  %outer_end = "ideal.OuterStripMinedLoopEnd"(%poll, %_) : (!n, !n) -> !n
  %again = "ideal.IfTrue"(%outer_end) : (!n) -> !n
  %done = "ideal.IfFalse"(%outer_end) : (!n) -> !n
  %ret = "ideal.Return"(%done) : (!n) -> !n
}) : () -> ()

// -----

// In dead code an If may lack a projection, and a Region a successor.
!n = !ideal.node
"ideal.graph"() ({
  %_ = "ideal.null"() : () -> !n
  %root = "ideal.Root"(%root, %ret, %halt) : (!n, !n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  %ret = "ideal.Return"(%ctl) : (!n) -> !n
  %head = "ideal.Region"(%head, %t) : (!n, !n) -> !n
  %if = "ideal.If"(%head, %_) : (!n, !n) -> !n
  %t = "ideal.IfTrue"(%if) : (!n) -> !n
  %lost = "ideal.Region"(%lost) : (!n) -> !n
  %phi = "ideal.Phi"(%head, %_) : (!n, !n) -> !n
  %cast = "ideal.CastII"(%lost) : (!n) -> !n
  %halt = "ideal.Halt"(%_, %phi, %cast) : (!n, !n, !n) -> !n
}) : () -> ()

// -----

// Nothing else is excused there.
!n = !ideal.node
"ideal.graph"() ({
  %_ = "ideal.null"() : () -> !n
  %root = "ideal.Root"(%root, %ret, %halt) : (!n, !n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  %ret = "ideal.Return"(%ctl) : (!n) -> !n
  %head = "ideal.Region"(%head, %t) : (!n, !n) -> !n
  %if = "ideal.If"(%head, %_) : (!n, !n) -> !n
  // expected-error@+1 {{ControlSuccessor at node #6 IfTrue}}
  %t = "ideal.IfTrue"(%if) : (!n) -> !n
  // expected-error@+1 {{PhiArity}}
  %phi = "ideal.Phi"(%head, %_, %_) : (!n, !n, !n) -> !n
  %halt = "ideal.Halt"(%t, %phi) : (!n, !n) -> !n
}) : () -> ()

// -----

// An excused failure counts as a pass, so what depends on it runs.
!n = !ideal.node
"ideal.graph"() ({
  %_ = "ideal.null"() : () -> !n
  %root = "ideal.Root"(%root, %ret, %halt) : (!n, !n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  %ret = "ideal.Return"(%ctl) : (!n) -> !n
  %head = "ideal.Region"(%head, %t) : (!n, !n) -> !n
  // expected-error@+1 {{MultiBranchNodeOut at node #5 If}}
  %if = "ideal.If"(%head, %_) : (!n, !n) -> !n
  %t = "ideal.IfTrue"(%if) : (!n) -> !n
  %f = "ideal.IfFalse"(%if) : (!n) -> !n
  %cast = "ideal.CastII"(%if) : (!n) -> !n
  %halt = "ideal.Halt"(%f) : (!n) -> !n
}) : () -> ()

// -----

// In a partial graph, what the missing nodes could cure or dead code excuse is unknown.
!n = !ideal.node
"ideal.graph"() ({
  %_ = "ideal.null"() : () -> !n
  %lost = "ideal.Unknown"() : () -> !n
  %if = "ideal.If"(%lost, %_) : (!n, !n) -> !n
  %t = "ideal.IfTrue"(%if) : (!n) -> !n
  %phi = "ideal.Phi"(%lost, %_) : (!n, !n) -> !n
  %loop = "ideal.CountedLoop"(%loop, %t, %lost) : (!n, !n, !n) -> !n
}) {partial} : () -> ()

// -----

// The rest is reported, with no Root.
!n = !ideal.node
"ideal.graph"() ({
  %_ = "ideal.null"() : () -> !n
  %lost = "ideal.Unknown"() : () -> !n
  // expected-error@+1 {{wanted 1 control output, got 2}}
  %t = "ideal.IfTrue"(%lost) : (!n) -> !n
  %a = "ideal.Halt"(%t) : (!n) -> !n
  %b = "ideal.Halt"(%t) : (!n) -> !n
  // expected-error@+1 {{wanted a Region}}
  %phi = "ideal.Phi"(%t, %_) : (!n, !n) -> !n
}) {partial} : () -> ()

// -----

!n = !ideal.node
// expected-error@+1 {{wanted one Root, got none}}
"ideal.graph"() ({
  %start = "ideal.Start"(%start) : (!n) -> !n
}) : () -> ()

// -----

// The invariants wait for the checks of each op.
!n = !ideal.node
"ideal.graph"() ({
  %_ = "ideal.null"() : () -> !n
  // expected-note@+1 {{the first}}
  %root = "ideal.Root"(%root) : (!n) -> !n
  // expected-error@+1 {{wanted one Root, got a second}}
  %other = "ideal.Root"(%_) : (!n) -> !n
}) : () -> ()

// -----

!n = !ideal.node
"ideal.graph"() ({
  %root = "ideal.Root"(%root, %ret) : (!n, !n) -> !n
  %start = "ideal.Start"(%start, %root) : (!n, !n) -> !n
  %ctl = "ideal.Parm"(%start) {con = 0} : (!n) -> !n
  // expected-error@+1 {{attribute 'prec'}}
  %ret = "ideal.Return"(%ctl) {prec = 2} : (!n) -> !n
  %halt = "ideal.Halt"(%ctl) : (!n) -> !n
}) : () -> ()
