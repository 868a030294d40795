#include "text/head/head.h"

#include "text/read/signature.h"

/* A line's kind shows early. */
enum { GLANCE_NBYTES = 4096 };

enum line_kind { LINE_EMPTY, LINE_COMMENT, LINE_WORDS, LINE_OTHER };

/* Databases put marks before their own names, as in :START_ID, and R calls a nameless column ...1.
 */
static bool starts_name(struct text text)
{
    if (text_starts_with(text, "..."))
        return text.nbytes > 3 && is_digit(text.bytes[3]);
    return text_starts_word(text_after_marks(text));
}

static enum line_kind kind_of(struct text line, const struct syntax *syntax)
{
    line = text_after_blanks(line, ' ');
    if (text_starts_with(line, "#") || (syntax->percent_comments && text_starts_with(line, "%")))
        return LINE_COMMENT;
    for (; line.nbytes > 0; line = text_after_blanks(line, ' ')) {
        struct character first = character_at(line.bytes, line.nbytes);
        uint32_t c = first.code;
        if (c != ',' && c != ';' && c != '"' && c != FULL_WIDTH_COMMA && c != END_OF_FILE_MARK &&
            !text_starts_with(line, "=\""))
            return starts_name(line) ? LINE_WORDS : LINE_OTHER;
        line = text_from(line, first.nbytes);
    }
    return LINE_EMPTY;
}

bool names_count_from_zero(struct cells cells)
{
    uint64_t count = 0;
    uint64_t value = 0;
    for (struct cell cell; cells_next(&cells, &cell); count++)
        if (!cell_value(cell, &value) || value != count)
            return false;
    return count > 0;
}

static bool has_quoted(struct cells cells, bool quoted)
{
    for (struct cell cell; cells_next(&cells, &cell);)
        if (cell.is_quoted == quoted)
            return true;
    return false;
}

/* pandas leaves the name of the row labels empty. R does so too, or leaves it out. */
static void find_labels(struct table *table, bool has_text_columns)
{
    struct cells header = table->header.cells;
    struct cells rest = table->row;
    struct cell label;
    if (header.separator != rest.separator || !cells_next(&rest, &label))
        return;
    uint64_t nnames = cells_count_nonempty(header);
    if (cells_at(header, 0).text.nbytes == 0) {
        table->has_labels = nnames > 0 && nnames >= cells_count_filled(rest) &&
                            nnames <= cells_count(rest) &&
                            (label.text.nbytes > 0 || rest.separator != '\t');
    } else if (nnames == cells_count(rest) && !has_quoted(header, false) && label.is_quoted &&
               (has_text_columns || !has_quoted(rest, true))) {
        table->has_labels = true;
        table->header.first_column = 1;
    }
}

/* The header's, if the row bears it out. */
static char separator_under(struct cells header, struct text row)
{
    struct cells own = cells_of(row);
    uint64_t count = cells_count((struct cells){row, header.separator});
    bool agrees = header.separator == ' ' ? count - cells_count(header) <= 1 && count > 1
                                          : count > 1 || cells_count(own) == 1;
    if (header.rest.bytes && agrees)
        return header.separator;
    return own.separator;
}

static bool has_chosen_number(struct cells row, const struct chosen_columns *chosen)
{
    struct cell cell;
    for (uint64_t i = 0; chosen->count && cells_next(&row, &cell); i++)
        if (columns_have(chosen, i) && (cell_is_number(cell) || cell_is_missing(cell)))
            return true;
    return false;
}

/* Has it a name over each cell that is read? A title is padded with empty cells instead. */
static bool header_covers_chosen(const struct table *table)
{
    struct cells names = table->header.cells;
    struct cell name;
    for (uint64_t i = table->header.first_column; cells_next(&names, &name); i++)
        if (columns_have(&table->chosen, i) && name.text.nbytes == 0)
            return false;
    return table->header_fits && names.separator != ' ';
}

/* With no header to go by, text may hold the other separators. */
static void prefer_separator_with_numbers(struct table *table)
{
    char separators[MAX_SEPARATORS];
    for (size_t i = separators_in(table->row.rest, separators); i-- > 0;)
        if (has_chosen_number((struct cells){table->row.rest, separators[i]}, &table->chosen))
            table->row.separator = separators[i];
}

