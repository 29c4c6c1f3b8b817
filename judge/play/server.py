"""Serves the game on this machine only, and to its own page only."""

import hmac
import logging
import secrets
import socket
import threading
from typing import Any

from flask import Flask, Response, abort, render_template, request
from werkzeug.serving import BaseWSGIServer, make_server

from judge.mines.board import BoardError
from judge.model.errors import InputError
from judge.play.table import GameIsGone, Games


def open_server(games: Games, port: int) -> BaseWSGIServer:
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError:
        raise InputError(f"Port {port} cannot be used. Choose another, or leave out --port.") from None
    with listener:
        return make_server("127.0.0.1", listener.getsockname()[1], _app(games), threaded=True, fd=listener.fileno())


def _app(games: Games) -> Flask:
    app = Flask(__name__, template_folder="static")
    # The check of the host name stops a site that points its own name at this machine.
    app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=10_000)
    # Another site can send requests here, but cannot read the page, and so cannot learn this.
    token = secrets.token_urlsafe()
    lock = threading.Lock()

    @app.get("/")
    def page() -> str:
        return render_template("play.html", token=token, menu=games.menu(), learner=games.learner)

    @app.post("/<action>")
    def act(action: str) -> dict[str, Any]:
        if not hmac.compare_digest(request.headers.get("X-Token", "").encode(), token.encode()):
            abort(403)
        if not isinstance(asked := request.get_json(), dict):
            abort(400)
        game, answer = str(asked.get("game")), {}
        with lock:
            if action == "new":
                answer = games.new_game(str(asked.get("choice")), bool(asked.get("noGuess")), after=game)
                game = answer["game"]
            elif action in ("click", "flag"):
                getattr(games, action)(game, asked.get("cell"))
            elif action == "hint":
                answer = {"hint": games.hint(game)}
            elif action == "resume":
                answer = games.about(game)
            elif action == "no-guess":
                games.set_no_guess(game, bool(asked.get("noGuess")))
            elif action != "look":
                abort(404)
            return answer | games.state(game, bool(asked.get("chances")))

    @app.errorhandler(InputError)
    @app.errorhandler(BoardError)
    def refuse(error: Exception) -> dict[str, Any]:
        return {"error": str(error), "isGone": isinstance(error, GameIsGone)}

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = "default-src 'self'; img-src data:; frame-ancestors 'none'"
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Cache-Control"] = "no-store"  # or Back could bring a page with an old token
        return response

    return app
