/* The LIST of --columns: header names, numbers from 1, and ranges of either. */
#ifndef TEXT_HEAD_COLUMN_LIST_H
#define TEXT_HEAD_COLUMN_LIST_H

#include "base/error.h"
#include "text/head/cells.h"
#include "text/lex/columns.h"

struct header {
    struct cells cells;    /* `rest.bytes` is NULL if there is no header */
    uint64_t first_column; /* 1 if it leaves out the column of row labels */
};

enum columns_result { COLUMNS_CHOSEN, COLUMNS_LACK_NAME, COLUMNS_REFUSED };

/* Fills in the error unless the columns are chosen. */
enum columns_result columns_choose(const char *list, struct header header,
                                   struct chosen_columns *chosen, grundy_error *error);

/* How many cells have one of these names, with | between them; and the column of the first. */
uint64_t header_find(struct header header, const char *names, uint64_t *column);

#endif
