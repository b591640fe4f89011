"""The names that CLINC150 gives to small talk, which `/v1/understand` shows as `detail`."""

from dialog.understanding.small_talk import AboutBot
from dialog.understanding.types import Frame, Intent

_BY_INTENT = {
    Intent.GREET: "greeting",
    Intent.STOP: "goodbye",
    Intent.CHANGE_TOPIC: "cancel",
    Intent.REPEAT: "repeat",
    Intent.HELP: "what_can_i_ask_you",
    Intent.LIST_TOPICS: "what_can_i_ask_you",
    Intent.YES: "yes",
    Intent.NO: "no",
    Intent.UNSURE: "maybe",
    Intent.THANKS: "thank_you",
    Intent.JOKE: "tell_joke",
    Intent.FACT: "fun_fact",
    Intent.ASK_NAME: "user_name",
    Intent.GIVE_NAME: "change_user_name",
}
_ABOUT_BOT = {
    AboutBot.MOOD: "greeting",
    AboutBot.NAME: "what_is_your_name",
    AboutBot.WHAT: "are_you_a_bot",
    AboutBot.AGE: "how_old_are_you",
    AboutBot.HOME: "where_are_you_from",
    AboutBot.MAKER: "who_made_you",
    AboutBot.OWNER: "who_do_you_work_for",
    AboutBot.HOBBIES: "what_are_your_hobbies",
    AboutBot.PETS: "do_you_have_pets",
    AboutBot.LANGUAGES: "change_language",
    AboutBot.RENAME: "change_ai_name",
    AboutBot.LIFE: "meaning_of_life",
}


def clinc_name(frame: Frame) -> str | None:
    if frame.about_bot:
        return _ABOUT_BOT.get(frame.about_bot)
    return frame.setting or _BY_INTENT.get(frame.intent)
