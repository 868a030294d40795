/* `rules:FILE` */
#include "games/custom/custom.h"
#include "rules/parsers.h"
#include "rules/program_file.h"

struct game *open_custom(const char *path, const struct settings *settings, grundy_error *error)
{
    struct program *program = program_read(path, DIALECT_RULES, settings, error);
    struct game *game = program ? custom_open(program, settings, error) : NULL;
    for (const struct statement *line = game ? program->statements : NULL; line;
         line = line->next) {
        if (!custom_add_line(game, line, &(struct scope){program->name, .error = error})) {
            error_place(error, line->place);
            game_close(game);
            return NULL;
        }
    }
    return game;
}
