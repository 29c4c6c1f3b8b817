"""One folder for each language, behind the protocol in language.py. register.py lists them."""
