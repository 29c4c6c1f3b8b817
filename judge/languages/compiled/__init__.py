"""What the compiled languages share: reading by an outline, running compilers, and the requests of their drivers."""
