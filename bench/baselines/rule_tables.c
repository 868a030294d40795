/* The plain loops for games of data/rules. Usage: rule_tables take-or-split|thirds|sheet LAST */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LAST = 30000, MAX_SIDE = 600, NVALUES = 1 << 16 };

static int seen[NVALUES], stamp;

static int mex(void)
{
    int value = 0;
    while (seen[value] == stamp)
        value++;
    return value;
}

static void take_or_split(int last)
{
    static int values[MAX_LAST + 1];
    for (int x = 0; x <= last; x++) {
        stamp++;
        for (int i = 0; i < x; i++)
            seen[values[i]] = stamp;
        for (int i = 1; i <= x / 2; i++)
            seen[values[i] ^ values[x - i]] = stamp;
        values[x] = mex();
        printf("%d %d\n", x, values[x]);
    }
}

static void thirds(int last)
{
    static int values[MAX_LAST + 1];
    for (int x = 0; x <= last; x++) {
        stamp++;
        for (int i = 1; i <= x; i++)
            if ((x ^ i) % 3 != 0)
                seen[values[x - i]] = stamp;
        values[x] = mex();
        printf("%d %d\n", x, values[x]);
    }
}

static void sheet(int last)
{
    static int values[MAX_SIDE + 1][MAX_SIDE + 1];
    for (int w = 0; w <= last; w++) {
        for (int h = 0; h <= last; h++) {
            stamp++;
            for (int i = 2; i <= w - 2; i++)
                seen[values[i][h] ^ values[w - i][h]] = stamp;
            for (int i = 2; i <= h - 2; i++)
                seen[values[w][i] ^ values[w][h - i]] = stamp;
            values[w][h] = mex();
            printf("%d %d %d\n", w, h, values[w][h]);
        }
    }
}

int main(int argc, char **argv)
{
    long last = argc == 3 ? strtol(argv[2], NULL, 10) : -1;
    if (last >= 0 && last <= MAX_SIDE && !strcmp(argv[1], "sheet"))
        sheet((int)last);
    else if (last >= 0 && last <= MAX_LAST && !strcmp(argv[1], "take-or-split"))
        take_or_split((int)last);
    else if (last >= 0 && last <= MAX_LAST && !strcmp(argv[1], "thirds"))
        thirds((int)last);
    else
        return 2;
    return 0;
}
