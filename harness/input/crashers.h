/* Crashing inputs, wherever they come from: loose files, and the output folders of libFuzzer, AFL++
 * and ordeal. */
#ifndef ORD_HARNESS_INPUT_CRASHERS_H
#define ORD_HARNESS_INPUT_CRASHERS_H

#include "system/files.h"

/* Complains of each folder that cannot be read, or is no fuzzer's and holds no input, and then
 * returns false. */
bool ord_find_crashers(ord_arena *arena, ord_paths given, ord_paths *found);

#endif
