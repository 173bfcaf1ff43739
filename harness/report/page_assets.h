/* page.css and page.js, which cmake/EmbedPage.cmake compiles in. */
#ifndef ORD_HARNESS_REPORT_PAGE_ASSETS_H
#define ORD_HARNESS_REPORT_PAGE_ASSETS_H

typedef struct ord_asset {
    const char *sha256; /* In base 64. */
    const char *text;
} ord_asset;

extern const ord_asset ord_page_style, ord_page_script;

#endif