static struct header header_of(struct text line)
{
    return (struct header){.cells = line.bytes ? cells_of(line) : (struct cells){.separator = 0}};
}

/* How the rows would be read if this line were the first. */
static enum columns_result read_as_row(const struct head *head, struct text line,
                                       struct table *table, grundy_error *error)
{
    const struct head_wishes *wishes = &head->wishes;
    *table = (struct table){.header = header_of(head_text(head_header(head)))};
    table->row = (struct cells){line, separator_under(table->header.cells, line)};
    if (wishes->kind == HEAD_OF_STREAM)
        return COLUMNS_CHOSEN;
    if (head->ntitles)
        find_labels(table, wishes->columns || wishes->pick);
    table->header_fits =
        table->header.cells.rest.bytes &&
        cells_count(table->header.cells) + table->header.first_column == cells_count(table->row);
    if (table->has_labels)
        columns_add(&table->chosen, (struct range){1, LAST_CELL});
    if (wishes->pick)
        wishes->pick(table);
    if (!wishes->columns)
        return COLUMNS_CHOSEN;
    table->is_chosen_by_name = columns_choose(wishes->columns, header_of((struct text){0}),
                                              &table->chosen, error) != COLUMNS_CHOSEN;
    if (!table->is_chosen_by_name && !table->header_fits)
        prefer_separator_with_numbers(table);
    return columns_choose(wishes->columns, table->header, &table->chosen, error);
}

static bool keep_line(struct head_line *kept, struct text line, uint64_t number,
                      grundy_error *error)
{
    kept->bytes.nbytes = 0;
    kept->number = number;
    if (!buffer_append(&kept->bytes, line.bytes, line.nbytes) ||
        !buffer_printf(&kept->bytes, "%s", ""))
        return fail_memory(error);
    return true;
}

/* The next line that is no comment and not empty, from *start on, which moves past it. */
static bool peek_row(struct cursor *cursor, size_t *start, struct text *row, grundy_error *error)
{
    enum line_kind kind = LINE_EMPTY;
    for (size_t limit = *start + PEEK_NBYTES; kind == LINE_EMPTY || kind == LINE_COMMENT;
         *start += row->nbytes + 1) {
        *row = (struct text){0};
        if (*start > limit)
            return true;
        if (!cursor_peek_line(cursor, *start, PEEK_NBYTES, row, error))
            return false;
        if (!row->bytes)
            return true;
        kind = row->nbytes > PEEK_NBYTES ? LINE_OTHER : kind_of(*row, &cursor->lexer.syntax);
    }
    return true;
}

/* As in `,0,1,2` above `0,5,5,3`. */
static bool is_header_of_numbers(struct cursor *cursor, struct text line, bool *is_header,
                                 grundy_error *error)
{
    struct cells names = cells_of(line);
    struct cell corner;
    *is_header = false;
    if (!cells_next(&names, &corner) || corner.text.nbytes > 0 || !names_count_from_zero(names))
        return true;
    uint64_t nnames = cells_count(names);
    size_t start = line.nbytes + 1;
    struct cells row = {.separator = names.separator};
    if (!peek_row(cursor, &start, &row.rest, error))
        return false;
    *is_header = cells_count(row) == nnames + 1 && cells_at(row, 0).text.nbytes > 0;
    return true;
}

/* A row may begin with text too, in a cell that is not read. */
static bool is_title(const struct head *head, struct text line, enum line_kind kind)
{
    const char *columns = head->wishes.columns;
    struct table table;
    struct chosen_columns chosen;
    grundy_error ignored;
    if (head->wishes.header && head->ntitles == 0)
        return true;
    bool is_chosen = read_as_row(head, line, &table, &ignored) == COLUMNS_CHOSEN;
    if (columns && table.is_chosen_by_name) {
        bool has_names =
            columns_choose(columns, header_of(line), &chosen, &ignored) != COLUMNS_LACK_NAME;
        return is_chosen ? has_names && head->ntitles == 0 : has_names || kind == LINE_WORDS;
    }
    bool has_header = columns && head->ntitles && header_covers_chosen(&table);
    return kind == LINE_WORDS && !has_header && !has_chosen_number(table.row, &table.chosen);
}

