"""Named arrays as bytes, whole or as a patch on an earlier version."""

import io
import json
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

Arrays = dict[str, NDArray]

_ROWS = "rows of "
_FORMS = "shapes and types"


def pack(arrays: Arrays) -> bytes:
    large = {
        name: values for name, values in arrays.items() if values.size > 1000 and values.dtype.kind in "bif"
    }
    forms = json.dumps({name: (values.shape, values.dtype.str) for name, values in large.items()})
    narrowed = {name: _narrowed(values) for name, values in large.items()}
    packed = io.BytesIO()
    np.savez(packed, allow_pickle=False, **arrays | narrowed | {_FORMS: np.array(forms)})
    return packed.getvalue()


def _narrowed(values: NDArray) -> NDArray:
    """The same values in fewer bytes: one value if they are all alike, or the smallest integers that fit."""
    low, high = values.min(), values.max()
    if low == high or (np.isnan(low) and np.isnan(values).all()):
        return np.array(low)
    if values.dtype.kind == "i":
        return values.astype(np.min_scalar_type(min(int(low), -int(high) - 1)))
    return values


def unpack(packed: bytes, only: Collection[str] = ()) -> Arrays:
    """Every array, or `only` these and what a patch needs for them."""
    stored = np.load(io.BytesIO(packed))
    forms, arrays = json.loads(stored[_FORMS].item()), {}
    for name in stored:
        if name != _FORMS and (not only or name.removeprefix(_ROWS) in only):
            arrays[name] = _widened(stored[name], *forms[name]) if name in forms else stored[name]
    return arrays


def _widened(values: NDArray, shape: list[int], dtype: str) -> NDArray:
    return values.astype(dtype, copy=False) if values.ndim else np.full(shape, values, dtype)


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
