"""A zip file of one JSON manifest and the arrays that it names."""

import io
import json
import math
import struct
import zipfile
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import IO, Any

import numpy as np

from ..basics.arrays import Array
from ..basics.errors import InputError
from .mapping import MappedFile, unchanged

_MANIFEST = "model.json"
_KINDS = "biufSU"  # of arrays: numbers and strings
_MOST_BYTES = 4 << 30
_MAPPED = b"mapped"  # as the zip file's comment
_ALIGNMENT = 64  # which a .npy file's header keeps
# From zip's APPNOTE, 4.3.7 and 4.5.3. The header ends in the lengths of the name and the fields.
_LOCAL_HEADER, _ZIP64_FIELD, _PADDING_FIELD = struct.Struct("<26xHH"), 20, 0xD935


class TooLarge(Exception):
    pass


def write(stream: IO[bytes], content: dict[str, Any], mapped: bool = False) -> None:
    """The same content gives the same bytes. Arrays that are to be mapped are not compressed."""
    arrays: dict[str, Array] = {}

    def set_aside(array: Any) -> Any:
        if isinstance(array, np.generic):
            return array.item()
        name = f"{len(arrays)}.npy"
        arrays[name] = array
        return {"array": name}

    members = {_MANIFEST: json.dumps(content, default=set_aside, indent=1).encode()}
    if mapped:
        _write_aligned(stream, members[_MANIFEST], arrays)
        return
    for name, array in arrays.items():
        np.save(saved := io.BytesIO(), array, allow_pickle=False)
        members[name] = saved.getvalue()
    _check_size(sum(map(len, members.values())))
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in members.items():
            # A network's weights hardly shrink, and take long to try.
            stored = name in arrays and arrays[name].dtype == np.float32
            method = zipfile.ZIP_STORED if stored else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), data, method)


def _write_aligned(stream: IO[bytes], manifest: bytes, arrays: dict[str, Array]) -> None:
    with zipfile.ZipFile(stream, "w") as archive:
        archive.comment = _MAPPED
        archive.writestr(zipfile.ZipInfo(_MANIFEST), manifest, zipfile.ZIP_DEFLATED)
        for name, array in arrays.items():
            member = zipfile.ZipInfo(name)
            before = stream.tell() + _LOCAL_HEADER.size + len(name) + _ZIP64_FIELD + 4
            padding = -before % _ALIGNMENT
            member.extra = struct.pack(f"<HH{padding}x", _PADDING_FIELD, padding)
            with archive.open(member, "w", force_zip64=True) as file:
                np.save(file, np.ascontiguousarray(array), allow_pickle=False)


def check_storable(value: Any, owner: object) -> None:
    """JSON would turn a key that is no string into one, without a word."""
    if isinstance(value, list | tuple) or (
        isinstance(value, dict) and all(isinstance(key, str) for key in value)
    ):
        for item in value.values() if isinstance(value, dict) else value:
            check_storable(item, owner)
    elif not isinstance(value, str | int | float | None) and not (
        isinstance(value, np.ndarray | np.generic) and value.dtype.kind in _KINDS
    ):
        raise InputError(
            f"The state of {owner} holds {value!r:.80}. Use only numbers, strings, lists, dicts "
            "with strings as keys, and numpy arrays of numbers or strings."
        )


def is_model_file(path: Path) -> bool:
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return _MANIFEST in archive.namelist()
    return False


def read(source: Path | bytes) -> Any:
    """Each member is read through, so that zip's checksums are checked.

    Only the arrays under "kept" stay mapped. "file" is then their `MappedFile`.
    """
    file = source.open("rb") if isinstance(source, Path) else io.BytesIO(source)
    with file, zipfile.ZipFile(file) as archive:
        members = archive.infolist()
        is_mapped = archive.comment == _MAPPED and isinstance(source, Path)
        _check_size(sum(m.file_size for m in members if m.compress_type or not is_mapped))
        mapped = MappedFile(file) if is_mapped else None
        unread = set(archive.namelist())

        def with_arrays(value: dict[str, Any]) -> Any:
            if list(value) != ["array"] or not str(value["array"]).endswith(".npy"):
                return value
            unread.remove(value["array"])  # named many times, one array could fill the memory
            return _array(archive, archive.getinfo(value["array"]), mapped)

        with unchanged(mapped):
            content = json.loads(archive.read(_MANIFEST), object_hook=with_arrays)
            if mapped:
                content |= deepcopy({key: own for key, own in content.items() if key != "kept"})
                content["file"] = mapped
        return content


def _array(archive: zipfile.ZipFile, member: zipfile.ZipInfo, mapped: MappedFile | None) -> Any:
    with archive.open(member) as stream:
        np.lib.format.read_magic(stream)
        shape, by_columns, kind = np.lib.format.read_array_header_1_0(stream)
        header, count = stream.tell(), math.prod(shape)
        # numpy would set aside whatever memory the header asks for.
        if kind.kind not in _KINDS or count * kind.itemsize != member.file_size - header:
            raise ValueError("an array is not one of real numbers or strings, or is not whole")
        if mapped is None or member.compress_type or by_columns:
            return np.load(io.BytesIO(archive.read(member)), allow_pickle=False)
        while stream.read(1 << 20):
            pass
    start = member.header_offset + _LOCAL_HEADER.size + header
    start += sum(_LOCAL_HEADER.unpack_from(mapped.memory, member.header_offset))
    return np.frombuffer(mapped.memory, kind, count, start).reshape(shape)


def _check_size(size: int) -> None:
    if size > _MOST_BYTES:
        raise TooLarge(
            f"it unpacks to {size / 2**30:.1f} GiB, but the limit for a model is "
            f"{_MOST_BYTES >> 30} GiB. Fit one with a smaller corpus or fewer trees."
        )
