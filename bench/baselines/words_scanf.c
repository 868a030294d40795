/* A word on each line, as a contestant would solve them. The argument names the question. */
#include <stdio.h>
#include <string.h>

static char word[1000001];

static int has_odd_ups(void)
{
    int count = 0;
    for (size_t i = 0, length = strlen(word); i < length; i++)
        count += word[i] == 'U';
    return count % 2;
}

static int is_palindrome(void)
{
    for (size_t i = 0, length = strlen(word); i < length / 2; i++)
        if (word[i] != word[length - 1 - i])
            return 0;
    return 1;
}

/* Each letter's copies are a heap of Nim. */
static int wins_by_letters(void)
{
    int counts[26] = {0};
    int sum = 0;
    for (const char *at = word; *at; at++)
        counts[*at - 'a']++;
    for (int i = 0; i < 26; i++)
        sum ^= counts[i];
    return sum;
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    int (*wins)(void) = !strcmp(argv[1], "count")     ? has_odd_ups
                        : !strcmp(argv[1], "compare") ? is_palindrome
                                                      : wins_by_letters;
    while (scanf("%1000000s", word) == 1)
        puts(wins() ? "first" : "second");
    return 0;
}
