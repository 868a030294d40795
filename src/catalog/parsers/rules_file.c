/* `rules:FILE` */
#include "catalog/parsers/parsers.h"
#include "catalog/parsers/program_file.h"
#include "games/rules/rules.h"

struct game *open_rules(const char *path, const struct settings *settings, grundy_error *error)
{
    struct program *program = program_read(path, DIALECT_RULES, settings, error);
    struct game *game = program ? rules_open(program, settings, error) : NULL;
    for (const struct statement *line = game ? program->statements : NULL; line;
         line = line->next) {
        if (!rules_add_line(game, line, &(struct scope){program, .error = error})) {
            error_place(error, line->place);
            game_close(game);
            return NULL;
        }
    }
    return game;
}
