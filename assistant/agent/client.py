"""One call to an OpenAI-compatible endpoint, sending only what DeepSeek, Qwen, vLLM and Ollama all take."""

import asyncio
import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import openai
from django.conf import settings
from pydantic import BaseModel, Field, ValidationError

from assistant.agent.failures import ModelFailed, Reason
from spaces.runtime.remote_calls import wait_for

MAX_REPLY_BYTES = 1 << 20
MAX_OUTPUT_TOKENS = 2048  # room for a model that reasons before it calls


class Function(BaseModel):
    name: str
    arguments: Any = None
    """JSON text by the standard; some servers send the object itself."""


class Call(BaseModel):
    id: str | None = None
    function: Function


class _Said(BaseModel):
    content: Any = None
    reasoning_content: str | None = None
    reasoning: str | None = None
    """The same, as vLLM and Ollama call it."""
    tool_calls: list[Call] | None = None


class _Choice(BaseModel):
    message: _Said
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


@dataclass(frozen=True)
class Reply:
    calls: list[Call]
    message: dict[str, Any]
    """To send back with the calls' results."""
    tokens: dict[str, int]


def complete(messages: Sequence[Any], tools: Sequence[Any], seconds: float) -> Reply:
    """Raises ModelFailed."""
    try:
        [body] = wait_for(_post(messages, tools, seconds))
    except (TimeoutError, openai.APITimeoutError):
        raise ModelFailed(Reason.TIMEOUT) from None
    except ModelFailed:
        raise
    except Exception as error:
        # Only its kind and status: a server may echo the key, or the user's words, in its message.
        raise ModelFailed(
            Reason.ERROR, f"{type(error).__name__} {getattr(error, 'status_code', '')}"
        ) from None
    try:
        return _reply(_Completion.model_validate_json(body), len(messages))
    except ValidationError:
        raise ModelFailed(Reason.INVALID_JSON, "in the response") from None


@lru_cache(maxsize=1)
def _client(url: str, key: str, process: int) -> openai.AsyncOpenAI:
    # Without a key of ours the client would pick up OPENAI_API_KEY and send it to this endpoint.
    return openai.AsyncOpenAI(base_url=url, api_key=key or "none", max_retries=0)


async def _post(messages: Sequence[Any], tools: Sequence[Any], seconds: float) -> bytes:
    # Created on the event loop's thread: otherwise each of the first concurrent turns would create a client
    # while it holds a database connection.
    client = _client(settings.LLM_BASE_URL, settings.LLM_API_KEY, os.getpid())
    request = client.chat.completions.with_streaming_response.create(
        model=settings.LLM_MODEL,
        messages=[],
        temperature=0,
        max_tokens=MAX_OUTPUT_TOKENS,
        # In `extra_body`, since the SDK transforms every value of a normal argument, which is slower than the
        # rest of the turn.
        extra_body={"messages": messages, "tools": tools, **settings.LLM_EXTRA_BODY},
    )
    body = bytearray()
    async with asyncio.timeout(seconds), request as response:
        async for chunk in response.iter_bytes():
            body += chunk
            if len(body) > MAX_REPLY_BYTES:
                raise ModelFailed(Reason.ERROR, "the response is too large")
    return bytes(body)


def _reply(completion: _Completion, position: int) -> Reply:
    said, usage = completion.choices[0].message, completion.usage or _Usage()
    if completion.choices[0].finish_reason == "length":
        raise ModelFailed(Reason.CUT_OFF, "raise max_tokens or the server's context, or turn thinking off")
    calls = said.tool_calls or []
    for index, call in enumerate(calls):
        call.id = call.id or f"call_{position}_{index}"
        if not isinstance(call.function.arguments, str):
            call.function.arguments = json.dumps(call.function.arguments or {}, ensure_ascii=False)
    message = {
        "role": "assistant",
        "content": said.content if isinstance(said.content, str) else "",
        "tool_calls": [{"type": "function", **call.model_dump()} for call in calls],
        # DeepSeek's thinking mode refuses an assistant message without this, even where it gave none.
        "reasoning_content": said.reasoning_content or said.reasoning or "",
    }
    if said.reasoning is not None:
        message["reasoning"] = said.reasoning
    return Reply(calls, message, {name: count or 0 for name, count in usage.model_dump().items()})
