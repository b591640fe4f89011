"""The landing page: a conversation, and beside it how each reply was found."""

import asyncio
import json
from functools import partial

from fastapi.concurrency import run_in_threadpool
from nicegui import events, ui

from api.pages import explanation
from api.pages.desk import Desk, Region
from api.pages.terms import count
from api.pages.widgets import box, button, icon_button, link_button, panel, text
from dialog.entry.conversations import MAX_UTTERANCE
from dialog.saving.transcripts import Transcript
from dialog.speaking.reply import Reply
from graph.errors import NotFoundError
from language.plain import plain

THUMBS = {1: ("thumb_up", "Good reply"), -1: ("thumb_down", "Poor reply")}
STARS = 5
LONGEST_ID = 64


async def draw(desk: Desk) -> None:
    await desk.attempt(Chat(desk).open())


class Chat:
    """Messages come from the `outbox` of segue.js, which owns the text field."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._conversations = desk.segue.conversations
        self._id = ""
        self._rating: int | None = None
        self._shown: Reply | None = None
        self._bubbles: dict[int, ui.element] = {}
        self._received: set[str] = set()
        self._speaking = asyncio.Lock()
        with box("chat"):
            with panel().classes("talk"):
                self._header()
                with box("scroller").props("tabindex=0 role=group aria-label=Replies") as scroller:
                    self._log = box("log").props("role=log aria-label=Conversation")
                self._suggestions = box("suggestions")
                box("unsent fault").props("role=alert")
                self._composer()
            self._aside = Region(self._explain, partial(explanation.draw, desk), "stack aside")
            self._aside.element.props('tabindex=0 role=group aria-label="About the reply"')
        self._scroller = scroller
        ui.on("say", self._receive)

    async def open(self) -> None:
        desk = self._desk
        async with self._speaking:
            # Only a page of ours can answer: another site's <img> starts no conversation.
            in_this_tab = await desk.recall("conversation")
            wanted = "" if desk.asked("new") else desk.asked("conversation") or str(in_this_tab)
            transcript = await run_in_threadpool(self._resume, plain(wanted)[:LONGEST_ID])
            self._id, self._rating = transcript.id, transcript.rating
            self._stars.value = transcript.rating or 0
            desk.keep("conversation", self._id)
            desk.remember(conversation=self._id, say=None, new=None)
            for exchange in transcript.turns:
                self._add_user(exchange.text)
                self._add_reply(exchange.reply, exchange.thumb)
            await self._offer(transcript.turns[-1].reply)

    def _resume(self, conversation_id: str) -> Transcript:
        transcript_of = self._conversations.transcripts.transcript
        try:
            return transcript_of(conversation_id)
        except NotFoundError:
            return transcript_of(self._conversations.start().conversation_id)

    def _header(self) -> None:
        with box("talk-head"):
            text(self._desk.segue.name, "grow", "h1")
            with box("rating"):
                text("Rate this chat", "quiet")
                self._stars = ui.rating(
                    size="24px", color="amber-10", icon="star_border", icon_selected="star"
                ).on_value_change(self._rate)
            names = [count(stars + 1, "star") for stars in range(STARS)]
            self._stars.props.update({"aria-label": "Rate this chat", "icon-aria-label": names})
            link_button("New chat", "/?new=1", "o_add", "flat")

    def _composer(self) -> None:
        with box("composer", "form").on("submit.prevent", js_handler="() => outbox.submit()"):
            field = box("grow", "input").props("autofocus aria-label=Message autocomplete=off")
            field.props(
                f'enterkeyhint=send maxlength={MAX_UTTERANCE} placeholder="Ask, or name a topic"'
            )
            field.props["defaultValue"] = self._desk.asked("say")
            button("Send", look="main").props("type=submit")

    async def _receive(self, event: events.GenericEventArguments) -> None:
        key, words = plain(str(event.args["id"]))[:LONGEST_ID], str(event.args["words"])
        if key in self._received:
            return
        self._received.add(key)
        reply = None
        try:
            async with self._speaking:
                reply = await self._say(key, words)
        finally:
            arguments = json.dumps([key, reply is None])
            self._desk.client.run_javascript(f"outbox.settle(...{arguments})")

    async def _say(self, key: str, words: str) -> Reply | None:
        bubble = self._add_user(words[:MAX_UTTERANCE])
        self._desk.client.run_javascript(f"getHtmlElement({self._scroller.id}).scrollTop = 0")
        answer = run_in_threadpool(self._conversations.say, self._id, words, key)
        reply = await self._desk.attempt(answer)
        if reply is None or reply.turn in self._bubbles:  # answered before the page was reloaded
            if bubble:
                bubble.delete()
            return reply
        if reply.erased:
            self._log.clear()
            self._bubbles, self._shown, self._rating = {}, None, None
            self._stars.value = 0
        self._add_reply(reply, None)
        await self._offer(reply)
        return reply

    def _add_user(self, words: str) -> ui.element | None:
        with self._log:
            return text(words, "bubble user") if words else None

    def _add_reply(self, reply: Reply, thumb: int | None) -> None:
        async def give(pressed: int) -> None:
            nonlocal thumb
            wanted = None if pressed == thumb else pressed
            keep = self._conversations.transcripts.thumb
            if await self._desk.succeeds(partial(keep, self._id, reply.turn, wanted)):
                thumb = wanted
                show()

        def show() -> None:
            for value, made in thumbs.items():
                made.icon = THUMBS[value][0] if value == thumb else f"o_{THUMBS[value][0]}"
                made.props["aria-pressed"] = str(value == thumb).lower()

        with self._log, box("reply") as self._bubbles[reply.turn]:
            text(reply.text, "bubble bot")
            with box("tools"):
                icon_button("o_account_tree", "How this was found", partial(self._inspect, reply))
                thumbs = {v: icon_button(*look, partial(give, v)) for v, look in THUMBS.items()}
        show()

    async def _offer(self, reply: Reply) -> None:
        with self._suggestions.clear():
            for words in reply.suggestions:
                choice = text(words, "suggestion", "button").props("type=button")
                choice.on("click", js_handler="(event) => outbox.suggest(event)")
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
        async with self._speaking:
            stars = min(STARS, max(0, int(self._stars.value or 0))) or None
            if stars == self._rating:
                return
            if await self._desk.succeeds(
                partial(self._conversations.transcripts.rate, self._id, stars)
            ):
                self._rating = stars
            else:
                self._stars.value = self._rating or 0
