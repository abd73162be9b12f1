"""The paper's pipeline in Python, with a node for each person, on every core.

    python peer.py COHORT.csv

Prints JSON: each step's seconds, peak memory, and each person's groups.
"""

import json
import random
import resource
import sys
import time
from contextlib import contextmanager

import faiss
import igraph
import numpy as np
import pandas as pd
import umap
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import silhouette_score
from sklearn.preprocessing import StandardScaler

PLANTED = 9
GRAPH_NEIGHBORS = 100
MAP_NEIGHBORS = 15
SILHOUETTE_SAMPLE = 5_000
LASSO_SAMPLE = 20_000

seconds = {}


@contextmanager
def timed(step):
    start = time.perf_counter()
    yield
    seconds[step] = time.perf_counter() - start


with timed("read"):
    table = pd.read_csv(sys.argv[1]).drop(columns=["id", "AD", "AP", "MS", "SH"])
    several = [name for name in table if name != "age" and table[name].nunique() > 2]
    table = pd.get_dummies(table, columns=several).astype(np.float32)
    points = np.ascontiguousarray(np.nan_to_num(StandardScaler().fit_transform(table)))

with timed("k-means"):
    clusters = {k: KMeans(k, n_init=1, random_state=1).fit_predict(points) for k in range(2, 13)}
    widths = {
        k: silhouette_score(points, labels, sample_size=SILHOUETTE_SAMPLE, random_state=1)
        for k, labels in clusters.items()
    }

with timed("neighbors"):
    index = faiss.IndexHNSWFlat(points.shape[1], 16)
    index.add(points)
    index.hnsw.efSearch = GRAPH_NEIGHBORS + 1
    squared, nearest = index.search(points, GRAPH_NEIGHBORS + 1)

with timed("Louvain"):
    random.seed(1)
    edges = np.column_stack([np.repeat(np.arange(len(points)), GRAPH_NEIGHBORS), nearest[:, 1:].ravel()])
    graph = igraph.Graph(n=len(points), edges=edges[edges[:, 1] >= 0]).simplify()
    communities = graph.community_multilevel().membership

with timed("lasso"):
    lasso = LogisticRegression(l1_ratio=1, solver="liblinear", C=0.01, random_state=1)
    for cluster in range(PLANTED):
        lasso.fit(points[:LASSO_SAMPLE], clusters[PLANTED][:LASSO_SAMPLE] == cluster)

with timed("UMAP"):
    known = (nearest[:, :MAP_NEIGHBORS], np.sqrt(squared[:, :MAP_NEIGHBORS]))
    umap.UMAP(n_neighbors=MAP_NEIGHBORS, precomputed_knn=known).fit(points)

json.dump(
    {
        "seconds": seconds,
        "kilobytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss,
        "clusters": clusters[PLANTED].tolist(),
        "bySilhouette": clusters[max(widths, key=widths.get)].tolist(),
        "communities": communities,
    },
    sys.stdout,
)
