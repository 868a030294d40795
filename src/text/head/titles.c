#include "text/head/titles.h"

#include <inttypes.h>

#include "base/strings/quote.h"
#include "text/head/header.h"

static bool is_row_with_missing_value(struct cells cells)
{
    bool has_missing = false;
    for (struct cell cell; cells_next(&cells, &cell); has_missing |= cell_is_missing(cell))
        if (cell.text.nbytes > 0 && !cell_is_number(cell) && !cell_is_missing(cell))
            return false;
    return has_missing;
}

/* Or does so before a comment. In a sentence, 1.2 is more likely a version. */
static bool ends_in_numbers(const char *title)
{
    static const char gaps[] = " \t\",;";
    bool in_table = strpbrk(title, "\t,;");
    size_t nnumbers = 0;
    for (; *(title += strspn(title, gaps)) && !(*title == '#' && nnumbers >= 2);
         title += strcspn(title, gaps)) {
        struct cell word = {.text = {title, strcspn(title, gaps)}};
        uint64_t value = 0;
        bool is_whole =
            !memchr(title, '.', word.text.nbytes) || (in_table && cell_value(word, &value));
        nnumbers = cell_is_number(word) && is_whole ? nnumbers + 1 : 0;
    }
    return nnumbers >= 2;
}

static bool has_number(struct cells cells)
{
    for (struct cell cell; cells_next(&cells, &cell);)
        if (cell_is_number(cell))
            return true;
    return false;
}

/* Tabs may also merely indent a title, or the whole table. */
static bool has_unnamed_column(const struct table *table, struct cells names, bool is_header)
{
    if (names.separator == ' ' || cells_at(names, 0).text.nbytes > 0)
        return false;
    uint64_t count = cells_count_filled(names);
    return names.separator != '\t' ||
           (is_header && table->header_fits && cells_at(table->row, 0).text.nbytes > 0 &&
            cells_at(names, count - 2).text.nbytes > 0);
}

/* As when a row begins with a zero-width space or a garbled byte-order mark, or has curly quotes.
 */
static bool is_numbers_among_marks(struct text line)
{
    int64_t more_marks = 0;
    bool has_digit = false;
    while (line.nbytes > 0) {
        struct character first = character_at(line.bytes, line.nbytes);
        bool is_decoded = first.code != NOT_TEXT;
        if (first.code < 0x80 && text_starts_word(line))
            return false;
        has_digit |= is_digit(*line.bytes);
        if (first.code >= 0x80)
            more_marks +=
                (is_decoded ? is_wide_mark(first.code) : (uint8_t)*line.bytes <= 0xa0) ? 1 : -1;
        line = text_from(line, is_decoded ? first.nbytes : 1);
    }
    return has_digit && more_marks > 0;
}

/* As wide as the rows, and with a number where a header has a name. */
static bool is_shaped_like_rows(const struct head *head, struct cells cells)
{
    struct text first = cells_at(cells, 0).text;
    bool ends_in_digit = first.nbytes > 0 && is_digit(first.bytes[first.nbytes - 1]);
    return cells.separator == head->table.row.separator &&
           cells_count_filled(cells) == cells_count(head->table.row) && has_number(cells) &&
           (cells.separator != ' ' || ends_in_digit);
}

/* pandas puts the name of the row labels on a line of its own, under the columns' names. */
static bool may_name_labels(const struct head *head, size_t index)
{
    struct cells cells = cells_of(head_text(&head->titles[index]));
    uint64_t ncells = cells_count(head->table.row);
    return index > 0 && ncells > 1 && cells.separator != ' ' && cells_count(cells) == ncells &&
           cells_count_filled(cells) == 1 &&
           cells_count_filled(
               (struct cells){head_text(&head->titles[index - 1]), cells.separator}) == ncells;
}

