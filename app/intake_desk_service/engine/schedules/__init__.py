"""Requests that repeat."""
