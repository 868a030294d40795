/* GAME texts. Every command, the help, the manual page and the completion follow this table. */
#ifndef API_CATALOG_H
#define API_CATALOG_H

#include "problem/problem.h"

struct catalog_entry {
    const char *prefix; /* the whole name, unless it ends in ':' */
    const char *usage, *summary;
    /* One of these three opens it. */
    struct game *(*open)(const struct settings *settings, grundy_error *error);
    struct game *(*parse)(const char *argument, const struct settings *settings,
                          grundy_error *error);
    const struct problem *problem;
    const char *argument;        /* that a name stands for, or NULL */
    const char *file_mark;       /* what stands between the prefix and a path; NULL for no file */
    const char *const *variants; /* named arguments, ending in NULL; or NULL */
};

extern const struct catalog_entry catalog[]; /* ends with a NULL prefix */

/* A game, unless the entry is a problem. */
struct grundy_game {
    const struct catalog_entry *entry;
    struct game *game;
    struct settings settings;
};

bool catalog_open(struct grundy_game *opened, const char *text, const struct settings *settings,
                  grundy_error *error);

/* Refuses a problem, which has no single positions to work on. */
bool catalog_has_positions(const struct grundy_game *opened, grundy_error *error);

/* The file that the text's rules come from, or NULL. */
const char *catalog_rule_file(const char *text);

#endif
