"""The owner's report: what reviewers praise and complain about, as one HTML page or as CSV."""

from reviewpick.report.writing import Report, make_report, write_report

__all__ = ["Report", "make_report", "write_report"]
