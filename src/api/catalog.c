#include "api/catalog.h"

#include <string.h>

#include "games/nim/nim.h"
#include "games/octal/octal.h"
#include "games/vector/vector.h"
#include "judges/judge.h"
#include "rules/rule_file.h"

static struct game *open_wand(const char *argument, const struct settings *settings,
                              grundy_error *error)
{
    (void)argument;
    return wand_open(settings, error);
}

static struct game *open_nim(const char *argument, const struct settings *settings,
                             grundy_error *error)
{
    (void)argument;
    return nim_open(settings, error);
}

static struct game *open_grundys_game(const char *argument, const struct settings *settings,
                                      grundy_error *error)
{
    (void)argument;
    return octal_open(&(struct octal_rules){{LEAVES_TWO_HEAPS}, .unequal_parts = true}, settings,
                      error);
}

const struct catalog_entry catalog[] = {
    {"wand", "wand", "a b c d sticks of length 1 to 4: break one, or remove n of length n",
     open_wand, NULL},
    {"nim", "nim", "take any amount from one heap", open_nim, NULL},
    {"sub:", "sub:2,5..7", "Set-Nim; also sub:@FILE, sub:squares, sub:primes, sub:fibonacci",
     open_subtraction, NULL},
    {"graph:", "graph:FILE", "move a token along an edge; FILE has a line FROM TO per edge",
     open_graph, NULL},
    {"vector:", "vector:FILE", "add a move to the counters; FILE has a line like 2 -1 0 per move",
     open_vector, NULL},
    {"octal:", "octal:0.77", "take from a heap and perhaps split it, in Guy and Smith's code",
     open_octal, NULL},
    {"kayles", "kayles", "octal:0.77", open_octal, "0.77"},
    {"dawsons-chess", "dawsons-chess", "octal:0.137", open_octal, "0.137"},
    {"dawsons-kayles", "dawsons-kayles", "octal:0.07", open_octal, "0.07"},
    {"officers", "officers", "octal:0.6", open_octal, "0.6"},
    {"grundys-game", "grundys-game", "split a heap into two unequal heaps", open_grundys_game,
     NULL},
    {0},
};

/* What follows the prefix, or NULL if the text is not this entry's. */
static const char *argument_of(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    bool matches = !strncmp(text, prefix, length) && (prefix[length - 1] == ':' || !text[length]);
    return matches ? text + length : NULL;
}

static const struct judge *judge_named(const char *name)
{
    for (const struct judge *judge = judges; judge->name; judge++)
        if (!strcmp(name, judge->name))
            return judge;
    return NULL;
}

bool catalog_open(struct grundy_game *opened, const char *text, const struct settings *settings,
                  grundy_error *error)
{
    *opened = (struct grundy_game){.judge = judge_named(text), .settings = *settings};
    for (const struct catalog_entry *entry = catalog; entry->prefix; entry++) {
        const char *argument = argument_of(text, entry->prefix);
        if (argument) {
            opened->game =
                entry->open(entry->argument ? entry->argument : argument, settings, error);
            return opened->game;
        }
    }
    return opened->judge || fail(error, GRUNDY_BAD_ARGUMENT,
                                 "there is no game '%.60s'; `grundy --help` lists the games", text);
}

bool catalog_has_positions(const struct grundy_game *opened, grundy_error *error)
{
    return opened->game || fail(error, GRUNDY_BAD_ARGUMENT,
                                "%s is a file format, for eval, check and gen; here, name the game "
                                "itself with sub: or graph:",
                                opened->judge->name);
}

const char *catalog_rule_file(const char *text)
{
    static const char *const prefixes[] = {"sub:@", "graph:", "vector:"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (!strncmp(text, prefixes[i], strlen(prefixes[i])))
            return text + strlen(prefixes[i]);
    return NULL;
}
