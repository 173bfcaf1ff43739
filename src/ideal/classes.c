/* The table of C2's node classes. */
#include "ideal/classes.h"

#include <stdlib.h>

enum {
    CONTROL = ORD_C2_CONTROL,
    REGION = CONTROL | ORD_C2_REGION,
    LOOP = REGION | ORD_C2_LOOP,
    START = CONTROL | ORD_C2_START,
    IF = CONTROL | ORD_C2_IF,
    TABLE = CONTROL | ORD_C2_TABLE,
    SAFEPOINT = CONTROL | ORD_C2_SAFEPOINT,
    BRANCH = CONTROL | ORD_C2_BRANCH_PROJECTION
};

const ord_c2_class ord_c2_classes[] = {
    {"Allocate", SAFEPOINT},
    {"AllocateArray", SAFEPOINT},
    {"ArrayCopy", SAFEPOINT},
    {"Blackhole", CONTROL},
    {"CProj", BRANCH},
    {"Catch", TABLE},
    {"CatchProj", BRANCH},
    {"Con", ORD_C2_TOP},
    {"CountedLoop", LOOP},
    {"CountedLoopEnd", IF},
    {"ForwardException", CONTROL},
    {"Goto", CONTROL},
    {"Halt", CONTROL},
    {"If", IF},
    {"IfFalse", BRANCH},
    {"IfTrue", BRANCH},
    {"Initialize", CONTROL},
    {"Jump", TABLE},
    {"JumpProj", BRANCH},
    {"LoadFence", CONTROL},
    {"Lock", SAFEPOINT},
    {"LongCountedLoop", LOOP},
    {"LongCountedLoopEnd", IF},
    {"Loop", LOOP},
    {"NeverBranch", CONTROL | ORD_C2_NEVER_BRANCH},
    {"OnSpinWait", CONTROL},
    {"OuterStripMinedLoop", LOOP},
    {"OuterStripMinedLoopEnd", IF},
    {"PCTable", TABLE},
    {"Parm", ORD_C2_PARM},
    {"ParsePredicate", IF},
    {"Phi", ORD_C2_PHI},
    {"Proj", ORD_C2_PROJ},
    {"RangeCheck", IF},
    {"Region", REGION},
    {"Rethrow", CONTROL},
    {"Return", CONTROL},
    {"Root", REGION | ORD_C2_ROOT},
    {"SafePoint", SAFEPOINT},
    {"Start", START},
    {"StartOSR", START},
    {"StoreFence", CONTROL},
    {"StoreStoreFence", CONTROL},
    {"TailCall", CONTROL},
    {"TailJump", CONTROL},
    {"Unlock", SAFEPOINT},
};

const size_t ord_num_c2_classes = ORD_COUNT(ord_c2_classes);

static const ord_c2_class stems[] = {{"Call", SAFEPOINT}, {"MemBar", CONTROL}};

/* A data class is one of these, then a suffix for its types: AddI, ConvI2L, CmpUL3, LShiftVB. */
static const char data_operations[] =
    " Abs Add And Cast CMove Cmp CompareAndExchange CompareAndSwap Con Conv CopySign "
    "CountLeadingZeros CountTrailingZeros Decode Div DivMod Encode Extract Fma GetAndAdd GetAndSet "
    "LShift Load Max Min Mod Move Mul MulHi Neg Or Pack PopCount RShift Replicate Reverse "
    "ReverseBytes Round Signum Sqrt Store Sub UDiv UDivMod UMod UMulHi URShift WeakCompareAndSwap "
    "Xor ";

/* Or it starts with one of these. */
static const char *const data_stems[] = {"Opaque",
                                         "Overflow",
                                         "Vector",
                                         "LoadVector",
                                         "StoreVector",
                                         "Str",
                                         "Rotate",
                                         "AryEq",
                                         "Bool",
                                         "BoxLock",
                                         "CheckCast",
                                         "ClearArray",
                                         "CreateEx",
                                         "FastLock",
                                         "FastUnlock",
                                         "LoadKlass",
                                         "LoadNKlass",
                                         "LoadRange",
                                         "LoopLimit",
                                         "MergeMem",
                                         "SCMemProj",
                                         "ThreadLocal",
                                         "SubTypeCheck",
                                         "SafePointScalar",
                                         "PartialSubtypeCheck",
                                         "CountPositives"};

static int compare_to_class(const void *name, const void *row)
{
    return strcmp(name, ((const ord_c2_class *)row)->name);
}

uint32_t ord_c2_marks(const char *class_name)
{
    const ord_c2_class *row =
        bsearch(class_name, ord_c2_classes, ord_num_c2_classes, sizeof *row, compare_to_class);
    for (size_t i = 0; !row && i < ORD_COUNT(stems); i++)
        if (ord_text_starts(class_name, stems[i].name))
            row = &stems[i];
    return row ? row->marks : 0;
}

bool ord_c2_is_data(const char *class_name)
{
    size_t length = strlen(class_name);
    for (size_t i = 0; i < ORD_COUNT(data_stems); i++)
        if (ord_span_starts((ord_span){class_name, length}, data_stems[i]))
            return true;
    while (length && strchr("BCDFHILNPSUVX23", class_name[length - 1]))
        length--;
    for (const char *at = data_operations; length && at[1]; at = strchr(at + 1, ' '))
        if (strncmp(at + 1, class_name, length) == 0 && at[length + 1] == ' ')
            return true;
    return false;
}
