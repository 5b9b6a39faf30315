"""What Discord puts around an Activity: its proxy, and the window that frames the page."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
from aiohttp import web

from tests.rig.payloads import APPLICATION_ID

SDK = Path(__file__).parents[2] / "node_modules/@discord/embedded-app-sdk/output"
# Discord's side, with replies that the real SDK checks against its schemas.
PARENT = """<body><script>
const heard = [];
let greet = (source) => {
    const data = { v: 1, config: { api_endpoint: "//localhost/api", environment: "test" } };
    source.postMessage([1, { cmd: "DISPATCH", evt: "READY", nonce: null, data }], "*");
};
addEventListener("message", async ({ source, data: [opcode, payload] }) => {
    const { cmd, nonce } = payload;
    heard.push([opcode, { ...payload, nonce: nonce?.replace(/[0-9a-f]/g, "x") ?? null }]);
    const reply = (frame) => source.postMessage([1, frame], "*");
    if (opcode === 0) {
        greet(source);
    } else if (cmd === "AUTHORIZE") {
        const code = await authorize();
        const refusal = { evt: "ERROR", data: { code: 5000, message: "Declined" } };
        reply({ cmd, nonce, ...(code ? { evt: null, data: { code } } : refusal) });
    }
});
</script>"""
# The sign-in of Discord's own tutorial.
WITH_THE_SDK = """<script type="module">
import { DiscordSDK } from "/sdk/index.mjs";
const client_id = location.hostname.split(".")[0];
const sdk = new DiscordSDK(client_id, { disableConsoleLogOverride: true });
await sdk.ready();
await sdk.commands.authorize(
    { client_id, response_type: "code", state: "", prompt: "none", scope: ["identify"] });
sdk.commands.authenticate({ access_token: new URLSearchParams(location.search).get("access") });
</script>"""


async def _pass_on(source, sink):
    async for frame in source:
        await sink.send_str(frame.data)
    await sink.close()


@asynccontextmanager
async def proxied(site):
    """The address of the mock parent. It has the page's origin, which the SDK listens to."""

    async def own_page(request):
        is_parent = request.path == "/parent"
        return web.Response(text=PARENT if is_parent else WITH_THE_SDK, content_type="text/html")

    async def sdk(request):
        source = (SDK / request.match_info["path"]).read_bytes()
        return web.Response(body=source, content_type="text/javascript")

    async def socket(request):
        page = web.WebSocketResponse()
        await page.prepare(request)
        async with http.ws_connect("/socket") as bot:
            await asyncio.gather(_pass_on(page, bot), _pass_on(bot, page))
        return page

    async def file(request):
        async with http.get(request.path_qs) as answer:
            policy = answer.headers.get("Content-Security-Policy", "")
            headers = {"Content-Type": answer.content_type, "Content-Security-Policy": policy}
            return web.Response(body=await answer.read(), headers=headers)

    proxy = web.Application()
    proxy.add_routes(
        [
            web.get("/parent", own_page),
            web.get("/with-the-sdk", own_page),
            web.get("/sdk/{path:.*}", sdk),
            web.get("/socket", socket),
            web.get("/{path:.*}", file),
        ]
    )
    runner = web.AppRunner(proxy, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    async with aiohttp.ClientSession(site) as http:
        try:
            # As on Discord's proxy, the host's name begins with the application's id.
            yield f"http://{APPLICATION_ID}.localhost:{runner.addresses[0][1]}/parent"
        finally:
            await runner.cleanup()
