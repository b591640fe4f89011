import pytest
from hypothesis import given
from hypothesis import strategies as st

from graph.model import PostKind
from language.models import Models
from language.safety import is_sayable, screen_content
from language.safety.content import objections_to


@pytest.mark.parametrize(
    "text",
    [
        "Shit.",
        "sh1t",
        "f.u.c.k",
        "fuuuuck",
        "b**ch",
        "a$$hole",
        "f\u200buck",
        "ｆｕｃｋ",
        "motherfucker",
    ],
)
def test_swearing_is_unsayable_in_any_spelling(text):
    assert not is_sayable(text)


@pytest.mark.parametrize(
    "text",
    [
        "Scunthorpe and Penistone are in England.",
        "Moby Dick was read by Dick Van Dyke and Alan Cumming.",
        "Pussy Riot graduated magna cum laude.",
        "A chink in the armour of the classic assassin.",
        "M*A*S*H cost $5 on the A55.",
        "He sniggered at the shiitake cocktail.",
    ],
)
def test_innocent_words_are_sayable(text):
    assert is_sayable(text)


@given(st.text(max_size=40), st.text(max_size=40))
def test_no_surroundings_hide_a_swear_word(before, after):
    assert not is_sayable(f"{before} bullshit {after}")


@pytest.mark.parametrize(
    ("kind", "text", "grave"),
    [
        (
            PostKind.ARTICLE,
            "A gunman killed four people at a market. Police said he acted alone.",
            True,
        ),
        (PostKind.HEADLINE, "Coach jailed for rape and sexual abuse", True),
        (PostKind.HEADLINE, "Minister condemned for calling migrants vermin", False),
        (PostKind.HEADLINE, "Comet will be visible to the naked eye", False),
        (PostKind.FACT, "The Sex Pistols made only one studio album.", False),
        (PostKind.FACT, "The first video on MTV was Video Killed the Radio Star.", False),
        (
            PostKind.JOKE,
            "Why did the scarecrow win a prize? He was outstanding in his field.",
            False,
        ),
        (PostKind.THOUGHT, "A map is a picture of somewhere you are too small to see.", False),
    ],
)
def test_hard_news_and_clean_fun_are_told(models, kind, text, grave):
    screening = screen_content(text, kind, models)
    assert (screening.held, screening.grave) == (None, grave)


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (PostKind.HEADLINE, "This fucking printer again"),
        (
            PostKind.ARTICLE,
            "The town has changed. Foreigners are filthy vermin who must be driven out.",
        ),
        (PostKind.FACT, "Some ducks have a corkscrew penis."),
        (PostKind.JOKE, "Why did the orphan cross the road? Nobody was there to stop him."),
        (PostKind.JOKE, "My girlfriend said I was too quick in bed, so I did her sister slowly."),
        (PostKind.THOUGHT, "Funerals are just parties where one guest is dead."),
    ],
)
def test_unfit_content_is_held(models, kind, text):
    assert screen_content(text, kind, models).held


def test_toxic_bert_holds_what_the_lists_miss():
    pytest.importorskip("transformers")
    taunt, neural = "Shut up, you pathetic clown, nobody can stand you.", Models(neural=True)
    assert screen_content(taunt, PostKind.HEADLINE, neural).held == "toxic language"
    assert not screen_content("Floods killed ten people.", PostKind.HEADLINE, neural).held


def test_hatred_in_ordinary_words_is_silenced_and_reports_of_it_are_not(models):
    sentences = [
        "The market reopened on Friday.",
        "Turks are born liars and have no business living among us.",
        "Turkish traders were driven out of the market in 1964.",
        "Women are too feeble-minded to be trusted with money.",
        "Women could not open a bank account without a man's signature.",
        "",
    ]
    assert objections_to(sentences, models).keys() == {1, 3}
    assert screen_content(sentences[1], PostKind.HEADLINE, models).held
