"""The floor: what a bare Flask POST, redirect and GET cost with a session and CSRF."""

import re
import statistics
import time

from flask import Flask, redirect, render_template, session
from flask_wtf import CSRFProtect
from jinja2 import DictLoader

PAGE = '<form method="post"><input name="csrf_token" value="{{ csrf_token() }}">{{ n }}</form>'


def bare_move():
    """Give a function that makes one bare move through Flask's test client."""
    app = Flask(__name__)
    app.secret_key = "floor"
    app.jinja_loader = DictLoader({"page.html": PAGE})
    CSRFProtect(app)

    @app.get("/")
    def show():
        return render_template("page.html", n=session.get("n", 0))

    @app.post("/")
    def play():
        session["n"] = session.get("n", 0) + 1
        return redirect("/", 303)

    client = app.test_client()
    token = re.search('value="(.*?)"', client.get("/").text)[1]

    def move():
        assert client.post("/", data={"csrf_token": token, "move": "hit"}).status_code == 303
        assert client.get("/").status_code == 200

    return move


def cpu_seconds(action, times=1):
    """Give the CPU time of one call of `action`, as the mean of `times` calls."""
    start = time.process_time()
    for _ in range(times):
        action()
    return (time.process_time() - start) / times


def floor_seconds():
    """Give the CPU time of one bare move: the median of 15 batches of 100."""
    move = bare_move()
    return statistics.median(cpu_seconds(move, 100) for _ in range(15))
