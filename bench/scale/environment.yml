# micromamba create -p ~/symptom-atlas-peer -f bench/scale/environment.yml
channels:
  - conda-forge
dependencies:
  - python=3.11
  - faiss-cpu=1.10
  - pandas=3.0
  - python-igraph=1.0
  - scikit-learn=1.9
  - umap-learn=0.5
