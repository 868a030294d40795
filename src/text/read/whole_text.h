/* Small files that are read whole. */
#ifndef TEXT_READ_WHOLE_TEXT_H
#define TEXT_READ_WHOLE_TEXT_H

#include "text/head/cells.h"
#include "text/read/reader.h"

/* `text` lies in the store, without a byte-order mark and with a NUL after it. */
bool whole_text_read(struct source source, unsigned max_mebibytes, struct buffer *store,
                     struct text *text, grundy_error *error);

#endif
