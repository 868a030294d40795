#include "catalog/catalog.h"

#include "base/saved.h"
#include "catalog/parsers/parsers.h"
#include "games/classic/classic.h"
#include "games/nim/nim.h"
#include "games/octal/octal.h"
#include "games/subtraction/subtraction.h"
#include "games/vector/vector.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { STEPS_PER_FILE = 70000 }; /* to open and read a short one that holds a game */

#define NAMED(name, summary) .kind = {name, name, summary, NULL, NULL}
#define OF_FILE(prefix, summary) .kind = {prefix, prefix "FILE", summary, "", NULL}

static const struct catalog_entry catalog[] = {
    {NAMED("wand", "a b c d sticks of length 1 to 4: break one, or remove n of length n"),
     .open = wand_open},
    {NAMED("nim", "take any amount from one heap"), .open = nim_open},
    {{"sub:", "sub:2,5..7", "Set-Nim; also sub:@FILE, sub:squares, sub:primes, sub:fibonacci", "@",
      (const char *const[]){"squares", "primes", "fibonacci", NULL}},
     .parse = open_subtraction,
     .by_ranges = {open_subtraction_of, one_range_change}},
    {OF_FILE("graph:", "move a token along an edge; FILE has a line FROM TO per edge"),
     .parse = open_graph},
    {OF_FILE("adjacency:", "the same; FILE has a line per vertex, with its successors"),
     .parse = open_adjacency},
    {OF_FILE("weighted:", "the same; FILE has lines FROM TO WEIGHT, and weights are ignored"),
     .parse = open_weighted},
    {OF_FILE("vector:", "add a move to the counters; FILE has a line like 2 -1 0 per move"),
     .parse = open_vector},
    {OF_FILE("rules:", "your own game; FILE has lines like: move x -> x - i for i in 1..3"),
     .parse = open_rules},
    {{"move ", "'move x -> ...'", "the same lines, given right here, with ; between them", NULL,
      NULL},
     .parse = open_inline_rules},
    {{"octal:", "octal:0.77", "take from a heap and perhaps split it, in Guy and Smith's code",
      NULL, NULL},
     .parse = open_octal},
    {NAMED("kayles", "octal:0.77"), .parse = open_octal, .argument = "0.77"},
    {NAMED("dawsons-chess", "octal:0.137"), .parse = open_octal, .argument = "0.137"},
    {NAMED("dawsons-kayles", "octal:0.07"), .parse = open_octal, .argument = "0.07"},
    {NAMED("officers", "octal:0.6"), .parse = open_octal, .argument = "0.6"},
    {NAMED("grundys-game", "split a heap into two unequal heaps"), .open = grundys_game_open},
    {NAMED("staircase", "move stones one stair down"), .open = staircase_open},
    {NAMED("silver-dollar", "slide a coin to the left, past no other"), .open = silver_dollar_open},
    {{"moore:", "moore:2", "take any amounts from up to this many heaps", NULL, NULL},
     .parse = moore_open},
    {NAMED("wythoff", "a b: take from one, or equally from both"), .open = wythoff_open},
    {NAMED("fibonacci-nim", "n most: take up to twice what the other took"),
     .open = fibonacci_nim_open},
    {NAMED("euclid", "a b: take a multiple of the smaller from the larger"), .open = euclid_open},
    {NAMED("lasker", "take any amount from one heap, or split it in two"), .open = lasker_open},
    {OF_FILE("problem:", "an input's shape, limits, game and answers, in one text"), .open = NULL},
    {NAMED("judge:set-nim", "AcWing 893: a set, then one position"), .judge = judge_set_nim},
    {NAMED("judge:s-nim", "POJ 2960, HDU 1536: sets, each with its positions"),
     .judge = judge_s_nim},
    {NAMED("judge:dag", "LOJ 10243: a graph, then one position"), .judge = judge_dag},
    {NAMED("judge:chess-game", "POJ 2425: graphs, each with its positions"),
     .judge = judge_chess_game},
};

const grundy_game_kind *grundy_game_kind_at(size_t index)
{
    return index < COUNT_OF(catalog) ? &catalog[index].kind : NULL;
}

