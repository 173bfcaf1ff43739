/* What a folder's campaigns have established, in words. */
#ifndef ORD_HARNESS_REPORT_SUMMARY_H
#define ORD_HARNESS_REPORT_SUMMARY_H

#include "folder/folder.h"

typedef enum ord_tone {
    ORD_TONE_PLAIN,
    ORD_TONE_HELD,
    ORD_TONE_FAILED,
    ORD_TONE_UNTESTED
} ord_tone;

typedef struct ord_summary_row {
    const char *label, *text;
    ord_tone tone; /* Only an oracle's row has one. */
} ord_summary_row;
typedef ORD_VEC(ord_summary_row) ord_summary;

/* The result, in a sentence. */
const char *ord_headline(const ord_folder *folder);
ord_summary ord_summarise(const ord_folder *folder);

#endif
