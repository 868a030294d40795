/* GAME texts, such as `wand` or `sub:2,5`. */
#ifndef API_CATALOG_H
#define API_CATALOG_H

#include "games/game.h"

struct judge;

/* Either a game, or a judge's format whose files bring their own rules. */
struct grundy_game {
    struct game *game;
    const struct judge *judge;
    struct settings settings;
};

bool catalog_open(struct grundy_game *opened, const char *text, const struct settings *settings,
                  grundy_error *error);

/* Refuses a judge's format, which has no single positions to work on. */
bool catalog_has_positions(const struct grundy_game *opened, grundy_error *error);

/* The file that the text's rules come from, or NULL. */
const char *catalog_rule_file(const char *text);

struct catalog_entry {
    const char *prefix; /* the whole name, unless it ends in ':' */
    const char *usage, *summary;
    struct game *(*open)(const char *argument, const struct settings *settings,
                         grundy_error *error);
    const char *argument; /* that a name stands for, or NULL */
};

extern const struct catalog_entry catalog[]; /* ends with a NULL prefix */

#endif
