#include "api/catalog.h"

#include "games/classic/classic.h"
#include "games/nim/nim.h"
#include "games/octal/octal.h"
#include "games/vector/wand.h"
#include "judges/judge.h"
#include "rules/parsers.h"

#include <string.h>

const struct catalog_entry catalog[] = {
    {"wand", "wand", "a b c d sticks of length 1 to 4: break one, or remove n of length n",
     .open = wand_open},
    {"nim", "nim", "take any amount from one heap", .open = nim_open},
    {"sub:", "sub:2,5..7", "Set-Nim; also sub:@FILE, sub:squares, sub:primes, sub:fibonacci",
     .parse = open_subtraction, .file_mark = "@",
     .variants = (const char *const[]){"squares", "primes", "fibonacci", NULL}},
    {"graph:", "graph:FILE", "move a token along an edge; FILE has a line FROM TO per edge",
     .parse = open_graph, .file_mark = ""},
    {"adjacency:", "adjacency:FILE", "the same; FILE has a line per vertex, with its successors",
     .parse = open_adjacency, .file_mark = ""},
    {"weighted:", "weighted:FILE",
     "the same; FILE has lines FROM TO WEIGHT, and weights are ignored", .parse = open_weighted,
     .file_mark = ""},
    {"vector:", "vector:FILE", "add a move to the counters; FILE has a line like 2 -1 0 per move",
     .parse = open_vector, .file_mark = ""},
    {"octal:", "octal:0.77", "take from a heap and perhaps split it, in Guy and Smith's code",
     .parse = open_octal},
    {"kayles", "kayles", "octal:0.77", .parse = open_octal, .argument = "0.77"},
    {"dawsons-chess", "dawsons-chess", "octal:0.137", .parse = open_octal, .argument = "0.137"},
    {"dawsons-kayles", "dawsons-kayles", "octal:0.07", .parse = open_octal, .argument = "0.07"},
    {"officers", "officers", "octal:0.6", .parse = open_octal, .argument = "0.6"},
    {"grundys-game", "grundys-game", "split a heap into two unequal heaps",
     .open = grundys_game_open},
    {"staircase", "staircase", "move stones one stair down", .open = staircase_open},
    {"silver-dollar", "silver-dollar", "slide a coin to the left, past no other",
     .open = silver_dollar_open},
    {"moore:", "moore:2", "take any amounts from up to this many heaps", .parse = moore_open},
    {"wythoff", "wythoff", "a b: take from one, or equally from both", .open = wythoff_open},
    {"fibonacci-nim", "fibonacci-nim", "n most: take up to twice what the other took",
     .open = fibonacci_nim_open},
    {"euclid", "euclid", "a b: take a multiple of the smaller from the larger",
     .open = euclid_open},
    {"lasker", "lasker", "take any amount from one heap, or split it in two", .open = lasker_open},
    {"judge:set-nim", "judge:set-nim", "AcWing 893: a set, then one position",
     .problem = &judge_set_nim.problem},
    {"judge:s-nim", "judge:s-nim", "POJ 2960, HDU 1536: sets, each with its positions",
     .problem = &judge_s_nim.problem},
    {"judge:dag", "judge:dag", "LOJ 10243: a graph, then one position",
     .problem = &judge_dag.problem},
    {"judge:chess-game", "judge:chess-game", "POJ 2425: graphs, each with its positions",
     .problem = &judge_chess_game.problem},
    {0},
};

/* The entry for a text, and in *argument what follows its prefix; or NULL. */
static const struct catalog_entry *entry_of(const char *text, const char **argument)
{
    for (const struct catalog_entry *entry = catalog; entry->prefix; entry++) {
        size_t length = strlen(entry->prefix);
        if (!strncmp(text, entry->prefix, length) && (text[length - 1] == ':' || !text[length])) {
            *argument = entry->argument ? entry->argument : text + length;
            return entry;
        }
    }
    return NULL;
}

bool catalog_open(struct grundy_game *opened, const char *text, const struct settings *settings,
                  grundy_error *error)
{
    const char *argument = NULL;
    const struct catalog_entry *entry = entry_of(text, &argument);
    *opened = (struct grundy_game){.entry = entry, .settings = *settings};
    if (!entry)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "there is no game '%.60s'; `grundy --help` lists the games", text);
    if (entry->problem)
        return true;
    if (*settings->words[OUTCOME_DRAW] && !settings->draws)
        return fail(
            error, GRUNDY_BAD_ARGUMENT,
            "--words takes the word for a win and the word for a loss; a third is for --draws");
    opened->game =
        entry->open ? entry->open(settings, error) : entry->parse(argument, settings, error);
    return opened->game;
}

bool catalog_has_positions(const struct grundy_game *opened, grundy_error *error)
{
    return opened->game || fail(error, GRUNDY_BAD_ARGUMENT,
                                "%s is a file format, for eval, check and gen; here, name the game "
                                "itself with sub: or graph:",
                                opened->entry->prefix);
}

const char *catalog_rule_file(const char *text)
{
    const char *argument = NULL;
    const struct catalog_entry *entry = entry_of(text, &argument);
    const char *mark = entry ? entry->file_mark : NULL;
    return mark && !strncmp(argument, mark, strlen(mark)) ? argument + strlen(mark) : NULL;
}
