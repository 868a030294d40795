#include "text/doubts.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/quote.h"

static const char *quote_line(struct quotation *quoted, const struct head_line *line)
{
    return quote_text(quoted, line->bytes.bytes, line->bytes.nbytes);
}

static bool takes_columns(const struct head *head)
{
    return head->wishes.kind == HEAD_OF_QUERIES;
}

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

/* Could skipping this title lose a row? */
static bool check_title(const struct head *head, size_t index, grundy_error *error)
{
    const struct head_line *title = &head->titles[index];
    struct cells cells = cells_of(head_text(title));
    bool is_header = index + 1 == head->ntitles;
    if (index == MAX_TITLES)
        return fail_at(
            error, head_place(title), "more than five title lines; start the others with #%s",
            takes_columns(head) ? ", or if they are rows, pick their numbers with --columns" : "");
    if (head->wishes.columns || (is_header && (head->table.has_labels || head->table.names_pick)))
        return true;
    if (head->nrows > 0 && has_unnamed_column(&head->table, cells, is_header))
        return fail_at(error, head_place(title),
                       "an empty cell before a name, but no column of row labels under it; %s",
                       takes_columns(head) ? "say which cells to read with --columns"
                                           : "remove it");
    if (head->wishes.header && index == 0)
        return true;
    if (is_row_with_missing_value(cells))
        return fail_at(
            error, head_place(title),
            "a missing value, in what looks like a row; fill it in or remove the row, or "
            "start the line with # if it is a title");
    bool is_all_titles =
        is_header && index > 0 && head->nrows == 0 && has_number(cells) && cells.separator != ' ';
    return (!ends_in_numbers(title->bytes.bytes) && !is_all_titles) ||
           fail_at(error, head_place(title),
                   "this line starts like a title but ends in numbers; %s it is data, or start it "
                   "with # if it is not",
                   takes_columns(head) ? "correct it, or skip its label with --columns 2.., if"
                                       : "correct it if");
}

static bool names_id(struct cell cell, bool in_table)
{
    struct cell ending = {
        .text = text_from(cell.text, cell.text.nbytes - smaller(cell.text.nbytes, 3))};
    return cell_is_named(cell, "id|index") ||
           (in_table && (cell_is_named(ending, "_id") || cell_is_named(cell, "no.|unnamed: 0")));
}

/* The counters by name, if the header has each once. */
static bool advise_counters(const struct head *head, struct header header, struct buffer *list,
                            bool *are_in_order)
{
    uint64_t before = 0;
    *are_in_order = true;
    for (unsigned i = 0; i < head->wishes.ncounters; i++) {
        uint64_t column = 0;
        if (header_find(header, head->wishes.counters[i], &column) != 1 ||
            !buffer_printf(list, "%s%s", i ? "," : "", head->wishes.counters[i]))
            return false;
        *are_in_order &= i == 0 || column > before;
        before = column;
    }
    return head->wishes.ncounters > 1;
}

/* The columns other than ids and labels. False if the header names no id. */
static bool advise_others(struct header header, bool in_table, struct buffer *list)
{
    struct picks others = {0};
    bool has_id = false;
    bool ends_in_id = false;
    struct cell cell;
    for (uint64_t i = header.first_column; cells_next(&header.cells, &cell); i++) {
        has_id |= ends_in_id = names_id(cell, in_table);
        if (!ends_in_id && (i > 0 || cell.text.nbytes > 0))
            picks_add(&others, (struct range){i, i});
    }
    list->nbytes = 0;
    for (unsigned i = 0; i < others.count; i++) {
        struct range range = others.ranges[i];
        bool is_open = i + 1 == others.count && !ends_in_id;
        buffer_printf(list, "%s%" PRIu64 "%s", i ? "," : "", range.low + 1,
                      is_open || range.high > range.low ? ".." : "");
        if (!is_open && range.high > range.low)
            buffer_printf(list, "%" PRIu64, range.high + 1);
    }
    return has_id;
}

