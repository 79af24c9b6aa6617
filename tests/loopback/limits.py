"""Discord's documented limits, which discord.py hardly checks. Both simulated servers hold every payload to them."""

import re


def units(text):
    return len((text or "").encode("utf-16-le")) // 2


def components(message):
    return [item for row in message.get("components") or [] for item in row["components"]]


def buttons(message):
    return [item for item in components(message) if item["type"] == 2]


def menus(message):
    return [item for item in components(message) if item["type"] == 3]


def embed_texts(embed):
    """Yield each text of an embed, with its limit."""
    yield embed.get("title") or "", 256
    yield embed.get("description") or "", 4096
    for field in embed.get("fields") or []:
        yield field["name"], 256
        yield field["value"], 1024
    yield (embed.get("footer") or {}).get("text", ""), 2048


def check_message(message):
    texts = [each for embed in message.get("embeds") or [] for each in embed_texts(embed)]
    for text, limit in [(message.get("content"), 2000), *texts]:
        assert units(text) <= limit, f"{units(text)} characters, over {limit}"
    assert sum(units(text) for text, _ in texts) <= 6000
    rows, ids = message.get("components") or [], [item["custom_id"] for item in components(message)]
    for menu in menus(message):
        assert 1 <= menu["max_values"] <= len({each["value"] for each in menu["options"]}) == len(menu["options"]) <= 25
        assert all(units(each.get(key)) <= 100 for each in menu["options"] for key in ("label", "value", "description"))
        assert units(menu.get("placeholder")) <= 150
    assert len(rows) <= 5
    assert all(len(row["components"]) <= 5 for row in rows)
    assert len(set(ids)) == len(ids), ids
    assert all(len(each) <= 100 for each in ids)
    assert all(1 <= units(button["label"]) <= 80 for button in buttons(message))


def check_choices(choices):
    assert len(choices) <= 25
    assert all(1 <= len(each["name"]) <= 100 and len(str(each["value"])) <= 100 for each in choices)


def check_command(node):
    """Check a command and everything under it, and return how many characters it uses."""
    options, choices = node.get("options", []), node.get("choices", [])
    required = [bool(option.get("required")) for option in options]
    assert re.fullmatch(r"[-_a-z0-9]{1,32}", node["name"])
    assert 2 <= len(node["description"]) <= 100, node["name"]
    assert not node["description"].endswith(("…", "[...]")), (
        f"the description of {node['name']} is missing or cut short"
    )
    assert len(options) <= 25
    assert required == sorted(required, reverse=True)
    check_choices(choices)
    own = len(node["name"] + node["description"]) + sum(len(f"{each['name']}{each['value']}") for each in choices)
    return own + sum(map(check_command, options))


def text_of(message):
    """Return a message as it reads, without its markup."""
    parts = [text for embed in message.get("embeds") or [] for text, _ in embed_texts(embed)]
    labels = " ".join(f"[{button['label']}]" for button in buttons(message))
    for menu in menus(message):
        options = (f"{each['label']} {each.get('description') or ''}".strip() for each in menu["options"])
        parts.append(f"<{menu['placeholder']}: {' | '.join(options)}>")
    text = "\n".join(filter(None, [message.get("content"), *parts, labels]))
    return re.sub(r"\\(.)|\*\*", lambda match: match[1] or "", text)
