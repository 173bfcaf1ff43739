/* Faults in the shapes, widths and attributes of arith's ops. */
#include "rules/rules.h"

static ord_op *mistype_constant(ord_mutation *m, ord_op *op, const char *subject)
{
    bool has_own_type = ord_op_peek_attr(op, "value")->kind != ORD_ATTR_DIALECT;
    return has_own_type ? ord_change_element(m, op, subject) : NULL;
}

static ord_op *drop_all_results(ord_mutation *m, ord_op *op, const char *subject)
{
    (void)subject;
    ord_drop_results(m, op, op->num_results);
    return op;
}

#define UNIFORM "arith.addi arith.andi arith.subi arith.shli arith.addf arith.mulf"
#define OTHER_BINARIES                                                                             \
    "arith.muli arith.divsi arith.divui arith.shrsi arith.shrui arith.ceildivsi "                  \
    "arith.ceildivui arith.floordivsi arith.remsi arith.remui arith.ori arith.xori "               \
    "arith.maxsi arith.maxui arith.minsi arith.minui arith.subf arith.divf arith.remf "            \
    "arith.maximumf arith.minimumf arith.maxnumf arith.minnumf"
#define RESIZING "arith.extsi arith.extui arith.extf arith.trunci arith.truncf"
#define CASTS                                                                                      \
    RESIZING " arith.sitofp arith.uitofp arith.fptosi arith.fptoui arith.index_cast "              \
             "arith.index_castui arith.bitcast"
#define SCALING "arith.scaling_extf arith.scaling_truncf"
#define MIXED(text) UNIFORM, ORD_E_TYPE_MISMATCH, .form.types = text
#define CAST(ops, text) ops, ORD_E_INVALID_CAST, .form.types = text
#define SHAPE(ops, text) ops, ORD_E_SHAPE_MISMATCH, .form.types = text
#define CARRY(sum, carry)                                                                          \
    SHAPE("arith.addui_extended", "(" sum ", " sum ") -> (" sum ", " carry ")")
#define CONSTANT(type, value)                                                                      \
    "arith.constant", ORD_E_ATTRIBUTE_VALUE, .form = {"() -> " type, "value = " value " : " type}

static const ord_rule_fault rows[] = {
    {ORD_CAST_NAME, ORD_E_COUNT_MISMATCH, drop_all_results, .subject = NULL},

    {"arith.constant", ORD_E_TYPE_MISMATCH, mistype_constant, .subject = "result"},
    {CONSTANT("i32", "\"word\"")},
    {CONSTANT("si32", "N")},
    {CONSTANT("vector<[2]xi8>", "dense<[N, M]>")},
    {CONSTANT("vector<1x[2]xi8>", "dense<[[N, M]]>")},

    {MIXED("(tensor<2xNx@>, tensor<2xMx@>) -> tensor<2xNx@>")},
    {MIXED("(tensor<Nx@>, tensor<Nx@>) -> tensor<?x@>")},
    {MIXED("(tensor<Nx@, 1>, tensor<Nx@>) -> tensor<Nx@, 1>")},
    {MIXED("(tensor<Nx@>, vector<Nx@>) -> tensor<Nx@>")},
    {MIXED("(vector<Nx@>, tensor<Nx@>) -> vector<Nx@>")},
    {OTHER_BINARIES, ORD_E_TYPE_MISMATCH,
     .form.types = "(vector<Nx@>, vector<Mx@>) -> vector<Nx@>"},
    {"arith.addi", ORD_E_TYPE_MISMATCH,
     .form.types = "(tensor<NxiN>, tensor<NxiM>) -> tensor<NxiN>"},

    {CARRY("@", "vector<Nxi1>")},
    {CARRY("vector<Nx@>", "i1")},
    {CARRY("vector<Nx@>", "tensor<Nxi1>")},
    {CARRY("vector<2xNx@>", "vector<2xMxi1>")},
    {CARRY("vector<Nx@>", "vector<[N]xi1>")},
    {CARRY("tensor<Nx@>", "tensor<Nx1xi1>")},
    {SHAPE(SCALING, "(vector<Nx@>, vector<Mx@>) -> vector<Nx$>")},
    {SHAPE(CASTS, "(vector<Nx@>) -> tensor<Nx$>")},
    {SHAPE("arith.cmpi arith.cmpf", "(tensor<Nx@>, tensor<Nx@>) -> tensor<?xi1>")},
    {SHAPE("arith.cmpi arith.cmpf", "(tensor<Nx@, 1>, tensor<Nx@, 1>) -> tensor<Nxi1>")},
    {SHAPE("arith.select", "(tensor<?xi1>, tensor<Nx$>, tensor<Nx$>) -> tensor<Nx$>")},

    {CAST(CASTS, "(vector<Nx@>) -> vector<Mx$>")},
    {CAST(CASTS, "(@) -> vector<Nx$>")},
    {CAST(RESIZING, "(tensor<Nx@>) -> tensor<?x$>")},
    {CAST(RESIZING, "(tensor<Nx@, 1>) -> tensor<Nx$>")},
    {CAST(RESIZING, "(@) -> @")},
    {CAST(RESIZING, "(vector<Nx$>) -> vector<Nx@>")},
    {CAST(SCALING, "(@, @) -> @")},
    {CAST("arith.bitcast", "(iN) -> iM")},
    {CAST("arith.bitcast", "(iM) -> iN")},
    {CAST("arith.index_cast arith.index_castui", "(@) -> @")},
    {CAST("arith.index_cast arith.index_castui", "($) -> $")},

    {ORD_FORBIDDEN("arith.cmpi", "predicate = 10")},
    {ORD_FORBIDDEN("arith.cmpf", "predicate = 16")},
    {ORD_FORBIDDEN("arith.cmpi arith.cmpf", "predicate = -1")},
    {ORD_FORBIDDEN("arith.truncf", "roundingmode = 5 : i32")},
    {ORD_FORBIDDEN("arith.addf arith.mulf", "fastmath = #arith.fastmath<nnan, nsw>")},
    {ORD_FORBIDDEN("arith.addi arith.subi", "overflowFlags = #arith.overflow<ns>")},
    {ORD_FORBIDDEN("arith.addi arith.subi", "overflowFlags = #arith.overflow")},
};

ORD_RULE_MUTATOR(ord_arith_rule_faults, "break-arith-rule",
                 "break a rule on the shapes, widths or flags of values", rows, ORD_REACHES_OP);
