/* What the readers of rule files share. */
#ifndef CATALOG_PARSERS_RULE_FILE_H
#define CATALOG_PARSERS_RULE_FILE_H

#include "games/game.h"
#include "text/head/titles.h"
#include "text/scan/stream.h"

struct rule_format {
    struct syntax syntax;
    void (*pick)(struct table *table); /* see struct head_wishes */
    /* May refuse a head in its own words, and adjust what the lexer expects. May be NULL. */
    bool (*screen)(const struct head *head, struct cursor *cursor, grundy_error *error);
    bool (*read)(struct stream *numbers, const struct head *head, void *rules, grundy_error *error);
};

/* Opens the file, lets `read` fill in the rules, and names the file in any error. */
bool rule_file_read(const char *path, const struct rule_format *format,
                    const struct settings *settings, void *rules, grundy_error *error);

/* The numbers of the next line that has any; at the end, none. One too many is an error. */
bool rule_file_line(struct stream *stream, struct token *numbers, size_t max_count, size_t *count,
                    const char *too_many, grundy_error *error);

#endif
