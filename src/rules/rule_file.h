/* What the readers of rule files share. */
#ifndef RULES_RULE_FILE_H
#define RULES_RULE_FILE_H

#include "games/game.h"
#include "text/cursor.h"

typedef bool rule_reader_fn(struct cursor *cursor, void *rules, grundy_error *error);

/* Opens the file, lets `read` fill in the rules, and names the file in any error. */
bool rule_file_read(const char *path, struct syntax syntax, const struct settings *settings,
                    rule_reader_fn *read, void *rules, grundy_error *error);

/* The numbers of the next line that has any; at the end, none. One too many is an error. */
bool rule_file_line(struct cursor *cursor, struct token *numbers, size_t max_count, size_t *count,
                    const char *too_many, grundy_error *error);

#endif
