"""The gateway and the REST routes that the bot uses, with faults on request."""

import asyncio
import itertools
import json
import re
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import discord
from aiohttp import web

from tests.loopback import limits, payloads
from tests.loopback.payloads import CHANNEL, GUILD, USERS

TOKEN = "not-a-real-token"


@dataclass(eq=False)
class Call:
    """One interaction, and what came of it."""

    payload: dict
    sent: float = field(default_factory=time.perf_counter)
    answer: asyncio.Future = field(default_factory=asyncio.Future)
    waited: float | None = None  # for the acknowledgement
    acknowledgements: int = 0
    deferred: bool = False

    def __await__(self):
        return asyncio.wait_for(asyncio.shield(self.answer), 180).__await__()


@dataclass
class Fault:
    """Answer matching requests with a status, or drop the connection before or after acting on them."""

    route: str
    how: int | str
    times: int


def respond(data, status=200, **headers):
    # discord.py compares the content type exactly, so it must carry no charset.
    return web.Response(body=json.dumps(data), status=status, headers={"Content-Type": "application/json", **headers})


class Discord:
    def __init__(self):
        self.ids, self.sequence = itertools.count(10**18), itertools.count(1)
        self.commands, self.calls, self.uploads, self.nonces = [], {}, {}, {}
        self.messages, self.posts, self.requests, self.faults = {}, [], [], []
        self.closes_before_hello = self.upload_seconds = 0
        self.trip_seconds = 0  # for a request that is not an answer
        self.servers_after = 0  # seconds from connecting
        self.shift = 0  # how far its clock is from the real one
        self.connected, self.resumed, self.socket = asyncio.Event(), 0, None

    @classmethod
    @asynccontextmanager
    async def serving(cls):
        self, app = cls(), web.Application(client_max_size=25 << 20)
        app.router.add_get("/gateway", self.gateway)
        app.router.add_get("/files/{id}", self.download)
        app.router.add_route("*", "/api/v10/{path:.*}", self.rest)
        runner = web.AppRunner(app, shutdown_timeout=0.1, access_log=None)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = runner.addresses[0][1]
        self.url = f"ws://127.0.0.1:{self.port}/gateway"
        try:
            yield self
        finally:
            await runner.cleanup()

    def fail(self, route, how, times=1):
        """Make the next requests that match `METHOD path` fail."""
        self.faults.append(Fault(route, how, times))

    def forget(self):
        """Drop what has been recorded, so that a long run stays small."""
        for record in self.calls, self.messages, self.posts, self.requests, self.nonces:
            record.clear()

    async def emit(self, event, data):
        await self.socket.send_json({"op": 0, "t": event, "s": next(self.sequence), "d": data})

    async def gateway(self, request):
        self.socket = socket = web.WebSocketResponse()
        await socket.prepare(request)
        if self.closes_before_hello:
            self.closes_before_hello -= 1
            await socket.close()
            return socket
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            match frame.json()["op"] if frame.type == web.WSMsgType.TEXT else None:
                case 1:
                    await socket.send_json({"op": 11})
                case 2:
                    await asyncio.sleep(self.servers_after)
                    await self.emit("READY", payloads.ready(self.url))
                    await self.emit("GUILD_CREATE", payloads.guild())
                    self.connected.set()
                case 6:
                    await self.emit("RESUMED", {})
                    self.resumed += 1
        return socket

    async def download(self, request):
        self.requests.append("GET files")
        return web.Response(body=self.uploads[request.match_info["id"]])

    async def rest(self, request):
        route, files = f"{request.method} {request.match_info['path']}", []
        self.requests.append(route)
        if self.trip_seconds and not route.startswith("POST interactions"):
            await asyncio.sleep(self.trip_seconds)
        if request.content_type.startswith("multipart/"):
            await asyncio.sleep(self.upload_seconds)
            form = await request.post()
            body = json.loads(form["payload_json"])
            files = [part.file.read() for part in form.values() if isinstance(part, web.FileField)]
        else:
            body = await request.json() if request.can_read_body else {}
        if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
            return respond({"message": "401: Unauthorized", "code": 0}, 401)
        if not (fault := next((each for each in self.faults if each.times and re.search(each.route, route)), None)):
            return self.route(request.method, request.match_info["path"].split("/"), body, files)
        fault.times -= 1
        if isinstance(fault.how, int):
            return respond({"message": "fault", "code": 0, "retry_after": 0.05}, fault.how, Via="1.1 proxy")
        if fault.how == "drop after":
            self.route(request.method, request.match_info["path"].split("/"), body, files)
        request.transport.abort()
        return web.Response()

    def route(self, method, path, body, files):
        match method, path:
            case "POST", ["interactions", _, token, "callback"]:
                return self.callback(self.calls[token], body, files)
            case ("POST", ["webhooks", _, token]) | ("PATCH", ["webhooks", _, token, "messages", _]):
                return respond(self.answer(self.calls[token], body, files))
            case "POST", ["channels", channel, "messages"]:
                # A nonce lapses after a few minutes.
                nonce = (body["nonce"], self.shift // 300) if body.get("enforce_nonce") else object()
                if nonce not in self.nonces:
                    self.nonces[nonce] = self.write(next(self.ids), channel, body)
                    self.posts.append(self.nonces[nonce])
                return respond(self.nonces[nonce])
            case "PATCH", ["channels", channel, "messages", id_]:
                return respond(self.write(id_, channel, body))
            case "GET", ["guilds", _, "members", user]:
                return respond(payloads.member(int(user)))
            case "PUT" | "DELETE", ["channels", *_]:
                return web.Response(status=204)
            case "PUT", ["applications", _, "commands"]:
                ids = {"id": "1", "application_id": str(payloads.APP)}
                self.commands = [command | ids for command in body]
                return respond(self.commands)
        starts = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        known = {
            "users": payloads.user(payloads.APP),
            "oauth2": payloads.application(),
            "gateway": {"url": self.url, "shards": 1, "session_start_limit": starts},
        }
        return respond(known[path[0]])

    def write(self, id_, channel, body):
        limits.check_message(body)
        self.messages[str(id_)] = payloads.message(id_, channel, body)
        return self.messages[str(id_)]

    def answer(self, call, body, files):
        message = self.write(next(self.ids), call.payload["channel"]["id"], body)
        if not call.answer.done():
            call.answer.set_result(message | {"files": files, "choices": body.get("choices")})
        return message

    def callback(self, call, body, files):
        call.acknowledgements += 1
        if call.waited is not None:
            return respond({"message": "already acknowledged", "code": 40060}, 400)
        if time.time() + self.shift - discord.utils.snowflake_time(int(call.payload["id"])).timestamp() > 3:
            return respond({"message": "Unknown interaction", "code": 10062}, 404)
        call.waited, call.deferred = time.perf_counter() - call.sent, body["type"] == 5
        result = {"interaction": {"id": call.payload["id"], "type": 2}}
        if body["type"] in (4, 7):
            result["resource"] = {"type": body["type"], "message": self.answer(call, body["data"], files)}
        elif not call.deferred:
            call.answer.set_result(body["data"])
        return respond(result)

    async def deliver(self, kind, who, data, guild=GUILD, channel=CHANNEL, **extra):
        extra |= {"channel": extra.pop("place")} if "place" in extra else {}
        made = time.time() + self.shift - extra.pop("age", 0)
        id_ = int(1000 * made - discord.utils.DISCORD_EPOCH) << 22 | next(self.ids) % (1 << 22)
        payload = payloads.interaction(id_, kind, who, guild, channel, data) | extra
        call = self.calls[payload["token"]] = Call(payload)
        await self.emit("INTERACTION_CREATE", payload)
        return call

    async def send(self, line, who="gm", *, complete=False, files=None, **where):
        """Deliver a command, written as it is typed, without waiting for the answer."""
        head, *pairs = re.split(r"\s+([a-z][a-z_0-9]*):", line.removeprefix("/"))
        node, resolved = {"options": self.commands}, {}
        for word in head.split():
            node = next(each for each in node["options"] if each["name"] == word)
        kinds = {each["name"]: each["type"] for each in node.get("options", [])}
        options = [
            {"name": name, "type": kinds[name], "value": self.value(kinds[name], text, files, resolved)}
            for name, text in zip(pairs[::2], pairs[1::2], strict=True)
        ]
        if complete:
            options[-1]["focused"] = True
        name, *under = head.split()
        options = [{"name": under[0], "type": 1, "options": options}] if under else options
        data = {"id": "1", "name": name, "type": 1, "options": options, "resolved": resolved}
        return await self.deliver(4 if complete else 2, who, data, **where)

    def value(self, kind, text, files, resolved):
        if kind == 6:
            resolved["users"] = {str(USERS[text]): payloads.user(USERS[text])}
            return str(USERS[text])
        if kind == 11:
            id_ = str(next(self.ids))
            self.uploads[id_], url = files[text], f"http://127.0.0.1:{self.port}/files/{id_}"
            resolved["attachments"] = {
                id_: {"id": id_, "filename": text, "size": len(files[text]), "url": url, "proxy_url": url}
            }
            return id_
        return {3: str, 4: int, 5: "true".__eq__, 10: float}[kind](text)

    async def slash(self, line, who="gm", **options):
        """Type a command, and return the first full answer."""
        return await (await self.send(line, who, **options))

    async def press(self, message, label, who="gm", **where):
        """Press a button, and return the first full answer."""
        id_ = next(button["custom_id"] for button in limits.buttons(message) if button["label"].startswith(label))
        shown = {key: value for key, value in message.items() if key != "files"}
        return await (await self.deliver(3, who, {"component_type": 2, "custom_id": id_}, message=shown, **where))

    async def choose(self, message, labels, who="gm", **where):
        """Choose in the first of a message's menus that has these labels, and return the first full answer."""
        menu = next(menu for menu in limits.menus(message) if any(each["label"] in labels for each in menu["options"]))
        values = [option["value"] for option in menu["options"] if option["label"] in labels]
        shown = {key: value for key, value in message.items() if key != "files"}
        data = {"component_type": 3, "custom_id": menu["custom_id"], "values": values}
        return await (await self.deliver(3, who, data, message=shown, **where))
