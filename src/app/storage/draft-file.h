/* The files of one draft, and the lock that marks it as owned. */
#pragma once

#include "app/storage/drafts.h"

/* Counted, so that files are deleted only after the last write to them. */
typedef struct {
  char *id;
  int lock;          /* the open note */
  gboolean obsolete; /* its files go with the last reference */
} VtDraft;

VtDraft *vt_draft_new (void);             /* NULL, with errno set, if its note cannot be made */
VtDraft *vt_draft_claim (const char *id); /* NULL if it has an owner or is gone */
VtDraft *vt_draft_ref (VtDraft *draft);
void vt_draft_unref (VtDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtDraft, vt_draft_unref)

char *vt_drafts_dup_folder (void);
char *vt_draft_dup_study_path (const VtDraft *draft);
void vt_draft_write_note (const VtDraft *draft, VtDocument *document);

/* What its note says, or NULL if no study was ever written. */
VtOrphan *vt_draft_describe (const VtDraft *draft);
void vt_orphan_free (VtOrphan *orphan);
