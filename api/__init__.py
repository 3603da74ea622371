"""Text analytics on word graphs in Neo4j.

Each command is a function here that returns a DataFrame, and each method a scikit-learn estimator.
They are imported on first use, so that importing the package costs nothing. `__init__.pyi` lists them.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
