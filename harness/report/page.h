/* report.html: one page that needs nothing else. */
#ifndef ORD_HARNESS_REPORT_PAGE_H
#define ORD_HARNESS_REPORT_PAGE_H

#include "folder/folder.h"

void ord_write_report(const ord_folder *folder);

#endif
