"""Usage: solve_many.py grundy|numpy ROWS. Counts the wins among rows of 10 heaps, ten times."""
import sys

import grundy
import numpy

game = grundy.Game("sub:@amounts.txt")
rows = numpy.load(sys.argv[2], mmap_mode="r")
table = game.table(10000).astype(numpy.uint8)
for _ in range(10):
    if sys.argv[1] == "grundy":
        print(numpy.count_nonzero(game.solve_many(rows)))
    else:
        print(numpy.count_nonzero(numpy.bitwise_xor.reduce(table[rows], axis=1)))
