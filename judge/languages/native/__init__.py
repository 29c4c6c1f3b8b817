"""Runs C and C++ submissions."""