/* Such as `#,a,b` or `# id,a,b`. */
static bool is_comment_with_ids(struct cells cells)
{
    struct cell first = cells_at(cells, 0);
    struct cell second = cells_at(cells, 1);
    return cells.separator > ' ' && (first.text.nbytes == 0 || names_id(first, true)) &&
           second.text.nbytes > 0 && !cell_is_number(second);
}

/* Would this line's names, if they are the columns', make the rows mean something else? */
static bool check_names(const struct head *head, const struct head_line *line, grundy_error *error)
{
    bool is_header = line == head_header(head);
    bool is_comment = line == &head->comment;
    struct header header = {cells_of(head_text(line)),
                            is_header ? head->table.header.first_column : 0};
    bool in_table = header.cells.separator != ' ';
    bool fits = is_header && head->table.header_fits;
    struct buffer counters = {0};
    struct buffer others = {0};
    bool in_order = true;
    bool has_counters = advise_counters(head, header, &counters, &in_order);
    bool has_id = advise_others(header, in_table, &others) && (in_table || fits);
    const char *advice = has_counters ? counters.bytes : others.nbytes ? others.bytes : NULL;
    bool passed = true;
    if (is_comment ? is_comment_with_ids(header.cells) : has_id)
        passed = fail_at(
            error, head_place(line),
            "the header has an id or index column, which would be read as part of each "
            "position; %s%.200s%s",
            takes_columns(head) && advice ? "leave it out with --columns " : "remove that column",
            takes_columns(head) && advice ? advice : "",
            takes_columns(head) ? ", or keep it with --columns 1.." : "");
    else if (has_counters && !in_order &&
             (fits || (in_table && !is_comment) ||
              cells_count(header.cells) == head->wishes.ncounters))
        passed = fail_at(error, head_place(line),
                         "the header has the counters in another order; read them by name with "
                         "--columns %s, or as they stand with --columns %d..",
                         advice, 1 + head->table.has_labels);
    buffer_free(&counters);
    buffer_free(&others);
    return passed;
}

/* As numpy writes a header. */
static bool check_forced_header(const struct head *head, grundy_error *error)
{
    struct cells skipped = cells_of(head_text(head->titles));
    bool is_numbers = cell_is_number(cells_at(skipped, 0)) && !names_count_from_zero(skipped);
    return !is_numbers || !head->comment.number || head->comment.number > head->titles->number ||
           cells_count(skipped) < 2 ||
           cells_count(cells_of(head_text(&head->comment))) != cells_count(skipped) ||
           fail_at(
               error, head_place(head->titles),
               "the header could be this line or the comment above it; leave out --header if it "
               "is the comment, and else remove the comment");
}

static bool refuse_doubts(const struct head *head, grundy_error *error)
{
    bool is_picked = head->wishes.columns || head->table.names_pick;
    if (head->wishes.header && head->ntitles && !check_forced_header(head, error))
        return false;
    if (!is_picked && head->comment.number && !check_names(head, &head->comment, error))
        return false;
    for (size_t i = 0; i < head->ntitles; i++)
        if (!check_title(head, i, error) ||
            (!is_picked && !check_names(head, &head->titles[i], error)))
            return false;
    return true;
}

bool doubts_column_counts_up(const struct head *head)
{
    const struct table *table = &head->table;
    uint64_t first = 0;
    size_t count = 0;
    for (size_t i = head->has_total; i < head->nrows; i++, count++) {
        struct cells row = {head_text(&head->rows[i]), table->row.separator};
        uint64_t value = 0;
        if (cells_count_filled(row) < 2U + table->has_labels ||
            !cell_value(cells_at(row, table->has_labels), &value) ||
            (count && value != first + count))
            return false;
        first = count ? first : value;
    }
    return count > 2 || (count == 2 && first <= 1 && table->header.cells.rest.bytes);
}

static void note_titles(const struct head *head, const struct cursor *cursor)
{
    struct buffer list = {0};
    struct quotation quoted;
    for (size_t i = 0; i < head->ntitles; i++)
        buffer_printf(&list, "%s'%s'", i ? ", " : "", quote_line(&quoted, &head->titles[i]));
    if (list.nbytes)
        observer_note(&cursor->observer, "%s: skipped %zu title or header line%s at the top: %s",
                      cursor->reader.source.name, head->ntitles, head->ntitles == 1 ? "" : "s",
                      list.bytes);
    buffer_free(&list);
}

