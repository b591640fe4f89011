"""Segue as an Alexa custom skill. A session is one conversation."""

import logging
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any
from xml.sax.saxutils import escape

from ask_sdk_core.exceptions import SerializationException
from ask_sdk_core.handler_input import HandlerInput
from ask_sdk_core.skill_builder import SkillBuilder
from ask_sdk_model.intent_request import IntentRequest
from ask_sdk_model.launch_request import LaunchRequest
from ask_sdk_model.request_envelope import RequestEnvelope
from ask_sdk_model.response import Response
from ask_sdk_model.ui.simple_card import SimpleCard

from api.channels.alexa_model import BUILT_IN, FREE_SPEECH, SLOT, STOP
from api.channels.alexa_signatures import NotFromAlexaError, Signatures
from dialog.entry.conversations import MAX_UTTERANCE, Conversations
from dialog.speaking.reply import Reply
from graph.errors import NotFoundError

TOLERANCE_SECONDS = 150
LONGEST_SPEECH = 6_000  # characters; Alexa takes 8,000, and 24 KB in the whole response
LONGEST_CARD = 2_000
SORRY = "Sorry, I can't answer just now. Please try again later."

log = logging.getLogger("segue.api")


class AlexaSkill:
    def __init__(
        self, conversations: Conversations, skill_id: str, signatures: Signatures | None = None
    ) -> None:
        self._conversations = conversations
        self._skill_id = skill_id
        self._signatures = signatures or Signatures()
        builder = SkillBuilder()
        builder.request_handler(_is_spoken)(self._converse)
        builder.request_handler(lambda _: True)(lambda given: given.response_builder.response)
        builder.exception_handler(lambda *_: True)(_apologise)
        self._skill = builder.create()

    def answer(self, body: bytes, signature: str, chain_url: str) -> Any:
        self._signatures.check(body, signature, chain_url)
        serializer = self._skill.serializer
        try:
            envelope: Any = serializer.deserialize(body.decode(), RequestEnvelope)
            skill_id = envelope.context.system.application.application_id
            age = datetime.now(UTC) - envelope.request.timestamp
        except (SerializationException, AttributeError, TypeError, ValueError):
            raise NotFromAlexaError("The body is not an Alexa request.") from None
        if skill_id != self._skill_id:
            raise NotFromAlexaError("The request is for another skill than alexa.skill_id.")
        if abs(age.total_seconds()) > TOLERANCE_SECONDS:
            raise NotFromAlexaError("The request's timestamp is not within 150 seconds of now.")
        return serializer.serialize(self._skill.invoke(envelope, None))

    def _converse(self, given: HandlerInput) -> Response:
        envelope: Any = given.request_envelope
        request, session = envelope.request, given.attributes_manager.session_attributes or {}
        reply, words = None, _words(request) if isinstance(request, IntentRequest) else ""
        if "conversation" in session and isinstance(request, IntentRequest):
            with suppress(NotFoundError):
                reply = self._say(session["conversation"], words, request)
        if reply is None:
            reply = self._conversations.start(
                _digest("alexa", envelope.context.system.user.user_id)
            )
            if isinstance(request, IntentRequest):
                reply = self._say(reply.conversation_id, words, request)
        given.attributes_manager.session_attributes = {"conversation": reply.conversation_id}
        return _spoken(given, reply, ends=reply.ended or words == STOP)

    def _say(self, conversation_id: str, words: str, request: IntentRequest) -> Reply:
        turn_id = _digest("request", request.request_id or "")
        return self._conversations.say(conversation_id, words, turn_id, None if words else 0.0)


def _is_spoken(given: HandlerInput) -> bool:
    return isinstance(given.request_envelope.request, LaunchRequest | IntentRequest)


def _words(request: Any) -> str:
    if request.intent.name != FREE_SPEECH:
        return BUILT_IN.get(request.intent.name) or ""
    slot = (request.intent.slots or {}).get(SLOT)
    return ((slot and slot.value) or "")[:MAX_UTTERANCE]


def _digest(kind: str, alexas_id: str) -> str:
    """Alexa's ids can be longer than Segue's may be."""
    return f"{kind}:{sha256(alexas_id.encode()).hexdigest()}"


def _spoken(given: HandlerInput, reply: Reply, ends: bool) -> Response:
    response = given.response_builder
    response.speak(reply.ssml if len(reply.ssml.encode()) <= LONGEST_SPEECH else _cut(reply.text))
    if not ends:
        response.ask(_cut(reply.reprompt))
    lines = (", ".join(filter(None, (s.title, s.publisher, s.url))) for s in reply.sources)
    if listed := "\n".join(dict.fromkeys(filter(None, lines))):
        response.set_card(SimpleCard("Sources", listed[:LONGEST_CARD]))
    return response.set_should_end_session(ends).response


def _cut(text: str) -> str:
    while len(escape(text).encode()) > LONGEST_SPEECH:
        text = text[: len(text) * 9 // 10].rpartition(" ")[0]
    return escape(text)


def _apologise(given: HandlerInput, error: Exception) -> Response:
    log.error("An Alexa turn failed.", exc_info=error)
    return given.response_builder.speak(SORRY).set_should_end_session(True).response
