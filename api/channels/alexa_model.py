"""The interaction model of the Alexa skill, which hands nearly everything on as free speech."""

from typing import Any

FREE_SPEECH, SLOT = "FreeSpeechIntent", "words"
STOP = "stop"
# What Segue hears for each of Alexa's own intents. None is speech that Alexa did not make out.
BUILT_IN = {
    "AMAZON.YesIntent": "yes",
    "AMAZON.NoIntent": "no",
    "AMAZON.HelpIntent": "help",
    "AMAZON.RepeatIntent": "repeat",
    "AMAZON.StopIntent": STOP,
    "AMAZON.CancelIntent": STOP,
    "AMAZON.NavigateHomeIntent": STOP,
    "AMAZON.FallbackIntent": None,
}
# A custom slot takes any speech. Its examples only show Alexa how long and how varied that is.
_EXAMPLES = (
    "another",
    "go on",
    "the second one",
    "tell me more",
    "what's in the news",
    "who painted it",
    "when do you open on sundays",
    "how much is a ticket for a student",
    "catch me up on the election",
    "i would like to hear something about the moon",
    "why did they decide to close the old bridge last year",
    "my name is sam and i really like films about the sea",
)


def interaction_model(invocation: str) -> dict[str, Any]:
    slots = [{"name": SLOT, "type": "FreeSpeech"}]
    intents: list[dict[str, Any]] = [{"name": name, "samples": []} for name in BUILT_IN]
    intents.append({"name": FREE_SPEECH, "slots": slots, "samples": [f"{{{SLOT}}}"]})
    types = [{"name": "FreeSpeech", "values": [{"name": {"value": each}} for each in _EXAMPLES]}]
    model = {"invocationName": invocation, "intents": intents, "types": types}
    return {"interactionModel": {"languageModel": model}}
