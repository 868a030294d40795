#include "scan/title.h"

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

static bool ends_in_numbers(const char *title)
{
    size_t nnumbers = 0;
    for (struct word word; next_word(&title, " \t,;", &word);) {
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

static bool has_row_labels(const char *title)
{
    const char *delimiters = cell_delimiters(title);
    for (struct word cell; next_word(&title, delimiters, &cell);)
        if (word_is(cell, "id") || word_is(cell, "index"))
            return true;
    return false;
}

static bool reorders(const char *title, const char *columns)
{
    const char *delimiters = cell_delimiters(title);
    size_t ncells = 0;
    bool in_order = true;
    for (struct word cell; next_word(&title, delimiters, &cell); ncells++) {
        const char *column = strchr(columns, tolower((unsigned char)*cell.text));
        if (cell.nbytes != 1 || !column)
            return false;
        in_order &= (size_t)(column - columns) == ncells;
    }
    return ncells == strlen(columns) && !in_order;
}

bool title_check(const char *title, const char *columns, struct place place, grundy_error *error)
{
    if (ends_in_numbers(title))
        return fail_at(error, place,
                       "this line starts like a title but ends in numbers; correct it if it is "
                       "data, or start it with # if it is not");
    if (has_row_labels(title))
        return fail_at(error, place,
                       "the header has an id or index column, which would be read as part of each "
                       "position; remove that column");
    if (columns && reorders(title, columns))
        return fail_at(error, place,
                       "the header has its columns in another order; put them in the order '%s'",
                       columns);
    return true;
}

bool comment_check(const char *start, struct place place, grundy_error *error)
{
    static const char *const cell_errors[] = {"N/A",  "DIV/0!", "VALUE!", "REF!",  "NAME?",
                                              "NUM!", "NULL!",  "SPILL!", "CALC!", "ERROR!"};
    for (size_t i = 0; i < COUNT_OF(cell_errors); i++)
        if (!strcmp(start, cell_errors[i]))
            return fail_at(error, place, "#%s is a spreadsheet's error value; correct that cell",
                           start);
    return true;
}
