"""An HTTP proxy with a password, which is the only way to the loopback Discord."""

import asyncio
import base64
import re
from contextlib import asynccontextmanager, closing, suppress

USER, PASSWORD = "host", "p@ss/w#rd"
LOGIN = base64.b64encode(f"{USER}:{PASSWORD}".encode())


async def _pour(reader, writer):
    with closing(writer), suppress(ConnectionError):
        while piece := await reader.read(65536):
            writer.write(piece)


@asynccontextmanager
async def proxy_to(discord):
    """Yields its server. Whatever address a request names, it goes to this Discord."""

    async def serve(reader, writer):
        with closing(writer), suppress(asyncio.IncompleteReadError, asyncio.CancelledError):
            head = await reader.readuntil(b"\r\n\r\n")
            clients.append(writer)
            if not re.search(rb"(?i)proxy-authorization: basic " + server.login, head):
                writer.write(b"HTTP/1.1 407 Who are you\r\nContent-Length: 0\r\n\r\n")
                return
            answers, requests = await asyncio.open_connection("127.0.0.1", discord.port)
            if head.startswith(b"CONNECT"):
                writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            else:
                requests.write(head)
            await asyncio.gather(_pour(reader, requests), _pour(answers, writer))

    def change_password():
        server.login = b"another"
        for client in clients:
            client.close()

    clients = []
    server = await asyncio.start_server(serve, "127.0.0.1", 0)
    server.login, server.change_password = LOGIN, change_password
    server.address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
    with closing(server):
        yield server
