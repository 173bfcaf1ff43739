/* A table for people, before it is put into Markdown, into HTML or on the terminal. */
#ifndef ORD_HARNESS_OUTPUT_TABLE_H
#define ORD_HARNESS_OUTPUT_TABLE_H

#include "support/buffer.h"

enum { ORD_MOST_COLUMNS = 7 };

/* Each is a part of the one before. */
typedef struct ord_bar {
    uint64_t whole, part, core;
} ord_bar;

typedef struct ord_table_line {
    const char *cells[ORD_MOST_COLUMNS];
    ord_bar bar;
} ord_table_line;

/* The first column, and the last if it says so, hold text that is not ours. */
typedef struct ord_table {
    const char *title;
    size_t columns;
    ord_table_line heads;
    ORD_VEC(ord_table_line) lines;
    bool ends_in_text, has_bars;
    bool is_for_look_up; /* Nobody reads it through. */
} ord_table;
typedef ORD_VEC(ord_table) ord_tables;

#endif
