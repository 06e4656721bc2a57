"""A scripted language model on loopback, speaking OpenAI's and Ollama's protocols."""

import json
from contextlib import contextmanager
from dataclasses import dataclass, field

from support.loopback import Response, serve


@dataclass
class Says:
    content: str | dict | None
    finish_reason: str = "stop"
    tokens: tuple[int, int] | None = (100, 50)

    def response(self, path):
        content = json.dumps(self.content) if isinstance(self.content, dict) else self.content
        message = {"role": "assistant", "content": content}
        read, written = self.tokens or (0, 0)
        if path == "/api/chat":
            counts = {"prompt_eval_count": read, "eval_count": written}
            return Response({"message": message, "done": True, "done_reason": self.finish_reason, **counts})
        choice = {"index": 0, "message": message, "finish_reason": self.finish_reason}
        usage = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
        body = {"id": "1", "object": "chat.completion", "model": "scripted", "choices": [choice]}
        return Response({**body, "usage": usage} if self.tokens else body)


@dataclass
class ModelServer:
    """A step of `script` is a Says, a Response, or a function from the request to one. The last repeats."""

    url: str = ""
    script: list = field(default_factory=list)
    requests: list = field(default_factory=list)

    def answer(self, request):
        if not request.path.endswith(("/chat", "/chat/completions")):
            return Response({"error": "not found"}, 404)
        self.requests.append(request)
        step = self.script.pop(0) if len(self.script) > 1 else self.script[0]
        step = step(request) if callable(step) else step
        return step.response(request.path) if isinstance(step, Says) else step


@contextmanager
def model_server(*script):
    server = ModelServer(script=list(script))
    with serve(server.answer) as server.url:
        yield server
