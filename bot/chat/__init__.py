"""Talking to Discord: the one place that escapes, fits and sends."""
