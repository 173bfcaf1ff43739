// A broken constant must not hide the other faults of the loop whose step it is.
// mutator: several-faults claim: region-count,wrong-terminator
// nothing else is wrong
// claimed: region-count
%0 = "arith.constant"() <{value = 1 : index}> ({}) : () -> index
// claimed: wrong-terminator
"scf.parallel"(%0, %0, %0) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
^bb0(%i: index):
  "ordeal.terminator"() : () -> ()
}) : (index, index, index) -> ()
