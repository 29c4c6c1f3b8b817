"""Keeps a child process from harming the machine. docs/security.md says what that covers."""
