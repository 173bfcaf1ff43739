/* The fields of finding.json that show a finding: `command`, and `stack` or else `output`. */
#ifndef ORD_HARNESS_FOLDER_EVIDENCE_H
#define ORD_HARNESS_FOLDER_EVIDENCE_H

#include "folder/folder.h"
#include "triage/stack.h"

/* Both return a new object. */
json_t *ord_evidence_as_json(ord_arena *arena, const char *command, const ord_stack *stack,
                             ord_span log);
/* For a finding that was saved without them, they are taken from its report.md. */
json_t *ord_read_evidence(const ord_folder *folder, const ord_saved_finding *finding);

#endif
