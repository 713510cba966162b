"""Turns what users pass into NumPy arrays, and refuses what is not data."""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def to_array(data: Any, what: str) -> NDArray[Any]:
    """An array of any type but complex. Masked cells become missing."""
    if hasattr(data, "toarray") and hasattr(data, "nnz"):
        raise TypeError(f"{what} is sparse, which is not supported; pass {what}.toarray()")
    try:
        array = np.asarray(data)
    except ValueError as error:
        raise ValueError(f"the rows of {what} differ in length") from error
    if array.dtype.kind == "c":
        raise ValueError(f"Complex data not supported: {what} must hold real numbers")
    if array.dtype.kind in "US" and isinstance(data, list | tuple):
        cells = np.array(data, dtype=object)  # NumPy would turn numbers beside text into text
        if not all(isinstance(cell, str | bytes) for cell in cells.flat):
            return cells
    if "numpy.ma" in sys.modules and np.ma.is_masked(data):
        return np.where(data.mask, np.array(np.nan if is_numeric(array) else None), array)
    return array


def is_numeric(array: NDArray[Any]) -> bool:
    return array.dtype.kind in "biuf"


def is_missing(cell: Any) -> bool:
    """None, NaN, NaT and pandas.NA."""
    if cell is None or type(cell).__name__ == "NAType":
        return True
    differs = cell != cell  # noqa: PLR0124
    return differs is True or differs is np.True_


def to_floats(data: Any, what: str) -> Floats:
    """Row-major float64, with NaN for what is missing."""
    array = to_array(data, what)
    if not is_numeric(array):
        cells = [np.nan if is_missing(cell) else cell for cell in array.flat]
        for cell in cells:
            if isinstance(cell, str | bytes) or array.dtype.kind != "O":
                raise ValueError(f"{what} must hold numbers, but holds {str(cell)!r}")
        try:
            array = np.array(cells, dtype=np.float64).reshape(array.shape)
        except TypeError as error:
            raise TypeError(f"{what} must hold numbers: {error}") from None
    return np.require(array, np.float64, ("C", "A"))


def check_two_dimensions(array: NDArray[Any], what: str) -> None:
    if array.ndim != 2:
        raise ValueError(
            f"{what} must have two dimensions, a row for each sample, but its shape is "
            f"{array.shape}. Reshape your data: {what}.reshape(-1, 1) for one column, "
            f"or {what}.reshape(1, -1) for one sample"
        )


def to_matrix(data: Any, what: str, *, vector_is_column: bool = False) -> Floats:
    array = to_floats(data, what)
    if vector_is_column and array.ndim == 1:
        array = array.reshape(-1, 1)
    check_two_dimensions(array, what)
    return array


def check_finite_or_missing(array: Floats, what: str) -> Floats:
    if np.isinf(array).any():
        place = np.argwhere(np.isinf(array))[0].tolist()
        raise ValueError(f"{what}{place} is inf, but values must be finite, or NaN if missing")
    return array


def check_shape(array: NDArray[Any], shape: tuple[int, ...], what: str) -> NDArray[Any]:
    if array.shape != shape:
        raise ValueError(f"the shape of {what} is {array.shape} but must be {shape}")
    return array
