/* Lines `n m`, where a move takes 1 to m, as a contestant would solve them. */
#include <stdio.h>

int main(void)
{
    /* NOLINTNEXTLINE(cert-err34-c): this is the baseline's point */
    for (long long n = 0, m = 0; scanf("%lld %lld", &n, &m) == 2;)
        puts(n % (m + 1) ? "first" : "second");
    return 0;
}
