/* Each opens a game from what follows its prefix in a GAME text. */
#ifndef CATALOG_PARSERS_PARSERS_H
#define CATALOG_PARSERS_PARSERS_H

#include "games/game.h"
#include "language/program.h"

struct game *open_subtraction(const char *argument, const struct settings *settings,
                              grundy_error *error);
struct game *open_octal(const char *code, const struct settings *settings, grundy_error *error);
struct game *open_vector(const char *path, const struct settings *settings, grundy_error *error);
struct game *open_rules(const char *path, const struct settings *settings, grundy_error *error);
struct game *open_inline_rules(const char *text, const struct settings *settings,
                               grundy_error *error);
struct game *open_graph(const char *path, const struct settings *settings, grundy_error *error);
struct game *open_weighted(const char *path, const struct settings *settings, grundy_error *error);
struct game *open_adjacency(const char *path, const struct settings *settings, grundy_error *error);

struct game *open_subtraction_of(const struct range *ranges, size_t count,
                                 const struct settings *settings, grundy_error *error);

/* The same rules on one line, without their comments. To be freed; NULL for lack of memory. */
char *join_inline_rules(const char *text);

/* Reads and parses a problem file or a rules file. NULL after an error. */
struct program *program_read(const char *path, enum dialect dialect,
                             const struct settings *settings, grundy_error *error);

#endif