/* Where the first column is text, #7,1,2 could be a row. The lexer has to see that line. */
static bool may_be_row(const struct head *head, struct text comment)
{
    struct table table;
    grundy_error ignored;
    return (head->ntitles || head->wishes.columns) &&
           read_as_row(head, comment, &table, &ignored) == COLUMNS_CHOSEN &&
           table.row.separator != ' ' && !columns_have(&table.chosen, 0) &&
           has_chosen_number(table.row, &table.chosen);
}

static bool take_title(struct head *head, struct cursor *cursor, grundy_error *error)
{
    struct head_line *title = &head->titles[head->ntitles++];
    struct text line;
    if (!cursor_peek_line(cursor, 0, PEEK_NBYTES, &line, error) ||
        !keep_line(title, line, cursor->lexer.line, error))
        return false;
    if (line.nbytes > PEEK_NBYTES)
        return fail_at(error, head_place(title),
                       "a title line of over 1 MiB; remove it, or start it with #");
    lexer_skip_title(&cursor->lexer);
    return cursor_skip_line(cursor, error);
}

/* A comment with commas or semicolons is the likelier header. */
static bool take_comment(struct head *head, struct cursor *cursor, struct text line,
                         grundy_error *error)
{
    struct text text = text_from(text_after_blanks(line, ' '), 1);
    struct cells kept = header_of(head_text(&head->comment)).cells;
    bool is_likelier = kept.separator <= ' ' || cells_of(text).separator > ' ';
    return (!is_likelier || keep_line(&head->comment, text, cursor->lexer.line, error)) &&
           cursor_skip_line(cursor, error);
}

/* Sets *at_rows once the next line is a row, or there is none. */
static bool read_line(struct head *head, struct cursor *cursor, bool *at_rows, grundy_error *error)
{
    const struct syntax *syntax = &cursor->lexer.syntax;
    struct text line;
    if (!cursor_peek_line(cursor, 0, GLANCE_NBYTES, &line, error))
        return false;
    if (line.nbytes > GLANCE_NBYTES &&
        (head->wishes.columns || head->ntitles || kind_of(line, syntax) != LINE_OTHER) &&
        !cursor_peek_line(cursor, 0, PEEK_NBYTES, &line, error))
        return false;
    *at_rows = !line.bytes;
    if (*at_rows)
        return true;
    enum line_kind kind = kind_of(line, syntax);
    if (kind == LINE_COMMENT) {
        *at_rows = may_be_row(head, line);
        return *at_rows || take_comment(head, cursor, line, error);
    }
    if (kind == LINE_EMPTY && line.nbytes <= PEEK_NBYTES)
        return cursor_skip_line(cursor, error);
    bool skips = is_title(head, line, kind);
    if (!skips && head->wishes.kind != HEAD_OF_STREAM &&
        !is_header_of_numbers(cursor, line, &skips, error))
        return false;
    *at_rows = !skips;
    return !skips || take_title(head, cursor, error);
}

static bool is_lone_number(const struct head_line *row)
{
    struct cells cells = cells_of(head_text(row));
    return cells_count_filled(cells) == 1 && cell_is_number(cells_at(cells, 0));
}

bool head_may_have_header(const struct head *head)
{
    return head->ntitles || header_of(head_text(&head->comment)).cells.separator > ' ';
}

static bool has_cells_to_choose(const struct head *head)
{
    return head->wishes.columns || head->wishes.is_read_whole || head_may_have_header(head);
}

/* Later rows are waited for only where they decide something: a sender may wait for each answer. */
static bool needs_next_row(const struct head *head)
{
    const struct head_wishes *wishes = &head->wishes;
    if (head->nrows == 0 || wishes->is_read_whole)
        return true;
    if (wishes->kind != HEAD_OF_QUERIES)
        return false;
    bool may_be_total = wishes->total != TOTAL_NEVER && is_lone_number(head->rows);
    bool is_indented = text_starts_with(head_text(head->rows), "\t");
    return (head_may_have_header(head) && !wishes->columns && wishes->ncounters < 2) ||
           (head->nrows == 1 && (is_indented || (may_be_total && has_cells_to_choose(head))));
}

