"""Network measures. Each is a function in one of these modules, entered in the catalogue by its decorator."""

from . import centralities, shape, paths, walks, triads  # noqa: F401, I001 (in the order of the manual's table)
