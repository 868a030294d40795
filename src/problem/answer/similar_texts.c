/* Texts of answers that differ only in case, or only in spacing. */

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "problem/answer/answer.h"

/* A text without its values and white space. */
static char *letters_of(const struct text_form *text)
{
    size_t nbytes = 0;
    for (const struct part *part = text->parts; part; part = part->next)
        nbytes += part->nbytes;
    char *letters = calloc(nbytes + 1, 1);
    char *out = letters;
    for (const struct part *part = text->parts; out && part; part = part->next)
        for (const char *at = part->bytes; *at; at++)
            if (!isspace((unsigned char)*at))
                *out++ = *at;
    return letters;
}

static bool add_letters(struct buffer *list, const struct text_form *text)
{
    char *letters = letters_of(text);
    if (letters && buffer_append(list, &letters, sizeof letters))
        return true;
    free(letters);
    return false;
}

static int compare_in_any_case(const void *a, const void *b)
{
    return strcasecmp(*(char *const *)a, *(char *const *)b);
}

/* Steps over a word's next letter, or a run of white space, which it gives as one blank. */
static int next_mark(const char **at)
{
    size_t nspaces = strspn(*at, " \t\n");
    *at += nspaces ? nspaces : **at != 0;
    return nspaces ? ' ' : tolower((unsigned char)(*at)[-1]);
}

static bool have_same_words(const struct part *a, const struct part *b, bool is_first)
{
    const char *at[] = {a->bytes + (is_first ? strspn(a->bytes, " \t\n") : 0),
                        b->bytes + (is_first ? strspn(b->bytes, " \t\n") : 0)};
    while (*at[0] && *at[1])
        if (next_mark(&at[0]) != next_mark(&at[1]))
            return false;
    const char *rest = *at[0] ? at[0] : at[1];
    return !a->hole == !b->hole && !rest[a->hole ? 0 : strspn(rest, " \t\n")];
}

static bool differ_only_in_spacing(const struct text_form *one, const struct text_form *other)
{
    bool differ = false;
    const struct part *a = one->parts;
    const struct part *b = other->parts;
    for (; a && b && have_same_words(a, b, a == one->parts); a = a->next, b = b->next)
        differ |= strcasecmp(a->bytes, b->bytes) != 0;
    return differ && !a && !b;
}

bool tell_similar_texts_apart(const struct problem *problem, struct settings *settings,
                              grundy_error *error)
{
    struct buffer list = {0};
    bool listed = true;
    for (size_t i = 0; listed && i < problem->program->nstatements; i++) {
        const struct statement *statement = problem->shortcuts.all[i];
        const struct text_form *texts = statement->answer.texts;
        const bool has_texts = statement->kind == DO_ANSWER && !*settings->words[OUTCOME_WIN];
        listed = statement->kind != DO_PRINT || add_letters(&list, &statement->text);
        for (size_t j = 0; has_texts && j < NOUTCOMES; j++) {
            listed &= add_letters(&list, &texts[j]);
            settings->exact_spaces |=
                differ_only_in_spacing(&texts[j], &texts[(j + 1) % NOUTCOMES]);
        }
    }
    char **all = buffer_items(&list);
    const size_t count = list.nbytes / sizeof *all;
    qsort(all, count, sizeof *all, compare_in_any_case);
    for (size_t i = 1; i < count; i++)
        settings->exact |= !strcasecmp(all[i - 1], all[i]) && strcmp(all[i - 1], all[i]) != 0;
    for (size_t i = 0; i < count; i++)
        free(all[i]);
    buffer_free(&list);
    return listed || fail_memory(error);
}
