#include "package/package.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "base/platform.h"
#include "package/parts.h"
#include "problem/answer/answer.h"
#include "text/read/buffered.h"

enum { MAX_TESTS = 10000, USUAL_OUTPUT_MEBIBYTES = 8 };

static bool check_request(const struct grundy_game *game, const struct settings *settings,
                          grundy_error *error)
{
    struct stat status;
    const uint64_t ntests = chosen_number(settings->tests, 1);
    if (!settings->game_file || stat(settings->game_file, &status) != 0 || !S_ISREG(status.st_mode))
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "a package holds a copy of the problem file, and %.400s has none that can be "
                    "read again; name a problem:FILE",
                    game->text);
    if (settings->misere || settings->draws || settings->has_print ||
        *settings->words[OUTCOME_WIN] || *settings->subtask || *settings->group)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "a package is of the problem file alone; leave out misere, draws, print, words "
                    "and subtask");
    return (ntests >= 1 && ntests <= MAX_TESTS) ||
           fail(error, GRUNDY_BAD_ARGUMENT, "--tests must be from 1 to %d", MAX_TESTS);
}

/* The file may have changed since it was opened, and the tests must fit the validators' copy. */
static bool open_problem(struct package *package)
{
    const char *name = grundy_game_file(package->game.text);
    struct source source;
    struct buffer store = {0};
    struct text text = {0};
    const bool is_read =
        source_open(&source, package->settings.game_file, &package->settings, package->error) &&
        whole_text_read(source, MAX_PROGRAM_MEBIBYTES, &store, &text, package->error) &&
        (buffer_printf(&package->source, "%.*s", (int)text.nbytes, text.bytes) ||
         fail_memory(package->error));
    source_close(&source);
    buffer_free(&store);
    package->game.problem =
        is_read ? catalog_open_program(program_parse(name, package->source.bytes,
                                                     package->source.nbytes, DIALECT_PROBLEM,
                                                     package->error),
                                       package->error)
                : NULL;
    return package->game.problem;
}

static struct text last_name_of(const char *path)
{
    struct text name = text_of_string(path);
    while (name.nbytes > 0 && name.bytes[name.nbytes - 1] == '/')
        name.nbytes--;
    const char *slash = find_last_byte(name.bytes, '/', name.nbytes);
    return slash ? text_from(name, (size_t)(slash + 1 - name.bytes)) : name;
}

static struct text title_of(const char *path)
{
    const struct text name = last_name_of(path);
    const char *dot = find_last_byte(name.bytes, '.', name.nbytes);
    return dot && dot > name.bytes ? (struct text){name.bytes, (size_t)(dot - name.bytes)} : name;
}

static bool has_many_answers(const struct problem *problem)
{
    for (size_t i = 0; i < problem->program->nstatements; i++) {
        const struct statement *statement = problem->shortcuts.all[i];
        if (statement->kind == DO_ANSWER &&
            statement->answer.texts[OUTCOME_WIN].needs & (1 << SLOT_MOVE | 1 << SLOT_AFTER))
            return true;
    }
    return false;
}

static bool add_metadata(struct package *package)
{
    struct settings checking = package->settings;
    if (!tell_similar_texts_apart(package->game.problem, &checking, package->error))
        return false;
    struct sink page = BLANK_PAGE;
    sink_put(&page, "name: ");
    put_for_yaml(&page, package->title);
    sink_put(&page, "\n# author:\n# source:\nlicense: unknown\nvalidation: %s\n",
             package->has_many_answers ? "custom" : "default");
    if (checking.exact || checking.exact_spaces)
        sink_put(&page, "validator_flags:%s%s\n", checking.exact ? " case_sensitive" : "",
                 checking.exact_spaces ? " space_change_sensitive" : "");
    const size_t mebibytes = (2 * package->longest_answer_nbytes >> 20) + 1;
    if (mebibytes > USUAL_OUTPUT_MEBIBYTES)
        sink_put(&page, "limits:\n  output: %zu\n", mebibytes);
    return folder_add_page(&package->folder, "", "problem.yaml", PLAIN_FILE, &page);
}

static void report_rest(struct package *package)
{
    const struct text name = last_name_of(package->asked->folder);
    sink_put(&package->report,
             "to do: the story in problem_statement, problem.yaml, and a solution in "
             "submissions/accepted\n");
    if (strspn(name.bytes, "abcdefghijklmnopqrstuvwxyz0123456789") < name.nbytes)
        sink_put(&package->report, "to do: Kattis wants only a-z and 0-9 in the folder's name\n");
}

static bool fill(struct package *package, const struct buffer *samples)
{
    const bool is_filled = add_validators(package) && add_statement(package) &&
                           add_tests(package, samples) && add_metadata(package) &&
                           folder_add_part(&package->folder, "submissions/accepted") &&
                           folder_add_part(&package->folder, "submissions/wrong_answer");
    report_rest(package);
    return is_filled && (!package->report.errnum || fail_memory(package->error));
}

bool package_make(const struct grundy_game *game, const struct settings *settings,
                  const grundy_packaging *packaging, struct sink *report, grundy_error *error)
{
    if (!check_request(game, settings, error) || !folder_check(packaging->folder, error))
        return false;
    struct package package = {packaging,
                              *settings,
                              .watcher = &settings->observer,
                              .game = *game,
                              .title = title_of(grundy_game_file(game->text)),
                              .report = BLANK_PAGE,
                              .error = error};
    /* A judge has no saved tables, and nor may whoever makes a test again. */
    package.settings.cache = NULL;
    package.settings.observer.progress = NULL;
    struct buffer *samples = calloc(packaging->nsamples + 1, sizeof *samples);
    if (!samples)
        return fail_memory(error);
    bool is_made = open_problem(&package) && list_groups(&package);
    package.has_many_answers = is_made && has_many_answers(package.game.problem);
    /* A pipe may keep us waiting, so these are read before there is anything to clear up. */
    for (size_t i = 0; is_made && i < packaging->nsamples; i++)
        is_made = read_whole(packaging->samples[i], settings, &samples[i], error);
    is_made = is_made &&
              folder_open(&package.folder, packaging->folder, &settings->observer, error) &&
              folder_close(&package.folder, fill(&package, samples)) &&
              sink_write(report, package.report.pending.text.bytes,
                         package.report.pending.text.nbytes, error);
    for (size_t i = 0; i < packaging->nsamples; i++)
        buffer_free(&samples[i]);
    free(samples);
    free(package.groups);
    problem_close(package.game.problem);
    buffer_free(&package.source);
    buffer_free(&package.report.pending.text);
    return is_made;
}
