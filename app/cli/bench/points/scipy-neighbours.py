# Times SciPy's search for each point's neighbours in a cloud file of the scene cache, on every core.
import json
import os
import sys
import time

import numpy
import scipy
from scipy.spatial import cKDTree

path, neighbours = sys.argv[1], int(sys.argv[2])
cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
count = int(numpy.fromfile(path, numpy.uint32, 3)[2])
points = numpy.fromfile(path, numpy.float32, offset=64).reshape(count, -1)[:, :3].astype(numpy.float64)


def timed(**options):
    start = time.perf_counter()
    tree = cKDTree(points, **options)
    built = time.perf_counter()
    # The nearest is the point itself.
    distances, _ = tree.query(points, neighbours + 1, workers=cores)
    end = time.perf_counter()
    return {"ms": 1000 * (end - start), "buildMs": 1000 * (built - start), "meanReach": distances[:, -1].mean()}


tuned = timed(balanced_tree=False, compact_nodes=False)
print(json.dumps({"version": scipy.__version__, "cores": cores, "usual": timed(), "tuned": tuned}))
