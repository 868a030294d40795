/* Each validator is one flat folder, since DOMjudge keeps no folders within it. */
#include <inttypes.h>
#include <stdio.h>

#include "base/platform.h"
#include "package/parts.h"
#include "package/runtime.h"

static const char *file_named_by(const struct statement *statement)
{
    return statement->kind == DO_GAME && statement->game.kind == GAME_NAMED
               ? grundy_game_file(statement->game.text.parts->bytes)
               : NULL;
}

static bool add_game_file(struct package *package, const char *part, const char *name,
                          const struct statement *statement)
{
    struct buffer moved = {0};
    struct buffer bytes = {0};
    const bool is_added =
        catalog_move_beside(statement->game.text.parts->bytes, package->game.problem->program->name,
                            &moved, package->error) &&
        read_whole((grundy_input){.path = grundy_game_file(moved.bytes)}, &package->settings,
                   &bytes, package->error) &&
        folder_add(&package->folder, part, name, PLAIN_FILE, text_of(&bytes));
    buffer_free(&moved);
    buffer_free(&bytes);
    return is_added;
}

/* Copies the problem's text from *rest up to the GAME's end, with a new name for its file. */
static bool take_game_file(struct package *package, const char *part,
                           const struct statement *statement, struct sink *page, const char **rest)
{
    const struct part *game = statement->game.text.parts;
    const struct text line = source_from(package, statement->place);
    const char *start = find_bytes(line.bytes, line.nbytes, game->bytes, game->nbytes);
    if (game->hole || !start)
        return fail_at(package->error, statement->place,
                       "a package must hold this file, so its name cannot be computed; choose "
                       "among plain names with if") ||
               error_name_file(package->error, package->game.problem->program->name);
    char name[64];
    snprintf(name, sizeof name, "game-%" PRIu64 ".txt", statement->place.line);
    sink_put(page, "%.*s%s", (int)(start - *rest + (file_named_by(statement) - game->bytes)), *rest,
             name);
    *rest = start + game->nbytes;
    return add_game_file(package, part, name, statement);
}

static bool add_problem(struct package *package, const char *part)
{
    const struct problem *problem = package->game.problem;
    struct sink page = BLANK_PAGE;
    const char *rest = package->source.bytes;
    bool is_added = true;
    for (size_t i = 0; is_added && i < problem->program->nstatements; i++)
        is_added = !file_named_by(problem->shortcuts.all[i]) ||
                   take_game_file(package, part, problem->shortcuts.all[i], &page, &rest);
    sink_put(&page, "%s", rest);
    is_added =
        is_added && folder_add_page(&package->folder, part, "problem.game", PLAIN_FILE, &page);
    buffer_free(&page.pending.text);
    return is_added;
}

/* testdata.yaml can pass only plain words, so it passes the folder's name. */
static void put_subtask_names(const struct package *package, struct sink *page)
{
    for (size_t i = 0; i < package->ngroups; i++) {
        const struct group *group = &package->groups[i];
        if (!*group->subtask || !strcmp(group->subtask, group->name))
            continue;
        sink_put(page, "case $* in %s) set -- --subtask ", group->name);
        put_for_shell(page, group->subtask);
        sink_put(page, " ;; esac\n");
    }
}

static bool add_validator(struct package *package, const char *part, const char *command)
{
    struct sink page = BLANK_PAGE;
    bool has_loader = false;
    if (!add_problem(package, part) || !add_runtime(&package->folder, part, package->asked->program,
                                                    &package->settings, &has_loader))
        return false;
    sink_put(&page,
             "#!/bin/sh\n"
             "# A judge may have dropped the right to run these.\n"
             "command -p chmod +x run %s\n",
             has_loader ? "loader" : "grundy");
    if (!folder_add_page(&package->folder, part, "build", RUNNABLE_FILE, &page))
        return false;
    sink_put(&page, "#!/bin/sh\ncase $0 in */*) here=${0%%/*} ;; *) here=. ;; esac\n");
    if (!strcmp(command, "validate"))
        put_subtask_names(package, &page);
    sink_put(&page, "exec %s\"$here/grundy\" %s --protocol kattis --threads 1",
             has_loader ? "\"$here/loader\" --library-path \"$here\" " : "", command);
    struct settings budgets = package->settings;
    if (!strcmp(command, "validate"))
        budgets.max_heap = MAX_HEAP_UNSET;
    put_budgets(&page, &budgets);
    sink_put(&page, " \"problem:$here/problem.game\" \"$@\"\n");
    return folder_add_page(&package->folder, part, "run", RUNNABLE_FILE, &page);
}

bool add_validators(struct package *package)
{
    return add_validator(package, "input_validators/validate", "validate") &&
           (!package->has_many_answers ||
            add_validator(package, "output_validators/check", "check"));
}
