"""An extension of JupyterLab's server that gets a widget's picture to the browser sooner."""

import asyncio
from typing import Any

from jupyter_server.serverapp import ServerApp
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

PATIENCE = 0.1  # seconds that a widget may work before the kernel is shown as busy


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once, except that a widget's quick work does not show as "busy".

    Otherwise TCP holds a picture for up to 40 ms, until the message before it is acknowledged,
    and the browser spends a frame on its busy icons before it paints the picture.
    """

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.waiting: dict[str, asyncio.TimerHandle] = {}  # by the id of the widget's message

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()

    def disconnect(self) -> Any:
        for later in self.waiting.values():
            later.cancel()
        return super().disconnect()  # type: ignore[no-untyped-call]

    def handle_outgoing_message(self, stream: str, outgoing_msg: list[Any]) -> None:
        send = super().handle_outgoing_message
        _signature, header, parent, _, content, *_ = self.session.feed_identities(outgoing_msg)[1]
        header, parent = self.session.unpack(header), self.session.unpack(parent)
        if header["msg_type"] == "status" and parent.get("msg_type") == "comm_msg":
            if self.session.unpack(content)["execution_state"] == "busy":
                later = asyncio.get_running_loop().call_later(PATIENCE, send, stream, outgoing_msg)
                self.waiting[parent["msg_id"]] = later
                return
            if parent["msg_id"] in self.waiting:
                self.waiting.pop(parent["msg_id"]).cancel()
        send(stream, outgoing_msg)


def _load_jupyter_server_extension(server: ServerApp) -> None:
    """Replace the usual connection, but not a gateway's or one that the user has configured."""
    if server.kernel_websocket_connection_class is ZMQChannelsWebsocketConnection:
        server.web_app.settings["kernel_websocket_connection_class"] = PromptConnection


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
