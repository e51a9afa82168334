"""The library's tables as pandas frames."""

from io import BytesIO
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pandas import DataFrame


def frame(csv: bytes) -> "DataFrame":
    # pandas takes half a second to import, which the command and small scripts are spared.
    from pandas import read_csv

    # A space stands before text that a spreadsheet would take for a formula.
    return read_csv(BytesIO(csv), skipinitialspace=True, keep_default_na=False, na_values=[""], low_memory=False)
