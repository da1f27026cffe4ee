"""Named arrays as bytes, whole or as a patch on an earlier version."""

import json
from collections.abc import Collection

import numpy as np
from numpy.lib.format import descr_to_dtype, dtype_to_descr
from numpy.typing import NDArray

Arrays = dict[str, NDArray]

_ROWS = "rows of "
_WORTH_NARROWING = 1000  # values


def pack(arrays: Arrays) -> bytes:
    """A line of JSON that describes the arrays, then their bytes. `np.savez` is ten times as slow to read."""
    stored = [_narrowed(values) for values in arrays.values()]
    forms = {
        name: (values.shape, dtype_to_descr(values.dtype), narrow.size, dtype_to_descr(narrow.dtype))
        for (name, values), narrow in zip(arrays.items(), stored, strict=True)
    }
    return b"".join([json.dumps(forms).encode(), b"\n", *(each.tobytes() for each in stored)])


def _narrowed(values: NDArray) -> NDArray:
    """The same values in fewer bytes: one value if they are all alike, or the smallest integers that fit."""
    if values.size <= _WORTH_NARROWING or values.dtype.kind not in "bif":
        return values
    low, high = values.min(), values.max()
    if low == high or (np.isnan(low) and np.isnan(values).all()):
        return np.array(low)
    if values.dtype.kind == "i":
        return values.astype(np.min_scalar_type(min(int(low), -int(high) - 1)))
    return values


def unpack(packed: bytes, only: Collection[str] = ()) -> Arrays:
    """Every array, or `only` these and what a patch needs for them."""
    start, arrays = packed.index(b"\n") + 1, {}
    for name, (shape, dtype, count, narrow_dtype) in json.loads(packed[:start]).items():
        stored = np.frombuffer(packed, descr_to_dtype(narrow_dtype), count, start)
        start += stored.nbytes
        if not only or name.removeprefix(_ROWS) in only:
            arrays[name] = np.empty(shape, descr_to_dtype(dtype))
            arrays[name].reshape(-1)[:] = stored
    return arrays


def size_of(arrays: Arrays) -> int:
    return sum(values.nbytes for values in arrays.values())


def patch_between(old: Arrays, new: Arrays) -> Arrays:
    """The rows of `new` that are changed or added. An array of another form is given whole."""
    patch = {}
    for name, values in new.items():
        was = old.get(name)
        if was is None or not was.ndim or not was.size or not _extends(values, was):
            patch[name] = values
            continue
        now = values[: len(was)]
        differs = np.flatnonzero((now != was) & ((now == now) | (was == was)))  # NaN is no change from NaN
        rows = np.append(np.unique(differs // (was.size // len(was))), np.arange(len(was), len(values)))
        patch[name], patch[_ROWS + name] = values[rows], rows
    return patch


def patched(old: Arrays, patch: Arrays) -> Arrays:
    new = {name: values for name, values in patch.items() if not name.startswith(_ROWS)}
    for name, values in new.items():
        if (rows := patch.get(_ROWS + name)) is not None:
            new[name] = np.concatenate([old[name], values[rows >= len(old[name])]])
            new[name][rows] = values
    return new


def _extends(new: NDArray, old: NDArray) -> bool:
    same_form = (new.dtype, new.ndim, new.shape[1:]) == (old.dtype, old.ndim, old.shape[1:])
    return same_form and len(new) >= len(old)
