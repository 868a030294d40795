/* Small files that are read whole. */
#ifndef TEXT_WHOLE_TEXT_H
#define TEXT_WHOLE_TEXT_H

#include "text/cells.h"
#include "text/reader.h"

/* `text` lies in the store, without a byte-order mark and with a NUL after it. */
bool whole_text_read(struct source source, unsigned max_mebibytes, struct buffer *store,
                     struct text *text, grundy_error *error);

#endif
