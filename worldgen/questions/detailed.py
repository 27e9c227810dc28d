"""A result that holds more than its JSON document does."""

from typing import Generic, TypeVar

_Report = TypeVar("_Report")
_Details = TypeVar("_Details")


class Detailed(Generic[_Report, _Details]):
    """The `report` is the JSON. Pictures, files and Python callers also need the `details`."""

    def __init__(self, report: _Report, details: _Details) -> None:
        self.report, self.details = report, details

    def document(self) -> _Report:
        return self.report
