"""Runs Java submissions."""
