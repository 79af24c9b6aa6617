"""The pinned status message: posting it, keeping it true, and taking it down."""

import hashlib
import logging
from contextlib import suppress
from typing import TYPE_CHECKING

import discord
from msgspec.structs import replace

from bot import wire
from bot.cards import status
from bot.cards.card import Card
from bot.keeper import BOARD_INTERVAL
from bot.reminders import postponed
from bot.table import Board, Notice, Place, Table, now

if TYPE_CHECKING:
    from bot.client import Woundkeeper

log = logging.getLogger(__name__)

_THREAD_ARCHIVED = 50083


async def post(client: "Woundkeeper", table: Table, place: Place) -> bool:
    """Put up a new board in place of any old one, and return whether it could be pinned."""
    card = status.board(table)
    message = await client.get_partial_messageable(place.channel).send(**wire.sending(card))
    old = []

    def install(current: Table) -> Table:
        old.append(current.desk.board)
        return _showing(current, Board(place, message.id, "", 0), card, table)

    await client.keeper.amend(table.id, install)
    await take_down(client, old[0])
    try:
        await message.pin()
    except wire.FAILURES:
        return False
    return True


async def take_down(client: "Woundkeeper", board: Board | None) -> None:
    """Delete a board that will no longer be kept true."""
    if board:
        with suppress(*wire.FAILURES):
            await _message(client, board).delete()


async def refresh(client: "Woundkeeper", table: Table) -> bool:
    """Edit the board if it is stale and its turn has come, and return whether that was so."""
    table = await client.keeper.peek(table.id)
    board = table.desk.board
    if not board or not board.stale or board.stale.next_try > now():
        return False
    card, failure = status.board(table), None
    try:
        if _digest(card) != board.digest:
            await _edit(client, table, board, card)
    except wire.FAILURES as error:
        log.warning("The board of campaign %d was not edited: %s", table.id, error)
        failure = error

    def settle(current: Table) -> Table:
        latest = current.desk.board
        if not latest or latest.message != board.message:
            return current
        if not failure:
            return _showing(current, latest, card, table)
        if wire.is_final(failure):
            return current.with_desk(board=None, troubles=current.desk.troubles | {"board lost"})
        return current.with_desk(board=replace(latest, stale=postponed(latest.stale or Notice(now()))))

    await client.keeper.amend(table.id, settle)
    return True


async def _edit(client: "Woundkeeper", table: Table, board: Board, card: Card) -> None:
    try:
        await _message(client, board).edit(**wire.editing(card))
    except discord.HTTPException as error:
        if error.code != _THREAD_ARCHIVED:
            raise
        await post(client, table, table.desk.place or board.place)


def _showing(current: Table, board: Board, card: Card, drawn_from: Table) -> Table:
    """Note what a board shows. It is stale again if the game moved while it was on its way."""
    stale = None if current.campaign is drawn_from.campaign else Notice(now() + BOARD_INTERVAL)
    return current.with_desk(board=replace(board, digest=_digest(card), drawn_at=now(), stale=stale))


def _message(client: "Woundkeeper", board: Board) -> discord.PartialMessage:
    return client.get_partial_messageable(board.place.channel).get_partial_message(board.message)


def _digest(card: Card) -> str:
    return hashlib.blake2s(repr(card).encode(), digest_size=8).hexdigest()
