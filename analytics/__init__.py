"""Decisions: estimators, calibration and metrics."""
