"""The objects that Discord sends, with only the fields that discord.py needs."""

APP, GUILD, CHANNEL = 900_000_000_000_000_001, 920_000_000_000_000_001, 930_000_000_000_000_001
SCREEN = CHANNEL - 1
USERS = {name: 910_000_000_000_000_000 + number for number, name in enumerate(["gm", "ann", "bob"])}
PERMISSIONS = str(2252074691709952)
STAMP = "2027-01-01T00:00:00+00:00"


def user(id_):
    return {"id": str(id_), "username": "someone", "discriminator": "0", "avatar": None, "bot": id_ == APP}


def member(id_):
    return {"user": user(id_), "roles": [], "joined_at": STAMP, "flags": 0, "permissions": PERMISSIONS}


def channel(id_):
    return {"id": str(id_), "type": 0, "name": "table", "position": 0, "permission_overwrites": []}


def private_channel(id_, viewer):
    view = str(1 << 10)
    closed = {"id": str(GUILD), "type": 0, "allow": "0", "deny": view}
    opened = [{"id": str(member_id), "type": 1, "allow": view, "deny": "0"} for member_id in (APP, USERS[viewer])]
    return channel(id_) | {"guild_id": str(GUILD), "permission_overwrites": [closed, *opened]}


def thread(kind, *, locked=False):
    state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": STAMP, "locked": locked}
    counts = {"message_count": 0, "member_count": 1}
    return channel(7) | {"type": kind, "parent_id": str(CHANNEL), "owner_id": "1", "thread_metadata": state, **counts}


def guild():
    everyone = {"id": str(GUILD), "name": "@everyone", "permissions": PERMISSIONS}
    return {
        "id": str(GUILD),
        "name": "Test",
        "members": [member(APP)],
        "roles": [everyone],
        "channels": [channel(CHANNEL), private_channel(SCREEN, "gm")],
    }


def ready(gateway):
    return {
        "v": 10,
        "user": user(APP),
        "session_id": "session",
        "resume_gateway_url": gateway,
        "shard": [0, 1],
        "application": {"id": str(APP), "flags": 0},
        "guilds": [{"id": str(GUILD), "unavailable": True}],
    }


def application():
    flags = {"bot_public": True, "bot_require_code_grant": False}
    return {"id": str(APP), "name": "bot", "description": "", "icon": None, "owner": user(1), "verify_key": "", **flags}


def message(id_, channel_id, body):
    shown = {
        key: body.get(key) or empty
        for key, empty in {"content": "", "embeds": [], "components": [], "flags": 0}.items()
    }
    return {"id": str(id_), "channel_id": str(channel_id), "author": user(APP), "type": 0, "timestamp": STAMP, **shown}


def interaction(id_, kind, who, guild_id, channel_id, data):
    return {
        "id": str(id_),
        "application_id": str(APP),
        "type": kind,
        "token": str(id_),
        "version": 1,
        "data": data,
        "guild_id": str(guild_id),
        "channel": channel(channel_id),
        "member": member(USERS[who]),
        "app_permissions": PERMISSIONS,
        "attachment_size_limit": 10 << 20,
    }