/* Could skipping this title lose a row? */
static bool check_title(const struct head *head, size_t index, grundy_error *error)
{
    const struct head_line *title = &head->titles[index];
    const struct table *table = &head->table;
    struct cells cells = cells_of(head_text(title));
    bool is_header = index + 1 == head->ntitles;
    bool is_forced = head->wishes.header && index == 0;
    if (index == MAX_TITLES)
        return fail_at(
            error, head_place(title), "more than five title lines; start the others with #%s",
            head_takes_columns(head) ? ", or if they are rows, pick their numbers with --columns"
                                     : "");
    if (!is_forced && is_numbers_among_marks(head_text(title)))
        return fail_at(error, head_place(title),
                       "this looks like a row, but has invisible or typographic marks, such as a "
                       "zero-width space, a garbled byte-order mark or curly quotes; remove them, "
                       "or start the line with # if it is a title");
    bool is_over_labels = table->has_labels && cells_count(cells) == cells_count(table->row);
    if (head->wishes.columns || is_over_labels ||
        (is_header && (table->has_labels || table->is_chosen_by_name)))
        return true;
    if (head->nrows > 0 && has_unnamed_column(table, cells, is_header))
        return fail_at(error, head_place(title),
                       "an empty cell before a name, but no column of row labels under it; %s",
                       head_takes_columns(head) ? "say which cells to read with --columns"
                                                : "remove it");
    if (is_forced)
        return true;
    if (may_name_labels(head, index))
        return fail_at(error, head_place(title),
                       "this line could name a column of row labels; remove it, and if it does, %s",
                       head_takes_columns(head) ? "skip them with --columns 2.." : "them too");
    if (is_row_with_missing_value(cells))
        return fail_at(
            error, head_place(title),
            "a missing value, in what looks like a row; fill it in or remove the row, or "
            "start the line with # if it is a title");
    return (!ends_in_numbers(title->bytes.bytes) && !is_shaped_like_rows(head, cells)) ||
           fail_at(error, head_place(title),
                   "this line starts like a title but ends in numbers; %s it is data, or start it "
                   "with # if it is not",
                   head_takes_columns(head) ? "correct it, or skip its label with --columns 2.., if"
                                            : "correct it if");
}

/* A file with no rows may have a header, and narrower titles above one that has separators. */
static bool check_lone_header(const struct head *head, grundy_error *error)
{
    if (head->ntitles == 0 || (head->ntitles == 1 && head->wishes.header))
        return true;
    struct cells names = head->table.header.cells;
    bool is_header = !has_number(names);
    for (size_t i = 0; i + 1 < head->ntitles; i++)
        is_header &=
            names.separator != ' ' &&
            cells_count_filled((struct cells){head_text(&head->titles[i]), names.separator}) <
                cells_count_filled(names);
    return is_header ||
           fail_at(error, head_place(head->titles),
                   "all lines start with text, so all would be skipped as titles; %s, or start "
                   "them with # if they are titles",
                   head_takes_columns(head)
                       ? "pick their numbers with --columns, like --columns 2.."
                       : "remove the text before their numbers");
}

static void note_titles(const struct head *head, const struct cursor *cursor)
{
    struct buffer list = {0};
    struct quotation quoted;
    for (size_t i = 0; i < head->ntitles; i++)
        buffer_printf(
            &list, "%s'%s'", i ? ", " : "",
            quote_text(&quoted, head->titles[i].bytes.bytes, head->titles[i].bytes.nbytes));
    if (list.nbytes)
        observer_note(&cursor->observer, "%s: skipped %zu title or header line%s at the top: %s",
                      cursor->reader.source.name, head->ntitles, head->ntitles == 1 ? "" : "s",
                      list.bytes);
    buffer_free(&list);
}

/* The lexer will refuse the text, but knows nothing of the header. */
static void note_text_column(const struct table *table, const struct cursor *cursor)
{
    struct cells row = table->row;
    struct cell cell;
    for (uint64_t i = 0; cells_next(&row, &cell); i++)
        if (i >= table->has_labels && text_starts_word(cell.text) && !cell_is_missing(cell)) {
            observer_note(&cursor->observer,
                          "%s: column %" PRIu64 " holds text; pick the numbers with --columns",
                          cursor->reader.source.name, i + 1);
            return;
        }
}

bool titles_check(const struct head *head, const struct cursor *cursor, grundy_error *error)
{
    const struct table *table = &head->table;
    for (size_t i = 0; i < head->ntitles; i++)
        if (!check_title(head, i, error))
            return false;
    if ((head->nrows == 0 && !check_lone_header(head, error)) || !header_check(head, error))
        return false;
    note_titles(head, cursor);
    if (table->has_labels && !head->wishes.columns)
        observer_note(&cursor->observer, "%s: skipped the first column as row labels",
                      cursor->reader.source.name);
    if (table->header_fits && !head->wishes.columns && head_takes_columns(head))
        note_text_column(table, cursor);
    return true;
}
