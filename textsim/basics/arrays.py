"""The array types that cross between Python and the kernels, and checks of saved ones."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Floats = NDArray[np.float64]
Indices = NDArray[np.int64]
State = dict[str, Any]  # what JSON holds, and arrays

GREATEST = 1e100  # in a model file, so that a product of three numbers is finite


def checked_vector(saved: Array, kind: type, length: int) -> Array:
    """Kernels do not check their bounds, so whatever a file holds is checked first."""
    require(saved.shape == (length,) and (np.abs(saved.astype(np.float64)) <= GREATEST).all())
    return saved.astype(kind, casting="same_kind")


def require(holds: Any) -> None:
    if not holds:
        raise ValueError("A measure's statistics do not fit together.")