/* Its prefix is just the first word of its argument. */
static bool is_inline(const struct catalog_entry *entry)
{
    return entry->parse == open_inline_rules;
}

/* The entry for a text, and in *argument what follows its prefix; or NULL. */
static const struct catalog_entry *entry_of(const char *text, const char **argument)
{
    for (const struct catalog_entry *entry = catalog; entry < catalog + COUNT_OF(catalog);
         entry++) {
        size_t length = strlen(entry->kind.prefix);
        if (is_inline(entry) &&
            !strncmp(text + strspn(text, " \t\r\n"), entry->kind.prefix, length)) {
            *argument = text;
            return entry;
        }
        if (!strncmp(text, entry->kind.prefix, length) &&
            (text[length - 1] == ':' || !text[length])) {
            *argument = entry->argument ? entry->argument : text + length;
            return entry;
        }
    }
    return NULL;
}

const char *grundy_game_file(const char *text)
{
    const char *argument = NULL;
    const struct catalog_entry *entry = text ? entry_of(text, &argument) : NULL;
    const char *mark = entry ? entry->kind.file_mark : NULL;
    return mark && !strncmp(argument, mark, strlen(mark)) ? argument + strlen(mark) : NULL;
}

/* The prefix that was most likely left out before a file's name. */
static const char *prefix_for(const char *path)
{
    grundy_error unheard;
    const struct settings settings = settings_default();
    struct program *rules = program_read(path, DIALECT_RULES, &settings, &unheard);
    const char *prefix = rules ? "rules:" : "problem:";
    program_free(rules);
    return prefix;
}

static bool fail_unknown(const char *text, grundy_error *error)
{
    struct stat status;
    if (stat(text, &status) == 0 && S_ISREG(status.st_mode))
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "there is no game '%.300s', but a file; say its kind, as in %s%.300s", text,
                    prefix_for(text), text);
    if (!strncmp(text, "move", strlen("move")))
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "rules go in quotes, with a space after move, like 'move x -> x - 1'");
    return fail(error, GRUNDY_BAD_ARGUMENT,
                "there is no game '%.60s'; `grundy --help` lists the games", text);
}

static bool is_problem(const struct catalog_entry *entry)
{
    return !entry->open && !entry->parse;
}

static bool look_up_game(const char *start, const struct ranges_opener **opener,
                         grundy_error *error)
{
    const char *argument = NULL;
    const struct catalog_entry *entry = entry_of(start, &argument);
    if (!entry)
        return fail_unknown(start, error);
    *opener = entry->by_ranges.open ? &entry->by_ranges : NULL;
    return !is_problem(entry) || fail(error, GRUNDY_BAD_ARGUMENT,
                                      "%s is a problem; name a game here", entry->kind.prefix);
}

static struct game *open_game(const char *text, const struct settings *settings,
                              grundy_error *error)
{
    const char *argument = NULL;
    const struct catalog_entry *entry = entry_of(text, &argument);
    if (entry)
        return entry->open ? entry->open(settings, error) : entry->parse(argument, settings, error);
    fail_unknown(text, error);
    return NULL;
}

bool catalog_move_beside(const char *text, const char *beside, struct buffer *moved,
                         grundy_error *error)
{
    const char *file = grundy_game_file(text);
    const char *slash = strrchr(beside, '/');
    int folder_nbytes = slash && *file != '/' ? (int)(slash + 1 - beside) : 0;
    return buffer_printf(moved, "%.*s%.*s%s", (int)(file - text), text, folder_nbytes, beside,
                         file) ||
           fail_memory(error);
}

static struct game *open_game_beside(const char *text, const char *beside,
                                     const struct settings *settings, grundy_error *error)
{
    if (!grundy_game_file(text))
        return open_game(text, settings, error);
    struct buffer moved = {0};
    struct game *game = catalog_move_beside(text, beside, &moved, error)
                            ? open_game(moved.bytes, settings, error)
                            : NULL;
    buffer_free(&moved);
    if (game)
        game->nsteps += STEPS_PER_FILE;
    return game;
}

