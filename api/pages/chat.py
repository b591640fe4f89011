"""The landing page: a conversation, and beside it how each reply was found."""

import asyncio
from functools import partial

from fastapi.concurrency import run_in_threadpool
from nicegui import ui

from api.pages import explanation
from api.pages.desk import Desk, Region
from api.pages.widgets import box, button, icon_button, link_button, panel, text
from dialog.conversations import MAX_UTTERANCE
from dialog.reply import Reply
from dialog.transcripts import Exchange
from graph.errors import NotFoundError

THUMBS = {1: ("thumb_up", "Good reply"), -1: ("thumb_down", "Poor reply")}
SECONDS_TO_CONNECT = 60


async def draw(desk: Desk) -> None:
    chat = Chat(desk)
    # Only a page of ours can open the socket: another site's <img> starts no conversation.
    await desk.client.connected(SECONDS_TO_CONNECT)
    await desk.attempt(chat.open())


class Chat:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._conversations = desk.segue.conversations
        self._id = ""
        self._shown: Reply | None = None
        self._bubbles: dict[int, ui.element] = {}
        self._speaking = asyncio.Lock()
        with box("chat"):
            with panel().classes("talk"):
                self._header()
                with box("scroller") as self._scroller:
                    self._log = box("log").props("role=log aria-label=Conversation")
                self._suggestions = box("suggestions")
                self._composer()
            self._aside = Region(self._explain, partial(explanation.draw, desk), "stack aside")

    async def open(self) -> None:
        async with self._speaking:
            exchanges, self._stars.value = await run_in_threadpool(self._resume)
            self._id = exchanges[0].reply.conversation_id
            self._desk.remember(conversation=self._id, say=None)
            for exchange in exchanges:
                self._add_user(exchange.text)
                self._add_reply(exchange.reply, exchange.thumb)
            self._stars.on_value_change(self._rate)
            await self._offer(exchanges[-1].reply)

    def _resume(self) -> tuple[list[Exchange], int | None]:
        """The conversation in the address, so that a reload loses nothing, or else a new one."""
        transcript_of = self._conversations.transcripts.transcript
        try:
            transcript = transcript_of(self._desk.asked("conversation"))
        except NotFoundError:
            transcript = transcript_of(self._conversations.start().conversation_id)
        return transcript.turns, transcript.rating

    def _header(self) -> None:
        with box("talk-head"):
            text("Rate this chat", "quiet")
            self._stars = ui.rating(
                size="20px", color="amber-8", icon="star_border", icon_selected="star"
            )
            box("grow")
            link_button("New chat", "/", "o_add", "flat")

    def _composer(self) -> None:
        with box("composer"):
            hint = "Ask, or name a topic"
            self._field = ui.input(placeholder=hint, value=self._desk.asked("say")).classes("grow")
            self._field.props(f"autofocus aria-label=Message maxlength={MAX_UTTERANCE}")
            self._field.props("autocomplete=off enterkeyhint=send").on("keydown.enter", self._send)
            button("Send", self._send, look="main")

    async def _send(self) -> None:
        words, self._field.value = self._field.value, ""
        if words and words.strip():
            await self._say(words)

    async def _say(self, words: str) -> None:
        async with self._speaking:
            self._add_user(words)
            self._desk.client.run_javascript(f"getHtmlElement({self._scroller.id}).scrollTop = 0")
            answer = run_in_threadpool(self._conversations.say, self._id, words)
            if reply := await self._desk.attempt(answer):
                self._add_reply(reply, None)
                await self._offer(reply)

    def _add_user(self, words: str) -> None:
        if words:
            with self._log:
                text(words, "bubble user")

    def _add_reply(self, reply: Reply, thumb: int | None) -> None:
        with self._log, box("reply") as self._bubbles[reply.turn]:
            text(reply.text, "bubble bot")
            self._tools(box("tools"), reply, thumb)

    def _tools(self, place: ui.element, reply: Reply, thumb: int | None) -> None:
        async def give(new: int | None) -> None:
            keep = self._conversations.transcripts.thumb
            await self._desk.attempt(run_in_threadpool(keep, self._id, reply.turn, new))
            self._tools(place, reply, new)

        with place.clear():
            icon_button("o_account_tree", "How this was found", partial(self._inspect, reply))
            for value, (icon, label) in THUMBS.items():
                given = value == thumb
                on_click = partial(give, None if given else value)
                made = icon_button(icon if given else f"o_{icon}", label, on_click)
                made.props["aria-pressed"] = str(given).lower()

    async def _offer(self, reply: Reply) -> None:
        with self._suggestions.clear():
            for words in reply.suggestions:
                button(words, partial(self._say, words)).props("rounded").classes("small")
        await self._select(reply)

    async def _inspect(self, reply: Reply) -> None:
        await self._select(reply)
        self._desk.reveal(self._aside.element)

    async def _select(self, reply: Reply) -> None:
        if self._shown:
            self._bubbles[self._shown.turn].classes(remove="selected")
        self._shown = reply
        self._bubbles[reply.turn].classes("selected")
        await self._aside.refresh()

    def _explain(self) -> explanation.Explanation:
        assert self._shown
        return explanation.load(self._desk, self._shown)

    async def _rate(self) -> None:
        if stars := int(self._stars.value or 0):
            rate = self._conversations.transcripts.rate
            await self._desk.attempt(run_in_threadpool(rate, self._id, min(5, max(1, stars))))
