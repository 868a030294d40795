/* The plain table alone. Usage: set_table AMOUNTS HEAP; prints that heap and its value. */
#include <stdio.h>

#include "set.h"

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    parse_amounts(argv[1]);
    int heap = (int)strtol(argv[2], NULL, 10);
    uint16_t *values = plain_table(heap);
    printf("%d %d\n", heap, values[heap]);
    free(values);
    return 0;
}
