"""Meshes: for each depth, the places that lie on a blurred route, as a table of their hashes."""

import numpy as np

from pikmin_solver.native import Bytes, Words
from pikmin_solver.search.engine.ledger import Ledger
from pikmin_solver.search.sifting.merger import Depth
from pikmin_solver.search.sifting.merging import HEAD, mesh_slot, parents_in

SPARSENESS = 16  # one stray place in this many slips through, which does no harm
LARGEST_MESH = 1 << 31  # or `mesh_slot` would overflow
OPEN_MESH = np.ones(1, np.uint8)


def read_backward(ledger: Ledger, depths: list[Depth]) -> list[Bytes]:
    """Keep the nodes from which a cleared one can be reached. The depths are used up."""
    meshes, parents = [], list[Words]()
    while depths:
        ledger.check("sieve")
        depth = depths.pop()
        useful = np.zeros(len(depth.places), bool)
        useful[depth.cleared] = True
        for nodes in parents:
            useful[nodes] = True
        places = depth.places[useful].astype(np.int64)
        mesh = np.zeros(min(SPARSENESS * len(places) + 1, LARGEST_MESH), np.uint8)
        mesh[mesh_slot(places, len(mesh))] = 1
        meshes.append(mesh)
        parents = [parents_in(each)[useful.take(each[:, HEAD])] for each in depth.arrows]
    return meshes[::-1]
