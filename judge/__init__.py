"""minejudge: a local judge for Minesweeper's updateBoard."""
