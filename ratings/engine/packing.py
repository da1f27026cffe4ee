"""Named arrays as bytes, whole or as a patch on an earlier version."""

import io

import numpy as np
from numpy.typing import NDArray

Arrays = dict[str, NDArray]

_ROWS = "rows of "


def pack(arrays: Arrays) -> bytes:
    packed = io.BytesIO()
    np.savez(packed, allow_pickle=False, **arrays)
    return packed.getvalue()


def unpack(packed: bytes) -> Arrays:
    return dict(np.load(io.BytesIO(packed)))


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
    return (new.dtype, new.ndim, new.shape[1:]) == (old.dtype, old.ndim, old.shape[1:]) and len(new) >= len(
        old
    )
