#include "text/head/header.h"

#include <inttypes.h>

#include "base/strings/quote.h"

static bool is_character_or_number(struct text text)
{
    size_t ncharacters = 0;
    size_t ndigits = 0;
    for (size_t i = 0; i < text.nbytes; i++) {
        ncharacters += !continues_character(text.bytes[i]);
        ndigits += is_digit(text.bytes[i]);
    }
    return ncharacters <= 1 || ndigits == ncharacters;
}

bool names_are_of_one_family(struct cell a, struct cell b)
{
    struct text x = a.text;
    struct text y = b.text;
    if (!text_starts_word(x) || !text_starts_word(y))
        return false;
    size_t start = 0;
    while (start < smaller(x.nbytes, y.nbytes) && x.bytes[start] == y.bytes[start])
        start++;
    while (start > 0 && start < x.nbytes && continues_character(x.bytes[start]))
        start--;
    for (; start < smaller(x.nbytes, y.nbytes) && x.bytes[x.nbytes - 1] == y.bytes[y.nbytes - 1];
         y.nbytes--)
        x.nbytes--;
    return is_character_or_number(text_from(x, start)) &&
           is_character_or_number(text_from(y, start));
}

/* Of single letters, a,b begins a family, but n,a does not. */
static bool begins_family(struct cell first, struct cell second)
{
    bool are_letters = first.text.nbytes == 1 && second.text.nbytes == 1;
    return names_are_of_one_family(first, second) &&
           (!are_letters || *first.text.bytes + 1 == *second.text.bytes);
}

bool header_begins_with_family(const struct table *table)
{
    uint64_t first = table->has_labels - table->header.first_column;
    return begins_family(cells_at(table->header.cells, first),
                         cells_at(table->header.cells, first + 1));
}

bool header_bounds_rows(const struct head *head)
{
    struct cells names = head->table.header.cells;
    return names.separator > 0 && names.separator != ' ' &&
           names.separator == head->table.row.separator &&
           (head->ntitles ? cells_count_nonempty(names) > 1
                          : header_begins_with_family(&head->table));
}

static bool parts_words(char c)
{
    return c == ' ' || c == '_' || c == '.' || c == '-';
}

/* The first or the last, as in `first heap` and `second heap`. */
static bool names_share_a_word(struct cell a, struct cell b)
{
    struct text x = a.text;
    struct text y = b.text;
    size_t shorter = smaller(x.nbytes, y.nbytes);
    for (size_t i = 0; i < shorter && x.bytes[i] == y.bytes[i]; i++)
        if (parts_words(x.bytes[i]))
            return true;
    for (size_t i = 1; i < shorter && x.bytes[x.nbytes - i] == y.bytes[y.nbytes - i]; i++)
        if (parts_words(x.bytes[x.nbytes - i]))
            return true;
    return false;
}

typedef bool likeness_fn(struct cell a, struct cell b);

/* Chooses the columns that have a name of their family nearby. Returns another name, or none. */
static struct text choose_families(struct header header, likeness_fn *are_alike,
                                   struct chosen_columns *families)
{
    enum { REACH = 2 };
    struct cell near[2 * REACH + 1] = {0};
    struct text odd = {0};
    uint64_t count = cells_count(header.cells);
    for (uint64_t i = 0; i < count + REACH; i++) {
        memmove(near, near + 1, sizeof near - sizeof *near);
        if (!cells_next(&header.cells, &near[COUNT_OF(near) - 1]))
            near[COUNT_OF(near) - 1] = (struct cell){0};
        bool has_family = false;
        for (size_t other = 0; other < COUNT_OF(near); other++)
            has_family |= other != REACH && are_alike(near[REACH], near[other]);
        uint64_t column = header.first_column + i - REACH;
        if (has_family)
            columns_add(families, (struct range){column, column});
        else if (!odd.nbytes)
            odd = near[REACH].text;
    }
    return odd;
}

/* As --columns takes them. The last range is left open if it reaches `ncolumns`. */
static void write_columns(const struct chosen_columns *chosen, uint64_t ncolumns,
                          struct buffer *list)
{
    for (unsigned i = 0; i < chosen->count; i++) {
        struct range range = chosen->ranges[i];
        buffer_printf(list, "%s%" PRIu64, i ? "," : "", range.low + 1);
        if (range.high + 1 == ncolumns)
            buffer_printf(list, "..");
        else if (range.high > range.low)
            buffer_printf(list, "..%" PRIu64, range.high + 1);
    }
}

static bool names_id(struct cell cell, bool in_table)
{
    struct cell ending = {
        .text = text_from(cell.text, cell.text.nbytes - smaller(cell.text.nbytes, 3))};
    return cell_is_named(cell, "id|index") ||
           (in_table && (cell_is_named(ending, "_id") || text_starts_with(cell.text, "...") ||
                         cell_is_named(cell, "no.|unnamed: 0")));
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
    struct chosen_columns others = {0};
    bool has_id = false;
    uint64_t column = header.first_column;
    for (struct cell cell; cells_next(&header.cells, &cell); column++) {
        has_id |= names_id(cell, in_table);
        if (!names_id(cell, in_table) && (column > 0 || cell.text.nbytes > 0))
            columns_add(&others, (struct range){column, column});
    }
    write_columns(&others, column, list);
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
        passed =
            fail_at(error, head_place(line),
                    "the header has an id or index column, which would be read as part of each "
                    "position; %s%.200s%s",
                    head_takes_columns(head) && advice ? "leave it out with --columns "
                                                       : "remove that column",
                    head_takes_columns(head) && advice ? advice : "",
                    head_takes_columns(head) ? ", or keep it with --columns 1.." : "");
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

bool first_column_counts_up(const struct head *head)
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
    return count > 2 || (count == 2 && first <= 1);
}

