"""A server's campaigns: which there are, where they are played, and who runs them."""

from msgspec.structs import replace

from bot import board
from bot.calls import Call
from bot.files.archive import Restored
from bot.seat import Seat
from bot.table import Desk, Place, Table, now
from rules import names
from rules.refusal import MAX_NAME, Refusal

MAX_CAMPAIGNS = 50
MAX_GMS = 50


def require_steward(call: Call, table: Table, to: str) -> None:
    """Refuse anyone but this campaign's GMs and its server's managers."""
    if table.guild != call.guild or not (call.user in table.desk.gms or call.manages_server):
        raise Refusal(f"Only a GM, or somebody with Manage Server, can {to}.")


async def require_vacant(call: Call) -> None:
    """Refuse a channel that has a campaign. A thread that uses its parent's can be taken by whoever runs that one."""
    if call.channel in call.keeper.links:
        raise Refusal("This channel has a campaign already. Use another channel, or /campaign unlink first.")
    if call.has_campaign:
        require_steward(call, await call.keeper.peek(call.campaign), "give this thread a campaign of its own")


async def named(call: Call, name: str) -> int:
    """Return the id of the server's campaign with this name, or with a unique part of it."""
    listings, wanted = await call.keeper.store.listings(call.guild), names.fold(name)
    found = [each for each in listings if wanted == names.key(each.name)]
    found = found or [each for each in listings if wanted in names.key(each.name)]
    if len(found) != 1:
        raise Refusal("No one campaign on this server has that name. See /campaign list.")
    return found[0].id


async def start(call: Call, source: Restored, *, rename: bool = False) -> Table:
    """Create a campaign in the caller's channel. With `rename`, a name that is in use gets a number."""
    async with call.keeper.registry:
        await require_vacant(call)
        taken = {names.key(each.name) for each in await call.keeper.store.listings(call.guild)}
        if len(taken) >= MAX_CAMPAIGNS:
            raise Refusal(f"A server holds at most {MAX_CAMPAIGNS} campaigns. Use /campaign delete on an old one.")
        others = (f"{source.name[: MAX_NAME - 3].strip()} {number}" for number in range(2, MAX_CAMPAIGNS + 2) if rename)
        name = next((each for each in (source.name, *others) if names.key(each) not in taken), None)
        if name is None:
            raise Refusal("This server has a campaign of that name. Choose another, or use /campaign link.")
        place = Place(call.channel, call.channel)
        desk = Desk((call.user,), place, next_id=source.next_id, entries=len(source.log), seen_at=now())
        table = Table(call.interaction.id, call.guild, name, desk, source.campaign)
        table = table.with_desk(reminder=table.next_reminder(now()))
        await call.keeper.create(table, call.channel, source.log)
        call.saved = True
        return table


async def appoint(call: Call, member: int, *, remove: bool) -> Table:
    """Name or remove a GM. This is not a step, so no undo can bring a removed GM back."""

    def edit(table: Table) -> Table:
        require_steward(call, table, "name or remove a GM")
        if (member in table.desk.gms) != remove:
            raise Refusal("They are not a GM here." if remove else "They are a GM here already.")
        gms = tuple(gm for gm in table.desk.gms if gm != member) if remove else (*table.desk.gms, member)
        if not 1 <= len(gms) <= MAX_GMS:
            raise Refusal(
                f"A campaign always keeps a GM, and has at most {MAX_GMS}. To hand over, name the new one first."
            )
        return table.with_desk(gms=gms)

    return await call.keeper.amend(call.campaign, edit)


async def link(call: Call, name: str) -> Table:
    """Bind the caller's channel to a campaign that they run."""
    async with call.keeper.registry:
        await require_vacant(call)
        async with call.keeper.hold(await named(call, name)) as table:
            Seat(table, call.user).require_gm("link a campaign to a channel")
            place = table.desk.place or Place(call.channel, call.channel)
            return await call.keeper.bind(table.with_desk(place=place), call.channel, bound=True)


async def unlink(call: Call) -> Table:
    """Free the caller's channel. The campaign's reminders and board do not stay behind in it."""
    async with call.keeper.registry, call.keeper.hold(call.campaign) as table:
        Seat(table, call.user).require_gm("unlink a campaign")
        if call.place.link != call.channel:
            raise Refusal("This thread only uses its parent's campaign. Unlink it in the parent channel.")
        desk = table.desk
        if desk.place and desk.place.link == call.channel:
            others = [each for each in await call.keeper.store.channels(table.id) if each != call.channel]
            desk = replace(desk, place=Place(others[0], others[0]) if others else None)
        orphan = desk.board if desk.board and desk.board.place.link == call.channel else None
        desk = replace(desk, board=None) if orphan else desk
        await call.keeper.bind(replace(table, desk=desk), call.channel, bound=False)
    await board.take_down(call.interaction.client, orphan)
    return table
