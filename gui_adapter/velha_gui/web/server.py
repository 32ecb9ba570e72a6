"""Starting and stopping the server."""

import errno
import os
import socket
import threading
import webbrowser
from contextlib import suppress

from velha_gui.game.engines import EnginePool
from velha_gui.game.setup import PlayOptions
from velha_gui.language import Language, Refusal
from velha_gui.web.start_address import start_address

DEFAULT_PORT = 8464
_LOOPBACK = "127.0.0.1"


def serve(
    engines: EnginePool, tr: Language, options: PlayOptions, port: int | None, opens_browser: bool
) -> None:
    """Serve until Ctrl-C. Without a `port`, use the default port or else any free one."""
    first_view = start_address(engines, options, tr)
    with _listen(port) as listener:
        port = listener.getsockname()[1]
        address = f"http://{_LOOPBACK}:{port}"
        print(tr("Velha is at {address}", address=address), flush=True)
        print(tr("Ctrl-C to stop."), flush=True)
        if opens_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

        # These load while the browser starts. Its first request waits in the socket.
        import uvicorn

        from velha_gui.web.api.call import ServerState
        from velha_gui.web.app import make_app

        state = ServerState(engines, options, first_view, lambda: server.should_exit)
        config = uvicorn.Config(
            make_app(state, port),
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
        listener = socket.create_server((_LOOPBACK, DEFAULT_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        cause = os.strerror(error.errno or errno.EINVAL)
        raise Refusal("Cannot listen on port {port}: {cause}.", port=port, cause=cause) from None
    # Without this, each response after the first waits 40 ms for the browser's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
