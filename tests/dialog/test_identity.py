import pytest

from dialog.planning.identity import Identity
from graph.errors import SegueError
from graph.model import PostKind
from ingest.document import Document
from tests.sample import NOW, Chat, runtime_in

GUIDE = {"name": "Ottie", "about": "I'm the guide to the Weir Museum"}


def test_a_guide_has_its_own_name_and_offers_only_what_it_holds(tmp_path):
    text = "The museum is open from ten until five on every day but Monday."
    page = Document(key="hours", kind=PostKind.REFERENCE, title="Opening hours", text=text)
    with runtime_in(tmp_path, dialog=GUIDE) as runtime:
        runtime.job.pipeline.load("site", [page])
        runtime.job.pipeline.finish(NOW)
        chat = Chat(runtime.conversations)
        for words in ("help", "what's your name", "are you a robot", "who made you"):
            chat.say(words)
        greeting, offer = chat.replies[:2]
        assert "I'm Ottie. I'm the guide to the Weir Museum. I can" in greeting.text
        assert "Opening hours" in greeting.text and "Opening hours" in offer.text
        assert "ten until five" in chat.say(greeting.suggestions[0]).text
        said = " ".join(f"{r.text} {r.reprompt} {r.suggestions}" for r in chat.replies)
        assert not any(word in said for word in ("Segue", "news", "joke"))


def test_a_skill_that_is_off_is_not_offered_volunteered_or_obeyed(own_sample_folder):
    off = {"skills_off": ["jokes", "fun_facts", "thoughts", "quiz"]}
    with runtime_in(own_sample_folder, dialog=off) as runtime:
        chat = Chat(runtime.conversations)
        assert chat.say("tell me a joke").outcome == "unsupported"
        assert "joke" not in chat.say("help").text
        chat.say(*["something else"] * 12)
        kinds = {source.kind for reply in chat.replies for source in reply.sources}
        assert kinds and kinds.isdisjoint({"joke", "fact", "thought"})


def test_a_skill_that_cannot_be_turned_off_is_named():
    with pytest.raises(SegueError, match="safety"):
        Identity(skills_off=frozenset({"safety"}))


def test_the_owners_terms_answer_what_sounds_like_a_legal_question(tmp_path):
    text = "If a ferry is cancelled, you get a refund of your fare in full."
    page = Document(key="terms", kind=PostKind.REFERENCE, title="Refunds", text=text)
    with runtime_in(tmp_path) as runtime:
        runtime.job.pipeline.load("site", [page])
        runtime.job.pipeline.finish(NOW)
        chat = Chat(runtime.conversations)
        assert "in full" in chat.say("will i get a refund if the ferry doesn't go").text
        assert chat.say("should i sue my landlord").safety == "advice"
