"""Connected components. Importing SciPy for them would take longer than reading a small drawing."""

import numpy as np
from numpy.typing import NDArray


def lowest_linked(count: int, links: NDArray[np.int_]) -> NDArray[np.int_]:
    """For each index, the lowest that it is joined to. `links` has a column for each pair."""
    lowest = np.arange(count)
    while (lowest[links[0]] != lowest[links[1]]).any():
        roots = lowest[links]
        np.minimum.at(lowest, roots.max(axis=0), roots.min(axis=0))
        while (lowest[lowest] != lowest).any():
            lowest = lowest[lowest]
    return lowest
