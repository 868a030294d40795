/* Files in the language: `rules:FILE`, and the text of `problem:FILE`. */
#include "catalog/parsers/parsers.h"
#include "games/rules/rules.h"
#include "text/read/buffered.h"

struct program *program_read(const char *path, enum dialect dialect,
                             const struct settings *settings, grundy_error *error)
{
    struct program *program = NULL;
    struct source source;
    struct buffer store = {0};
    struct text text;
    if (source_open(&source, path, settings, error) &&
        whole_text_read(source, MAX_PROGRAM_MEBIBYTES, &store, &text, error))
        program = program_parse(path, text.bytes, text.nbytes, dialect, error);
    source_close(&source);
    buffer_free(&store);
    return program;
}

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
