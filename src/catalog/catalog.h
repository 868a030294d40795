/* GAME texts. Every command, the help, the manual page and the completion follow this table. */
#ifndef CATALOG_CATALOG_H
#define CATALOG_CATALOG_H

#include "catalog/judges.h"
#include "output/sink.h"
#include "problem/problem.h"

struct catalog_entry {
    grundy_game_kind kind;
    /* One of these opens it. With none, it is a problem file. */
    struct game *(*open)(const struct settings *settings, grundy_error *error);
    struct game *(*parse)(const char *argument, const struct settings *settings,
                          grundy_error *error);
    const char *judge;              /* the text of a problem file */
    const char *argument;           /* that a name stands for, or NULL */
    struct ranges_opener by_ranges; /* all zeros if it has none */
};

/* A game or a problem. */
struct grundy_game {
    const struct catalog_entry *entry;
    struct game *game;
    struct problem *problem;
    char *text; /* the GAME, with its lines joined if it is rules */
    struct settings settings;
};

/* After an error there is nothing to close. */
bool catalog_open(struct grundy_game *opened, const char *text, const struct settings *settings,
                  grundy_error *error);
void catalog_close(struct grundy_game *opened);

/* The same, in one allocation that also keeps the texts it needs. Close it, and then free it. */
bool catalog_open_kept(grundy_game **game, const char *text, struct settings settings,
                       grundy_error *error);

/* Refuses an output that a problem names as a rule file, whether or not a run would open it. */
bool catalog_spare_rule_files(const struct grundy_game *opened, const struct outputs *outputs,
                              grundy_error *error);

/* A GAME that names a file, with that taken to be in the folder of the file `beside`. */
bool catalog_move_beside(const char *text, const char *beside, struct buffer *moved,
                         grundy_error *error);

/* Takes over the program, and gives it the games of the catalog. */
struct problem *catalog_open_program(struct program *program, grundy_error *error);

/* Refuses a problem, which has no single positions to work on; and the other way round. */
bool catalog_has_positions(const struct grundy_game *opened, grundy_error *error);
bool catalog_has_problem(const struct grundy_game *opened, const char *purpose,
                         grundy_error *error);

#endif