static bool spare_rule_file(const struct statement *statement, const char *beside,
                            const struct outputs *outputs, grundy_error *error)
{
    if (statement->kind != DO_GAME || statement->game.kind != GAME_NAMED)
        return true;
    const struct part *name = statement->game.text.parts;
    if (name->hole || !grundy_game_file(name->bytes))
        return true;
    struct buffer moved = {0};
    bool is_spared = catalog_move_beside(name->bytes, beside, &moved, error) &&
                     outputs_spare(outputs, grundy_game_file(moved.bytes), error);
    buffer_free(&moved);
    return is_spared;
}

bool catalog_spare_rule_files(const struct grundy_game *opened, const struct outputs *outputs,
                              grundy_error *error)
{
    const struct problem *problem = opened->problem;
    for (size_t i = 0; problem && i < problem->program->nstatements; i++)
        if (!spare_rule_file(problem->shortcuts.all[i], problem->program->name, outputs, error))
            return false;
    return true;
}

struct problem *catalog_open_program(struct program *program, grundy_error *error)
{
    return problem_open(program, (struct game_source){look_up_game, open_game_beside}, error);
}

static bool name_game(struct grundy_game *opened, const char *text, grundy_error *error)
{
    opened->text = is_inline(opened->entry) ? join_inline_rules(text) : strdup(text);
    if (!opened->text)
        catalog_close(opened);
    return opened->text || fail_memory(error);
}

bool catalog_open(struct grundy_game *opened, const char *text, const struct settings *settings,
                  grundy_error *error)
{
    const char *argument = NULL;
    const struct catalog_entry *entry = entry_of(text, &argument);
    *opened = (struct grundy_game){.entry = entry, .settings = *settings};
    if (!entry)
        return fail_unknown(text, error);
    if (entry->judge)
        opened->problem = catalog_open_program(
            program_parse(text, entry->judge, strlen(entry->judge), DIALECT_PROBLEM, error), error);
    else if (is_problem(entry))
        opened->problem =
            catalog_open_program(program_read(argument, DIALECT_PROBLEM, settings, error), error);
    else if (*settings->words[OUTCOME_DRAW] && !settings->draws)
        fail(error, GRUNDY_BAD_ARGUMENT,
             "--words takes the word for a win and the word for a loss; a third is for --draws");
    else
        opened->game = open_game(text, settings, error);
    return (opened->game || opened->problem) && name_game(opened, text, error);
}

static size_t text_nbytes(const char *text)
{
    return text ? strlen(text) + 1 : 0;
}

/* Copies the text to *room, and moves that past it. */
static const char *keep_text(char **room, const char *text)
{
    *room += text_nbytes(text);
    return text ? memcpy(*room - text_nbytes(text), text, text_nbytes(text)) : NULL;
}

/* The texts that it needs follow it in memory. */
bool catalog_open_kept(grundy_game **game, const char *text, struct settings settings,
                       grundy_error *error)
{
    if (settings.cache && !saved_prepare(settings.cache, error))
        return false;
    char full_path[PATH_MAX];
    const char *file = grundy_game_file(text);
    file = file ? realpath(file, full_path) : NULL;
    grundy_game *opened = malloc(sizeof *opened + text_nbytes(settings.cache) + text_nbytes(file));
    if (!opened)
        return fail_memory(error);
    char *room = (char *)(opened + 1);
    settings.cache = keep_text(&room, settings.cache);
    settings.game_file = keep_text(&room, file);
    if (!catalog_open(opened, text, &settings, error)) {
        free(opened);
        return false;
    }
    *game = opened;
    return true;
}

void catalog_close(struct grundy_game *opened)
{
    game_close(opened->game);
    problem_close(opened->problem);
    free(opened->text);
}

bool catalog_has_positions(const struct grundy_game *opened, grundy_error *error)
{
    return opened->game || fail(error, GRUNDY_BAD_ARGUMENT,
                                "%s is a file format, for eval, check, validate, gen and stress; "
                                "here, name the game "
                                "itself, as with sub: or rules:",
                                opened->entry->kind.usage);
}

bool catalog_has_problem(const struct grundy_game *opened, const char *purpose, grundy_error *error)
{
    return opened->problem ||
           fail(error, GRUNDY_BAD_ARGUMENT,
                "%s needs limits, which a game alone does not have; name a problem:FILE", purpose);
}
