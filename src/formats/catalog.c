#include "formats/catalog.h"

#include <string.h>

#include "games/nim.h"
#include "games/vector.h"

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

const struct catalog_entry catalog[] = {
    {"wand", "wand", "a b c d sticks of length 1 to 4: break one, or remove n of length n",
     open_wand},
    {"nim", "nim", "take any amount from one heap", open_nim},
    {0},
};

/* What follows the prefix, or NULL if the text is not this entry's. */
static const char *argument_of(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    bool matches = !strncmp(text, prefix, length) && (prefix[length - 1] == ':' || !text[length]);
    return matches ? text + length : NULL;
}

struct game *catalog_open_game(const char *text, const struct settings *settings,
                               grundy_error *error)
{
    for (const struct catalog_entry *entry = catalog; entry->prefix; entry++)
        if (argument_of(text, entry->prefix))
            return entry->open(argument_of(text, entry->prefix), settings, error);
    fail(error, GRUNDY_BAD_ARGUMENT, "there is no game '%.60s'; `grundy --help` lists the games",
         text);
    return NULL;
}

bool catalog_open(struct grundy_game *opened, const char *text, const struct settings *settings,
                  grundy_error *error)
{
    *opened = (struct grundy_game){catalog_open_game(text, settings, error), NULL};
    return opened->game;
}

const char *catalog_rule_file(const char *text)
{
    static const char *const prefixes[] = {"sub:@", "graph:", "vector:"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (!strncmp(text, prefixes[i], strlen(prefixes[i])))
            return text + strlen(prefixes[i]);
    return NULL;
}
