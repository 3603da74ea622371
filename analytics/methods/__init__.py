"""The papers' methods and the scholars' baselines, each a scikit-learn classifier over texts."""
