"""The game in the browser. The rules stay here, in Python; the page only draws what it is told."""
