"""The audit: a test that minds know only what they have sensed, and that a world repeats and resumes."""

from witting.study.audit.auditing import audit
from witting.study.audit.report import Finding, Report

__all__ = ["Finding", "Report", "audit"]
