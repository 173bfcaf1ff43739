/* Every diagnostic code of the library. A code never changes its meaning. docs/diagnostics.md
 * explains each, and a test holds that page to this list. */
#ifndef ORD_REPORT_CODES_H
#define ORD_REPORT_CODES_H

#include <stddef.h>

/* Reading. */
#define ORD_E_SYNTAX "syntax"
#define ORD_E_CUSTOM_SYNTAX "custom-syntax"
#define ORD_E_LIMIT "limit"
#define ORD_E_INVALID_TYPE "invalid-type"
#define ORD_E_INVALID_ATTRIBUTE "invalid-attribute"
#define ORD_E_UNDEFINED_ALIAS "undefined-alias"
#define ORD_E_REDEFINED_ALIAS "redefined-alias"
#define ORD_E_UNDEFINED_VALUE "undefined-value"
#define ORD_E_REDEFINED_VALUE "redefined-value"
#define ORD_E_VALUE_TYPE "value-type"
#define ORD_E_UNDEFINED_BLOCK "undefined-block"
#define ORD_E_REDEFINED_BLOCK "redefined-block"

/* Structure. */
#define ORD_E_UNKNOWN_OP "unknown-op"
#define ORD_E_OPERAND_COUNT "operand-count"
#define ORD_E_RESULT_COUNT "result-count"
#define ORD_E_REGION_COUNT "region-count"
#define ORD_E_SUCCESSOR_COUNT "successor-count"
#define ORD_E_SEGMENT_SIZES "segment-sizes"
#define ORD_E_UNEXPECTED_PROPERTIES "unexpected-properties"
#define ORD_E_MISSING_ATTRIBUTE "missing-attribute"
#define ORD_E_ATTRIBUTE_KIND "attribute-kind"
#define ORD_E_OPERAND_TYPE "operand-type"
#define ORD_E_RESULT_TYPE "result-type"
#define ORD_E_TYPE_MISMATCH "type-mismatch"
#define ORD_E_BLOCK_COUNT "block-count"

/* Blocks, scopes and control flow. */
#define ORD_E_EMPTY_BLOCK "empty-block"
#define ORD_E_EMPTY_REGION "empty-region"
#define ORD_E_MISSING_TERMINATOR "missing-terminator"
#define ORD_E_TERMINATOR_NOT_LAST "terminator-not-last"
#define ORD_E_WRONG_TERMINATOR "wrong-terminator"
#define ORD_E_WRONG_PARENT "wrong-parent"
#define ORD_E_WRONG_CHILD "wrong-child"
#define ORD_E_REGION_ARGUMENTS "region-arguments"
#define ORD_E_BRANCH_TO_ENTRY "branch-to-entry"
#define ORD_E_BRANCH_MISMATCH "branch-mismatch"
#define ORD_E_REGION_BRANCH_MISMATCH "region-branch-mismatch"
#define ORD_E_NOT_ISOLATED "not-isolated"
#define ORD_E_NOT_DOMINATED "not-dominated"

/* Symbols and functions. */
#define ORD_E_DUPLICATE_SYMBOL "duplicate-symbol"
#define ORD_E_UNDEFINED_SYMBOL "undefined-symbol"
#define ORD_E_SYMBOL_KIND "symbol-kind"
#define ORD_E_SYMBOL_VISIBILITY "symbol-visibility"
#define ORD_E_CALL_MISMATCH "call-mismatch"
#define ORD_E_RETURN_MISMATCH "return-mismatch"

/* Rules of single ops. */
#define ORD_E_ATTRIBUTE_VALUE "attribute-value"
#define ORD_E_COUNT_MISMATCH "count-mismatch"
#define ORD_E_SHAPE_MISMATCH "shape-mismatch"
#define ORD_E_INVALID_CAST "invalid-cast"
#define ORD_E_INVALID_LAYOUT "invalid-layout"
#define ORD_E_INVALID_STEP "invalid-step"

/* Ideal graphs. The invariants keep the names that HotSpot's developers know. */
#define ORD_E_ROOT_COUNT "root-count"
#define ORD_E_REGION_SELF_LOOP "RegionSelfLoop"
#define ORD_E_IF_PROJECTIONS "IfProjections"
#define ORD_E_PHI_ARITY "PhiArity"
#define ORD_E_CONTROL_SUCCESSOR "ControlSuccessor"
#define ORD_E_MULTI_BRANCH_OUT "MultiBranchNodeOut"
#define ORD_E_COUNTED_LOOP "CountedLoopInvariants"
#define ORD_E_STRIP_MINED_LOOP "OuterStripMinedLoopInvariants"

/* Typed buffers. */
#define ORD_E_UNSEEN_BUFFER "unseen-buffer"
#define ORD_E_POINTER_TYPE "pointer-type"
#define ORD_E_INDEX_COUNT "index-count"
#define ORD_E_LANE_COUNT "lane-count"
#define ORD_E_ELEMENT_TYPE "element-type"
#define ORD_E_VIEW_SCOPE "view-scope"
#define ORD_E_VIEW_SIZE "view-size"
#define ORD_E_INDEX_RANGE "index-range"

/* Conditional specialisation. */
#define ORD_E_CLAIM_MISMATCH "claim-mismatch"
#define ORD_E_PAIR_SIGNATURE "pair-signature"
#define ORD_E_UNGUARDED_ASSUMPTION "unguarded-assumption"
#define ORD_E_AMBIGUOUS_CHECK "ambiguous-check"
#define ORD_E_CONSTANT_CHECK "constant-check"
#define ORD_E_FAILURE_EDGE "failure-edge"
#define ORD_E_CROSSING_EDGE "crossing-edge"
#define ORD_E_ASSUMPTION_IN_COPY "assumption-in-copy"
#define ORD_E_RESUME_POINT "resume-point"
#define ORD_E_INVERTED_CHECK "inverted-check"
#define ORD_E_ASSUME_CALLED "assume-called"
#define ORD_E_LOST_FAILURE "lost-failure"

/* Transform scripts. */
#define ORD_E_MISSING_INTERFACE "missing-interface"
#define ORD_E_HANDLE_EFFECTS "handle-effects"
#define ORD_E_HANDLE_CONSUMED "handle-consumed"
#define ORD_E_SILENCEABLE_FAILURE "silenceable-failure"
#define ORD_E_DEFINITE_FAILURE "definite-failure"

/* Passes. */
#define ORD_E_PASS_REFUSED "pass-refused"
#define ORD_E_STALE_BUFFER "stale-buffer"
#define ORD_E_SLOT_OVERLAP "slot-overlap"
#define ORD_E_REPLACED_ROOT "replaced-root"
#define ORD_E_DELETED_VALUE "deleted-value"

/* Runs of the interpreter. */
#define ORD_E_UNDEFINED_BEHAVIOUR "undefined-behaviour"
#define ORD_E_ASSERTION_FAILED "assertion-failed"
#define ORD_E_BROKEN_CONTRACT "broken-contract"
#define ORD_E_OUT_OF_FUEL "out-of-fuel"
#define ORD_E_MEMORY_CAP "memory-cap"
#define ORD_E_UNSUPPORTED "unsupported"

/* Faults of a definition, or of a call. */
#define ORD_E_BAD_DEFINITION "bad-definition"
#define ORD_E_TRAIT_ORDER "trait-order"
#define ORD_E_MISORDERED_CHECK "misordered-check"
#define ORD_E_ALREADY_LOADED "already-loaded"
#define ORD_E_BAD_CALL "bad-call"

/* The codes above, in their order. */
extern const char *const ord_codes[];
extern const size_t ord_num_codes;

#endif
