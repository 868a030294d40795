/* One-thread `fread` solutions of the classic games. The argument names one; it reads t-lines, or
 * for Moore's Nim with K = 2, t-counted. */
#include <string.h>

#include "contest.h"

__extension__ typedef unsigned __int128 wide;

static int wythoff_wins(uint64_t a, uint64_t b)
{
    wide x = a < b ? a : b;
    wide d = a < b ? b - a : a - b;
    return x * x > x * d + d * d || (x + 1) * (x + 1) <= (x + 1) * d + d * d;
}

static int euclid_wins(uint64_t a, uint64_t b)
{
    wide x = a < b ? a : b;
    wide y = a < b ? b : a;
    return x > 0 && (x == y || y * y > x * y + x * x);
}

static int fibonacci_wins(uint64_t n, uint64_t most)
{
    static uint64_t terms[91];
    for (size_t i = 0; !terms[90]; i++)
        terms[i] = i < 2 ? i + 1 : terms[i - 1] + terms[i - 2];
    for (size_t i = 91; i-- > 0 && terms[i] > most;)
        n -= terms[i] <= n ? terms[i] : 0;
    return n > 0;
}

/* The columns that are 1 and 2 mod 3, a bit each. */
static int moore_wins(uint64_t count)
{
    uint64_t ones = 0;
    uint64_t twos = 0;
    for (; count > 0; count--) {
        uint64_t heap = read_number();
        ones = (ones ^ heap) & ~twos;
        twos = (twos ^ heap) & ~ones;
    }
    return (ones | twos) != 0;
}

int main(int argc, char **argv)
{
    const char *game = argc > 1 ? argv[1] : "";
    int is_moore = !strcmp(game, "moore:2");
    int is_wythoff = !strcmp(game, "wythoff");
    int is_euclid = !strcmp(game, "euclid");
    for (uint64_t left = read_number(); left > 0; left--) {
        uint64_t first = read_number();
        if (is_moore)
            put_outcome(moore_wins(first));
        else if (is_wythoff)
            put_outcome(wythoff_wins(first, read_number()));
        else if (is_euclid)
            put_outcome(euclid_wins(first, read_number()));
        else
            put_outcome(fibonacci_wins(first, read_number()));
    }
    return 0;
}
