"""Runs Python submissions."""
