"""A stand-in for an OpenAI-compatible server, on loopback."""

import json
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

KEY = "sk-a-key-that-must-not-leak"


def says(text):
    return 200, json.dumps({"choices": [{"message": {"content": text}}]})


def chooses(number, reason="Both bake."):
    return says(json.dumps({"choice": number, "reason": reason}))


class LanguageModel(ThreadingHTTPServer):
    """`reply` gets a source's label and the request's body, and gives a status and a body."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer_with(lambda label, body: chooses(1))
        Thread(target=self.serve_forever, daemon=True).start()

    def answer_with(self, reply):
        self.reply, self.asked = reply, []

    @property
    def settings(self):
        url = f"http://127.0.0.1:{self.server_port}/v1"
        return {"llm_url": url, "llm_model": "stand-in", "llm_key": KEY, "llm_concurrency": 1}

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        label = json.loads(body["messages"][1]["content"])["source"]["label"]
        self.server.asked.append(label)
        is_right = (self.path, self.headers["authorization"]) == (
            "/v1/chat/completions",
            f"Bearer {KEY}",
        )
        status, text = self.server.reply(label, body) if is_right else (401, "")
        with suppress(OSError):
            self.send_response(status)
            self.send_header("retry-after", "0")
            self.end_headers()
            self.wfile.write(text.encode())

    def log_message(self, *arguments):
        pass
