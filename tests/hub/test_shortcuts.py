import pytest
from fastapi import FastAPI
from starlette.routing import Route

from hub.api.errors import word_failures
from hub.api.serving.shortcuts import Shortcuts


@pytest.mark.parametrize(("begins", "status"), [(False, 500), (True, 200)])
async def test_a_route_that_breaks_gives_one_reply_and_tells_the_server(begins, status):
    class Broken:
        async def __call__(self, scope, receive, send):
            if begins:
                await send({"type": "http.response.start", "status": 200, "headers": []})
            raise KeyError

    async def send(message):
        sent.append(message)

    word_failures(app := FastAPI())
    sent, served = [], Shortcuts(app, [Route("/broken", Broken(), methods=["GET"])])

    with pytest.raises(KeyError):
        await served({"type": "http", "method": "GET", "path": "/broken"}, None, send)

    assert [message["status"] for message in sent if "status" in message] == [status]