static bool check_families(const struct head *head, grundy_error *error)
{
    const struct table *table = &head->table;
    struct chosen_columns families = {0};
    struct text odd = choose_families(table->header, names_are_of_one_family, &families);
    if (!families.count)
        odd = choose_families(table->header, names_share_a_word, &families);
    if (!odd.nbytes || !families.count)
        return true;
    struct quotation name;
    struct buffer list = {0};
    write_columns(&families, cells_count(table->header.cells) + table->header.first_column, &list);
    fail_at(error, head_place(head_header(head)),
            "the column '%s' is named unlike the others, so it may be no part of the positions; "
            "leave it out with --columns %.200s, or keep it with --columns %d..",
            quote_text(&name, odd.bytes, odd.nbytes), list.nbytes ? list.bytes : "",
            1 + table->has_labels);
    buffer_free(&list);
    return false;
}

/* pandas and R print row labels with no name above them, and between blanks. */
static bool may_have_unnamed_labels(const struct head *head)
{
    const struct table *table = &head->table;
    struct cells names = table->header.cells;
    return head->ntitles && !table->has_labels && names.separator == table->row.separator &&
           cells_count(names) + 1 == cells_count_nonempty(table->row) &&
           (first_column_counts_up(head) || text_starts_with(names.rest, "  ") ||
            names_are_of_one_family(cells_at(names, 0), cells_at(names, 1)));
}

/* Where a position may have any width, only the header can show that a column is no heap. */
static bool check_heap_columns(const struct head *head, grundy_error *error)
{
    const struct table *table = &head->table;
    struct cells names = table->header.cells;
    uint64_t first = table->has_labels - table->header.first_column;
    if (may_have_unnamed_labels(head))
        return fail_at(error, head_place(head_header(head)),
                       "the rows are wider than this header, so their first column could be row "
                       "labels; skip it with --columns 2.., or keep it with --columns 1.., or "
                       "remove any thousands marks");
    if (!table->header_fits && !header_bounds_rows(head))
        return true;
    if (!check_families(head, error))
        return false;
    return !head_may_have_header(head) || !first_column_counts_up(head) ||
           cells_at(names, first + 1).text.nbytes == 0 || cell_is_number(cells_at(names, first)) ||
           header_begins_with_family(table) ||
           fail_at(error, head_place(head_header(head)),
                   "column %d counts up by one, so it may only number the rows; skip it with "
                   "--columns %d.., or keep it with --columns %d..",
                   1 + table->has_labels, 2 + table->has_labels, 1 + table->has_labels);
}

/* Could the first row be pandas' names for columns that have none, or numbers for names? */
static bool check_first_row(const struct head *head, grundy_error *error)
{
    const struct table *table = &head->table;
    const char *columns = head->wishes.columns;
    struct cells first = cells_of(head_text(head->rows));
    if (head->wishes.header || table->is_chosen_by_name || (table->header_fits && head->ntitles) ||
        first.separator == ' ' || (columns && !strcmp(columns, "1..")))
        return true;
    struct cells second = {head_text(&head->rows[1]), '\t'};
    if (first.separator == '\t' && cells_at(first, 0).text.nbytes == 0 &&
        cells_at(second, 0).text.nbytes > 0 && cells_count(second) == cells_count(first))
        return fail_at(error, head_place(head->rows),
                       "this line could be a header above row labels; %s if it is, and else remove "
                       "its first tab",
                       head_takes_columns(head) ? "skip it with --header" : "remove it and them");
    struct cell label;
    if (table->chosen.count && !cell_is_number(cells_at(first, 0)))
        cells_next(&first, &label);
    return cells_count(first) < 2 || !names_count_from_zero(first) ||
           fail_at(error, head_place(head->rows),
                   "this line could be a header that numbers the columns; %s put a header of names "
                   "above it",
                   head_takes_columns(head)
                       ? "skip it with --header, or if it is data, use --columns 1.. or"
                       : "remove it, or if it is data,");
}

bool header_check(const struct head *head, grundy_error *error)
{
    if (head->wishes.header && head->ntitles && !check_forced_header(head, error))
        return false;
    if (head->nrows && head->wishes.kind != HEAD_OF_STREAM && !check_first_row(head, error))
        return false;
    if (head->wishes.columns || head->table.is_chosen_by_name)
        return true;
    if (head->comment.number && !check_names(head, &head->comment, error))
        return false;
    for (size_t i = 0; i < head->ntitles; i++)
        if (!check_names(head, &head->titles[i], error))
            return false;
    return !head->nrows || !head_takes_columns(head) || head->wishes.ncounters > 1 ||
           check_heap_columns(head, error);
}
