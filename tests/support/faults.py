"""A real server, and a client that outlasts its death."""

import time

import httpx2

from tests.support.http import eventually
from tests.support.process import HARU_WITHOUT_WARM_UP, serving


def serve(database_url, *options, port=0, **more):
    return serving(
        "serve",
        "--port",
        port,
        "--database",
        database_url,
        *options,
        command=HARU_WITHOUT_WARM_UP,
        **more,
    )


class Insisting:
    """A client that sends each request again until it is answered, as the page does."""

    def __init__(self, client):
        self._client = client
        self.acknowledged = {}
        self.unanswered = 0
        self.pending = False
        """Whether an action has been sent and awaits its answer."""

    def get(self, url, **options):
        return eventually(lambda: self._try("GET", url, **options))

    def post(self, url, **options):
        answer = eventually(lambda: self._try("POST", url, **options))
        if url.endswith("/actions") and answer.status_code == 200:
            self.acknowledged.setdefault(url.split("/")[3], []).append(options["json"]["action"])
        return answer

    def _try(self, method, url, **options):
        def trace(event, _):
            if event == "http11.send_request_body.complete" and url.endswith("/actions"):
                self.pending = True

        try:
            return self._client.request(method, url, extensions={"trace": trace}, **options)
        except httpx2.ConnectError:
            time.sleep(0.1)  # a back-off, which leaves the restarting server the processor
        except httpx2.TransportError:
            self.unanswered += self.pending
        finally:
            self.pending = False
