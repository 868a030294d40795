#include "text/title.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/arithmetic.h"

struct word {
    const char *text;
    size_t nbytes;
};

/* Takes the next stretch between delimiters, without blanks or quotes around it. */
static bool next_word(const char **at, const char *delimiters, struct word *word)
{
    *at += strspn(*at, " \t\",;");
    word->text = *at;
    word->nbytes = strcspn(*at, delimiters);
    *at += word->nbytes;
    while (word->nbytes > 0 && strchr(" \"", word->text[word->nbytes - 1]))
        word->nbytes--;
    return word->nbytes > 0;
}

static bool word_is(struct word word, const char *text)
{
    return word.nbytes == strlen(text) && !strncasecmp(word.text, text, word.nbytes);
}

/* Or does so before a comment. */
static bool ends_in_numbers(const char *title)
{
    size_t nnumbers = 0;
    for (struct word word;
         next_word(&title, " \t,;", &word) && !(*word.text == '#' && nnumbers >= 2);) {
        size_t sign = *word.text == '+' || *word.text == '-';
        size_t ndigits = strspn(word.text + sign, "0123456789");
        nnumbers = ndigits > 0 && sign + ndigits == word.nbytes ? nnumbers + 1 : 0;
    }
    return nnumbers >= 2;
}

static const char *cell_delimiters(const char *title)
{
    return strpbrk(title, "\t,;") ? "\t,;" : " ";
}

/* Some of these are headings only in a table, and plain words in a sentence. */
static bool labels_rows(struct word cell, bool in_table)
{
    struct word ending = {cell.text + cell.nbytes - smaller(cell.nbytes, 3),
                          smaller(cell.nbytes, 3)};
    return word_is(cell, "id") || word_is(cell, "index") ||
           (in_table &&
            (word_is(ending, "_id") || word_is(cell, "no.") || word_is(cell, "unnamed: 0")));
}

static bool has_row_labels(const char *title)
{
    const char *delimiters = cell_delimiters(title);
    for (struct word cell; next_word(&title, delimiters, &cell);)
        if (labels_rows(cell, *delimiters != ' '))
            return true;
    return false;
}

static bool has_name(struct word cell, const char *names)
{
    for (size_t length = 0; *names; names += length + (names[length] == '|')) {
        length = strcspn(names, "|");
        if (length == cell.nbytes && !strncasecmp(cell.text, names, length))
            return true;
    }
    return false;
}

static bool reorders(const char *title, struct column_names columns)
{
    const char *delimiters = cell_delimiters(title);
    unsigned ncells = 0;
    bool in_order = true;
    for (struct word cell; ncells < columns.count && next_word(&title, delimiters, &cell);
         ncells++) {
        unsigned column = 0;
        while (column < columns.count && !has_name(cell, columns.names[column]))
            column++;
        if (column == columns.count)
            return false;
        in_order &= column == ncells;
    }
    return ncells == columns.count && !in_order;
}

static bool refuse_row_labels(struct place place, grundy_error *error)
{
    return fail_at(error, place,
                   "the header has an id or index column, which would be read as part of each "
                   "position; remove that column");
}

bool title_check(const char *title, struct column_names columns, struct place place,
                 grundy_error *error)
{
    if (ends_in_numbers(title))
        return fail_at(error, place,
                       "this line starts like a title but ends in numbers; correct it if it is "
                       "data, or start it with # if it is not");
    if (has_row_labels(title))
        return refuse_row_labels(place, error);
    if (reorders(title, columns))
        return fail_at(error, place, "the header has its columns in another order; put %s first",
                       columns.names[0]);
    return true;
}

/* Spreadsheets in other languages have other names for errors, but all in capitals. */
static bool is_error_cell_in_row(const char *start)
{
    size_t nbytes = strcspn(start, " \t,;abcdefghijklmnopqrstuvwxyz");
    return nbytes >= 2 && !strchr("+-\"0123456789", *start) && start[nbytes] &&
           strchr("\t,;", start[nbytes]) && isdigit((unsigned char)start[nbytes + 1]);
}

/* Such as `#,a,b` or `# id,a,b`. */
static bool is_header_with_row_labels(const char *start)
{
    struct word cell = {start + (*start == ' '), 0};
    cell.nbytes = strcspn(cell.text, ",;");
    return cell.text[cell.nbytes] && isalpha((unsigned char)cell.text[cell.nbytes + 1]) &&
           (cell.nbytes == 0 || labels_rows(cell, true));
}

bool comment_check(const char *start, bool at_top, struct place place, grundy_error *error)
{
    static const char *const cell_errors[] = {"N/A",  "DIV/0!", "VALUE!", "REF!",  "NAME?",
                                              "NUM!", "NULL!",  "SPILL!", "CALC!", "ERROR!"};
    bool is_error_cell = is_error_cell_in_row(start);
    for (size_t i = 0; i < COUNT_OF(cell_errors); i++)
        is_error_cell |= !strcmp(start, cell_errors[i]);
    if (is_error_cell)
        return fail_at(error, place,
                       "#%.*s looks like a spreadsheet's error value; correct that cell, or put a "
                       "blank after the # of a comment",
                       (int)strcspn(start, "\t,;"), start);
    return !at_top || !is_header_with_row_labels(start) || refuse_row_labels(place, error);
}
