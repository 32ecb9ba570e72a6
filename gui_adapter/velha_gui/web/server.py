"""Starting and stopping the server."""

import errno
import os
import socket
import threading
import webbrowser
from contextlib import suppress

from velha_gui.game.engines import Engines
from velha_gui.game.setup import Wishes
from velha_gui.language import Language, Refusal

USUAL_PORT = 8464
_LOOPBACK = "127.0.0.1"


def serve(
    engines: Engines,
    tr: Language,
    wishes: Wishes,
    seed: int | None,
    first_address: str,
    port: int | None,
    opens_browser: bool,
) -> None:
    """Serve until Ctrl-C. Without a `port`, any free one stands in if the usual one is taken."""
    with _listen(port) as listener:
        port = listener.getsockname()[1]
        address = f"http://{_LOOPBACK}:{port}"
        print(tr("Velha is at {address}", address=address), flush=True)
        print(tr("Ctrl-C to stop."), flush=True)
        if opens_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

        # These load while the browser starts. Its first request waits in the socket.
        import uvicorn

        from velha_gui.web.app import make_app
        from velha_gui.web.calls import Site

        site = Site(engines, wishes, seed, first_address, lambda: server.should_exit)
        config = uvicorn.Config(
            make_app(site, port),
            loop="asyncio",
            http="h11",
            ws="none",
            lifespan="off",
            proxy_headers=False,
            log_level="error",
            timeout_graceful_shutdown=5,
        )
        server: uvicorn.Server = uvicorn.Server(config)
        with suppress(KeyboardInterrupt):
            server.run([listener])


def _listen(port: int | None) -> socket.socket:
    try:
        listener = socket.create_server((_LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        cause = os.strerror(error.errno or errno.EINVAL)
        raise Refusal("Cannot listen on port {port}: {cause}.", port=port, cause=cause) from None
    # Or each answer after a connection's first waits 40 ms for the browser's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
