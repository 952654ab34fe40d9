"""Names for the kinds of array that the formulas pass around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Vector = NDArray[np.floating[Any]]
type Matrix = NDArray[np.floating[Any]]
type Ids = NDArray[np.integer[Any]]
type WordIds = list[int] | Ids
