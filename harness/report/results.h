/* A folder's results on the standard output. */
#ifndef ORD_HARNESS_REPORT_RESULTS_H
#define ORD_HARNESS_REPORT_RESULTS_H

#include "folder/folder.h"
#include "output/cases.h"

#define ORD_RESULT_FORMATS "text, json, sarif or junit"

/* In one of those formats. */
void ord_show_results(const ord_folder *folder, const char *format);
void ord_show_results_as_text(const ord_folder *folder);

ord_case_result ord_case_result_of(ord_state state);

#endif
