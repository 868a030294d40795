/* Files that are no plain text, known by their first bytes. None is decoded here. */
#ifndef TEXT_READ_SIGNATURE_H
#define TEXT_READ_SIGNATURE_H

#include "base/buffer.h"

/* Such as "gzip data"; NULL for plain text. */
const char *signature_kind(struct text start);

/* Fails with the kind of file, and the pipe that converts it. */
bool signature_check(struct text start, grundy_error *error);

#endif
