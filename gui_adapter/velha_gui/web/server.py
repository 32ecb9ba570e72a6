"""Starting and stopping the server."""

import socket
from contextlib import ExitStack, suppress

from velha_gui.game.engines import EnginePool
from velha_gui.game.setup import PlayOptions
from velha_gui.game.storage import open_index
from velha_gui.language import Language, Refusal
from velha_gui.web.access import browser_opened, key_for
from velha_gui.web.start_address import start_address
from velha_protocol.text import system_cause

_USUAL_PORTS = range(8464, 8484)
"""They are tried in order, so that a restart is likely to get the port of the open tabs."""
_LOOPBACK = "127.0.0.1"


def serve(
    engines: EnginePool, tr: Language, options: PlayOptions, port: int | None, opens_browser: bool
) -> None:
    """Serve until Ctrl-C. Without a `port`, use a usual one, or else any that is free."""
    first_view = start_address(engines, options, tr)
    with _listen(port) as listener, ExitStack() as cleanup:
        port = listener.getsockname()[1]
        key = key_for(port)
        address = f"http://{_LOOPBACK}:{port}/{key}"
        with open_index():  # the first time, it has to read every saved game
            pass
        print(tr("Velha is at {address}", address=address), flush=True)
        print(tr("Ctrl-C to stop."), flush=True)
        if opens_browser:
            with suppress(OSError):  # on a full disk, the printed address still works
                cleanup.enter_context(browser_opened(address))

        # These load while the browser starts. Its first request waits in the socket.
        import uvicorn

        from velha_gui.web.api.call import ServerState
        from velha_gui.web.app import make_app

        state = ServerState(engines, options, first_view, lambda: server.should_exit)
        config = uvicorn.Config(
            make_app(state, key),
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
    if port is None:
        for usual in _USUAL_PORTS:
            with suppress(Refusal):
                return _listen(usual)
    try:
        listener = socket.create_server((_LOOPBACK, port or 0))
    except OSError as error:
        cause = system_cause(error)
        raise Refusal("Cannot listen on port {port}: {cause}.", port=port, cause=cause) from None
    # Without this, each response after the first waits 40 ms for the browser's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
