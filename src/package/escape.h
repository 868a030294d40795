/* A user's text, written so that it stays text. */
#ifndef PACKAGE_ESCAPE_H
#define PACKAGE_ESCAPE_H

#include "output/sink.h"

/* One word of a shell's. */
void put_for_shell(struct sink *page, const char *text);

/* A string in quotes. What YAML cannot hold becomes U+FFFD. */
void put_for_yaml(struct sink *page, struct text text);

/* Outside formulas. A character that not every LaTeX has is shown by its code. */
void put_for_latex(struct sink *page, struct text text);

static inline struct text text_of_string(const char *string)
{
    return (struct text){string, strlen(string)};
}

#define LETTERS_AND_DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

#endif