static bool peek_rows(struct head *head, struct cursor *cursor, grundy_error *error)
{
    struct text row;
    if (!cursor_peek_line(cursor, 0, GLANCE_NBYTES, &row, error))
        return false;
    /* A long first row decides nothing by itself, unless it is the header 0,1,2,... */
    if (row.nbytes > GLANCE_NBYTES && !has_cells_to_choose(head) &&
        !cell_is_named(cells_at(cells_of(row), 0), "0"))
        return true;
    for (size_t start = 0; head->nrows < HEAD_ROWS && needs_next_row(head);) {
        if (!peek_row(cursor, &start, &row, error))
            return false;
        if (!row.bytes)
            break;
        if (!keep_line(&head->rows[head->nrows++], row, cursor->lexer.line, error))
            return false;
        if (row.nbytes > PEEK_NBYTES)
            break;
    }
    return true;
}

static bool decide(struct head *head, struct lexer *lexer, grundy_error *error)
{
    const struct head_wishes *wishes = &head->wishes;
    struct table *table = &head->table;
    size_t first = 0;
    while (first + 1 < head->nrows && is_lone_number(&head->rows[first]) &&
           (wishes->pick || (first == 0 && wishes->total != TOTAL_NEVER)))
        first++;
    head->has_total =
        wishes->total == TOTAL_ALWAYS ||
        (wishes->total == TOTAL_MAYBE && first == 1 && !is_lone_number(&head->rows[1]));
    struct text row = head->nrows ? head_text(&head->rows[first]) : (struct text){"", 0};
    enum columns_result result = read_as_row(head, row, table, error);
    if (result == COLUMNS_REFUSED)
        return false;
    if (result == COLUMNS_LACK_NAME && (head->ntitles || head->nrows))
        return error_place(error, head_place(head->ntitles ? head_header(head) : head->rows));

    struct row_shape *shape = &lexer->shape;
    struct cells names = table->header.cells;
    shape->chosen = table->chosen;
    shape->after_total = head->has_total;
    shape->is_fixed |= wishes->columns != NULL;
    if ((table->header_fits && (head->ntitles || !table->chosen.count)) ||
        table->is_chosen_by_name || table->has_labels)
        shape->ncells = cells_count(names) + table->header.first_column;
    shape->needs_labels =
        table->has_labels && !columns_have(&table->chosen, 0) && cell_is_number(cells_at(names, 1));
    shape->has_wide_commas = table->chosen.count && table->row.separator == WIDE_SEPARATOR;
    if (shape->has_wide_commas)
        lexer->separator = ',';
    else if (table->chosen.count)
        lexer->separator = table->row.separator;
    else if (wishes->kind != HEAD_OF_STREAM && head->ntitles && names.separator == '\t' &&
             cells_count_nonempty(names) == cells_count_filled(names))
        shape->ntabs = cells_count(names) - 1;
    return true;
}

bool head_read(struct head *head, struct cursor *cursor, const struct head_wishes *wishes,
               grundy_error *error)
{
    *head = (struct head){.wishes = *wishes};
    struct text start;
    if (!cursor_peek_line(cursor, 0, GLANCE_NBYTES, &start, error) ||
        !signature_check(start, error) ||
        (text_starts_with(start, UTF8_MARK) && !cursor_skip(cursor, strlen(UTF8_MARK), error)))
        return false;
    for (bool at_rows = false; !at_rows && head->ntitles <= MAX_TITLES;)
        if (!read_line(head, cursor, &at_rows, error))
            return false;
    return peek_rows(head, cursor, error) && decide(head, &cursor->lexer, error);
}

void head_free(struct head *head)
{
    for (size_t i = 0; i < COUNT_OF(head->titles); i++)
        buffer_free(&head->titles[i].bytes);
    for (size_t i = 0; i < COUNT_OF(head->rows); i++)
        buffer_free(&head->rows[i].bytes);
    buffer_free(&head->comment.bytes);
}
