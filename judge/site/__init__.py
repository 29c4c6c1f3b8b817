"""The judge as static files. `desk.py` and `static/` run in the browser, and the rest writes the folder."""
