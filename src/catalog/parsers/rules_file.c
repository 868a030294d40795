/* Files in the language: `rules:FILE`, and the text of `problem:FILE`; and rules as a GAME. */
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

static struct game *open_program(struct program *program, const struct settings *settings,
                                 grundy_error *error)
{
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

struct game *open_rules(const char *path, const struct settings *settings, grundy_error *error)
{
    return open_program(program_read(path, DIALECT_RULES, settings, error), settings, error);
}

struct game *open_inline_rules(const char *text, const struct settings *settings,
                               grundy_error *error)
{
    const size_t nbytes = strlen(text);
    if (nbytes <= (size_t)MAX_PROGRAM_MEBIBYTES << 20)
        return open_program(program_parse("GAME", text, nbytes, DIALECT_INLINE, error), settings,
                            error);
    fail(error, GRUNDY_BAD_ARGUMENT, "rules can take up %d MiB, and this GAME is longer",
         MAX_PROGRAM_MEBIBYTES);
    return NULL;
}

char *join_inline_rules(const char *text)
{
    struct buffer line = {0};
    bool is_joined = true;
    for (const char *gap = ""; is_joined && *(text += strspn(text, " \t;\r\n"));) {
        size_t nbytes = strcspn(text, "#;\r\n");
        while (nbytes > 0 && strchr(" \t", text[nbytes - 1]))
            nbytes--;
        is_joined = nbytes == 0 || buffer_printf(&line, "%s%.*s", gap, (int)nbytes, text);
        text += nbytes ? nbytes : strcspn(text, "\r\n");
        gap = "; ";
    }
    if (!is_joined)
        buffer_free(&line);
    return line.bytes;
}
