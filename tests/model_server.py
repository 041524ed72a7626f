"""An OpenAI-compatible server on loopback that says what it is told to."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def call(name, /, **arguments):
    return raw_call(name, json.dumps(arguments, ensure_ascii=False))


def raw_call(name, arguments):
    return {
        "tool_calls": [{"id": "c1", "type": "function", "function": {"name": name, "arguments": arguments}}]
    }


def prose(text):
    return {"content": text}


class ModelServer(ThreadingHTTPServer):
    running = set()

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.keys, self.steps = [], [], [500]
        self.released = threading.Event()

    def script(self, *steps):
        """One step for each request; the last repeats.

        A step is a message, a status, raw bytes, or a function of the handler that returns one of those.
        """
        self.steps = list(steps)

    def __enter__(self):
        self.running.add(self.url)
        threading.Thread(target=self.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        return self

    def __exit__(self, *error):
        self.running.discard(self.url)
        self.released.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append(self.body)
        server.keys.append(self.headers["Authorization"])
        step = server.steps.pop(0) if len(server.steps) > 1 else server.steps[0]
        with suppress(ConnectionError):
            self.answer(step(self) if callable(step) else step)

    def answer(self, step):
        status = step if isinstance(step, int) else 200
        if isinstance(step, int):
            step = json.dumps({"error": {"message": f"refused {self.headers['Authorization']}"}}).encode()
        elif isinstance(step, dict):
            message = {"role": "assistant", **step}
            choice = {"index": 0, "finish_reason": message.pop("finish_reason", "stop"), "message": message}
            step = json.dumps(
                {"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 7}}
            ).encode()
        if step is not None:
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(step)

    def log_message(self, *arguments):
        pass