static void note_counting_column(const struct head *head, const struct cursor *cursor)
{
    const struct table *table = &head->table;
    struct quotation quoted;
    struct text name =
        cells_at(table->header.cells, table->has_labels - table->header.first_column).text;
    quote_text(&quoted, name.bytes, name.nbytes);
    observer_note(
        &cursor->observer,
        "%s: column %d%s%s%s counts up by one, and is read as part of each position; if it "
        "only numbers the rows, use --columns %d.., and if not, --columns %d..",
        cursor->reader.source.name, 1 + table->has_labels, table->header_fits ? " ('" : "",
        table->header_fits ? quoted.text : "", table->header_fits ? "')" : "",
        2 + table->has_labels, 1 + table->has_labels);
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

/* Is there a comma like that of 1,500? */
static bool has_tight_comma(const char *row)
{
    for (const char *comma = row; (comma = strchr(comma + 1, ','));)
        if (is_digit(comma[-1]) && strspn(comma + 1, "0123456789") == 3)
            return true;
    return false;
}

static bool may_mark_thousands(const struct head *head)
{
    bool is_spaced = false;
    bool is_tight = false;
    for (size_t i = 0; i < head->nrows; i++) {
        is_spaced |= strstr(head->rows[i].bytes.bytes, ", ") != NULL;
        is_tight |= *head->rows[i].bytes.bytes && has_tight_comma(head->rows[i].bytes.bytes);
    }
    return is_spaced && is_tight && !head->table.header_fits && head->wishes.ncounters < 2;
}

/* The first line, if it could be pandas' names for columns that have none. */
static bool may_be_header(const struct head *head)
{
    const struct table *table = &head->table;
    if (head->nrows == 0 || head->wishes.header || table->names_pick ||
        (table->header_fits && head->ntitles))
        return false;
    struct cells first = cells_of(head_text(head->rows));
    if (head->nrows > 1 && first.separator == '\t' && cells_at(first, 0).text.nbytes == 0) {
        struct cells second = {head_text(&head->rows[1]), '\t'};
        return cells_at(second, 0).text.nbytes > 0 && cells_count(second) == cells_count(first);
    }
    struct cell label;
    if (table->picks.count && !cell_is_number(cells_at(first, 0)))
        cells_next(&first, &label);
    /* So many graphs begin with the edge 0 1. */
    return cells_count(first) > 1 && names_count_from_zero(first) &&
           (takes_columns(head) || first.separator != ' ');
}

static void note_doubts(const struct head *head, const struct cursor *cursor)
{
    const char *name = cursor->reader.source.name;
    const struct table *table = &head->table;
    struct quotation quoted;
    if (may_be_header(head))
        observer_note(&cursor->observer,
                      "%s: the first line, '%s', is read as data; if it is a header, %s", name,
                      quote_line(&quoted, head->rows),
                      takes_columns(head) ? "skip it with --header" : "remove it");
    if (head->wishes.columns)
        return;
    if (table->has_labels)
        observer_note(&cursor->observer, "%s: skipped the first column as row labels%s", name,
                      takes_columns(head) ? "; if it is data, use --columns 1.." : "");
    if (!takes_columns(head))
        return;
    if ((head->ntitles || table->header_fits) && doubts_column_counts_up(head))
        note_counting_column(head, cursor);
    if (table->header_fits)
        note_text_column(table, cursor);
    if (may_mark_thousands(head))
        observer_note(&cursor->observer,
                      "%s: every comma is read as a separator; remove those that mark thousands",
                      name);
}

bool doubts_raise(const struct head *head, const struct cursor *cursor, grundy_error *error)
{
    if (!refuse_doubts(head, error))
        return false;
    note_titles(head, cursor);
    if (head->wishes.kind != HEAD_OF_STREAM)
        note_doubts(head, cursor);
    return true;
}
