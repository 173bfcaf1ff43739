/* Expat, set up for files as people save them, and fed in pieces. */
#ifndef ORD_IMPORT_XML_H
#define ORD_IMPORT_XML_H

#include "import/draft.h"

/* The handlers may fail through the importer. */
typedef struct ord_xml_handlers {
    void (*start)(void *user, const char *element, const char **attributes, ord_position at);
    void (*end)(void *user);
    void (*text)(void *user, ord_span text);
    /* The bytes have run out inside the document. */
    void (*cut_short)(void *user, ord_position at);
    void *user;
} ord_xml_handlers;

ord_status ord_xml_read(ord_importer *importer, const ord_xml_handlers *handlers, ord_pull_fn *pull,
                        void *source);

/* Does a document that starts with these bytes have that root element? */
bool ord_xml_has_root(ord_span head, const char *element);

#endif
