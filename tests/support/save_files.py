"""Saves three Nim positions and one graph in the current folder, in each library's own way."""
import networkx
import numpy
import pandas

heaps = [[5, 5], [6, 7], [1234567, 1]]
named = pandas.DataFrame(heaps, columns=["a", "b"])
named.to_csv("heaps-named")
named.to_csv("heaps-no-index", index=False)
named.to_csv("heaps-tabs", sep="\t")
named.assign(note=['say "x"', "p, q", None]).to_csv("heaps-with-text")
named.to_string("heaps-printed")
named.rename_axis("game").to_csv("heaps-named-index")
pandas.concat({"piles": named}, axis=1).to_csv("heaps-two-headers")
pandas.DataFrame(heaps).to_csv("heaps-unnamed")
pandas.DataFrame(heaps).to_csv("heaps-unnamed-no-index", index=False)
pandas.DataFrame([[5, 6, 3], [1], [1234567, 1]]).to_csv("heaps-ragged")
numpy.savetxt("heaps-numpy", heaps)
numpy.savetxt("heaps-numpy-commas", heaps, delimiter=",")
numpy.savetxt("heaps-numpy-header", heaps, delimiter=",", header="a,b")

graph = networkx.DiGraph([(10, 20), (10, 30), (20, 30)])
networkx.write_edgelist(graph, "edges")
networkx.write_adjlist(graph, "successors")
networkx.set_edge_attributes(graph, 0.5, "weight")
networkx.write_edgelist(graph, "edges-with-data")
networkx.write_weighted_edgelist(graph, "weights")
networkx.to_pandas_edgelist(graph).to_csv("edges-pandas")
