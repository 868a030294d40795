#include "text/head/column_list.h"

#include <string.h>
#include <strings.h>

#include "base/platform.h"
#include "base/strings/quote.h"

typedef int compare_fn(const char *a, const char *b, size_t nbytes);

uint64_t header_find(struct header header, const char *names, uint64_t *column)
{
    uint64_t count = 0;
    struct cell cell;
    for (uint64_t i = header.first_column; cells_next(&header.cells, &cell); i++)
        if (cell_is_named(cell, names) && count++ == 0)
            *column = i;
    return count;
}

static uint64_t count_named(struct header header, struct text name, compare_fn *compare,
                            uint64_t *column)
{
    uint64_t count = 0;
    struct cell cell;
    for (uint64_t i = header.first_column; cells_next(&header.cells, &cell); i++)
        if (cell.text.nbytes == name.nbytes && !compare(cell.text.bytes, name.bytes, name.nbytes)) {
            *column = i;
            count++;
        }
    return count;
}

static enum columns_result refuse(struct text item, const char *why, grundy_error *error)
{
    struct quotation quoted;
    fail(error, GRUNDY_BAD_ARGUMENT, "--columns cannot have '%s'; %s",
         quote_text(&quoted, item.bytes, item.nbytes), why);
    return COLUMNS_REFUSED;
}

static enum columns_result lack_name(struct text name, struct header header, grundy_error *error)
{
    struct quotation quoted;
    struct quotation names;
    quote_text(&quoted, name.bytes, name.nbytes);
    if (header.cells.rest.bytes)
        fail(error, GRUNDY_BAD_INPUT, "--columns names '%s', but the header is '%s'", quoted.text,
             quote_text(&names, header.cells.rest.bytes, header.cells.rest.nbytes));
    else
        fail(error, GRUNDY_BAD_INPUT,
             "--columns names '%s', but there is no header; give numbers from 1, or add --header "
             "if this line is one",
             quoted.text);
    return COLUMNS_LACK_NAME;
}

static enum columns_result find_column(struct cell item, struct header header, uint64_t *column,
                                       grundy_error *error)
{
    if (!item.is_quoted && cell_is_number(item)) {
        if (!cell_value(item, column) || *column == 0 || *column == LAST_CELL)
            return refuse(item.text, "columns count from 1, and such a name needs double quotes",
                          error);
        --*column;
        return COLUMNS_CHOSEN;
    }
    if (item.text.nbytes == 0)
        return refuse(item.text, "list names, numbers or ranges, like a,b or 2..5 or 2..", error);
    uint64_t count = count_named(header, item.text, strncmp, column);
    if (count == 0)
        count = count_named(header, item.text, strncasecmp, column);
    if (count > 1)
        return refuse(item.text, "several columns have that name, so give its number", error);
    return count ? COLUMNS_CHOSEN : lack_name(item.text, header, error);
}

static enum columns_result find_range(struct cell item, struct header header, struct range *range,
                                      grundy_error *error)
{
    const char *dots =
        item.is_quoted ? NULL : find_bytes(item.text.bytes, item.text.nbytes, "..", 2);
    /* R turns the blanks and marks in a name into dots. */
    if (!dots ||
        (!is_digit(*item.text.bytes) && count_named(header, item.text, strncmp, &range->low))) {
        enum columns_result result = find_column(item, header, &range->low, error);
        range->high = range->low;
        return result;
    }
    struct cell low = {{item.text.bytes, (size_t)(dots - item.text.bytes)}, false};
    struct cell high = {text_from(item.text, low.text.nbytes + 2), false};
    range->high = LAST_CELL;
    enum columns_result result = find_column(low, header, &range->low, error);
    if (result == COLUMNS_CHOSEN && high.text.nbytes > 0)
        result = find_column(high, header, &range->high, error);
    if (result == COLUMNS_CHOSEN && range->low > range->high)
        return refuse(item.text, "a range must rise, so list these columns one by one", error);
    return result;
}

enum columns_result columns_choose(const char *list, struct header header,
                                   struct chosen_columns *chosen, grundy_error *error)
{
    struct cells items = {{list, strlen(list)}, ','};
    *chosen = (struct chosen_columns){0};
    for (struct cell item; cells_next(&items, &item);) {
        struct range range = {0};
        enum columns_result result = find_range(item, header, &range, error);
        if (result != COLUMNS_CHOSEN)
            return result;
        if (!columns_add(chosen, range))
            return refuse(item.text, "the limit is 64 runs of neighbouring columns", error);
    }
    return COLUMNS_CHOSEN;
}
