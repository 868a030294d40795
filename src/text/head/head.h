/*
 * The head of a file: its titles, its header and a look at its first rows. From their structure
 * it is decided, once, which cells of each row are read and what separates them.
 */
#ifndef TEXT_HEAD_HEAD_H
#define TEXT_HEAD_HEAD_H

#include "text/head/column_list.h"
#include "text/lex/cursor.h"

enum { MAX_TITLES = 5, HEAD_ROWS = 8 };

enum head_kind {
    HEAD_OF_STREAM, /* numbers that form no table */
    HEAD_OF_RULES,  /* a table, but no option applies to it */
    HEAD_OF_QUERIES
};

enum total_line { TOTAL_NEVER, TOTAL_MAYBE, TOTAL_ALWAYS };

/* One way to read the rows. */
struct table {
    struct cells row; /* the first, apart from T */
    struct header header;
    bool header_fits, has_labels;
    struct chosen_columns chosen;
    bool is_chosen_by_name; /* in the header */
};

/* What the reader of a file knows beforehand. */
struct head_wishes {
    enum head_kind kind;
    const char *columns; /* the LIST of --columns, or NULL */
    bool header;         /* the first line is one, whatever it holds */
    bool is_read_whole;  /* before any answer is given */
    enum total_line total;
    const char *const *counters; /* their names in order, if there are several */
    unsigned ncounters;
    void (*pick)(struct table *table); /* may choose other columns; or NULL */
};

struct head_line {
    struct buffer bytes;
    uint64_t number; /* 0 if there is no such line */
};

struct head {
    struct head_wishes wishes;
    struct head_line titles[MAX_TITLES + 1], comment, rows[HEAD_ROWS];
    size_t ntitles, nrows;
    bool has_total;
    struct table table;
};

static inline struct text head_text(const struct head_line *line)
{
    return (struct text){line->bytes.bytes, line->bytes.nbytes};
}

static inline struct place head_place(const struct head_line *line)
{
    return (struct place){line->number, 1};
}

/* The line that may name the columns: the last title, or else a comment. */
static inline const struct head_line *head_header(const struct head *head)
{
    return head->ntitles ? &head->titles[head->ntitles - 1] : &head->comment;
}

static inline bool head_takes_columns(const struct head *head)
{
    return head->wishes.kind == HEAD_OF_QUERIES;
}

/* A title, or a comment that has separators. */
bool head_may_have_header(const struct head *head);

/* Leaves the cursor at the first row, with its lexer set up. The head must be freed in any case. */
bool head_read(struct head *head, struct cursor *cursor, const struct head_wishes *wishes,
               grundy_error *error);
void head_free(struct head *head);

/* Are these the names 0, 1, 2, ... that pandas gives to columns without any? */
bool names_count_from_zero(struct cells cells);

#endif
