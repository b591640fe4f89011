import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.reading.casing import sentence_case
from ingest.reading.cleaning import clean_title, publisher_keys, tidy, without_pronunciation
from ingest.reading.cohesion import leans_back, without_connective
from ingest.reading.english import is_english
from ingest.reading.sentences import story_lines
from ingest.reading.splitting import split_sentences

STORY = "The harbour reopened on Monday after a week of storms."


def spoken(text):
    return [line.text for line in story_lines(text, None)]


@pytest.mark.parametrize(
    "dateline",
    [
        "(CNN) -- ",
        "CNN) -- ",
        "Oslo (CNN)",
        "OSLO (Reuters) - ",
        "BERGEN, Norway (AP) — ",
        "NEW YORK – ",
        "Bergen, Norway -- ",
        "OSLO: ",
    ],
)
def test_datelines_go(dateline):
    assert spoken(dateline + STORY) == [STORY]


@pytest.mark.parametrize(
    "clutter",
    [
        "Advertisement",
        "By Ann Lee and Tom Day",
        "Monday, March 4, 2019",
        "Why the quay matters",
        "READ MORE: Ten harbours to see before winter comes.",
        "Boats wait at the quay on Sunday. (Ann Lee/Harbour Pictures)",
        "Ann Lee (left) greets the first crew to land.",
        "Sign up for our morning briefing.",
        "Tom Day contributed to this report.",
        "Follow Ann Lee on Twitter.",
        "Copyright 2019 Harbour Press. All rights reserved.",
        "Fishing crews said that they would return as soon as the… [+2210 chars]",
        STORY,
    ],
)
def test_clutter_goes(clutter):
    assert spoken(f"{STORY}\n{clutter}") == [STORY]


@pytest.mark.parametrize(
    "sentence",
    [
        "By Friday, most boats had left.",
        "More than forty boats were damaged.",
        "Video of the rescue spread quickly.",
        "Copyright holders have sued the port's radio station.",
        "Clicking noises were heard in the hull.",
        "The fans turned left, then ran for the gate.",
        "The letter was delivered to the mayor.",
        "Above all the port needs money.",
        "Download speeds in the town have doubled.",
        "For more than a century the port has shipped timber.",
    ],
)
def test_story_that_resembles_clutter_stays(sentence):
    assert spoken(f"{STORY}\n{sentence}") == [STORY, sentence]


def test_marks_for_the_eye_are_not_spoken_but_stay_in_the_quote():
    written = "Sen. Ann Lee (D-Maine) said Acme (NYSE: ACM) owed £2m ($2.6m) in fees."
    (line,) = story_lines(written, None)
    assert line.text == "Sen. Ann Lee said Acme owed £2m in fees."
    assert line.quote == written


def test_abbreviations_and_short_quotations_are_not_split():
    sentences = [
        "Gov. Ann Lee met Lt. Col. Tom Day at 5 p.m. Monday.",
        '"It is over. We are going home," she said.',
    ]
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_quotation_that_runs_on_keeps_its_speaker():
    text = '"The quay is safe," Ann Lee said. "Boats may return tonight."'
    assert spoken(text)[1] == 'Ann Lee added: "Boats may return tonight."'


def test_a_missing_closing_mark_does_not_swallow_the_paragraph():
    text = f'Lee said: "We sail. "The wind is fair," she added. {STORY}'
    assert spoken(text)[-1] == STORY


@given(st.text(alphabet="Ab c.!?\"“”'(),é\n", max_size=600))
def test_splitting_loses_and_invents_nothing(text):
    assert "".join(split_sentences(tidy(text))).replace(" ", "") == "".join(text.split())


@pytest.mark.parametrize(
    ("title", "clean"),
    [
        ("Harbour reopens - The Coast Courier", "Harbour reopens"),
        ("Harbour reopens after storms | Local | Fjord Times", "Harbour reopens after storms"),
        ("WATCH: Harbour reopens", "Harbour reopens"),
        ("Harbour reopens - for now", "Harbour reopens - for now"),
        ("Port plan: what happens next", "Port plan: what happens next"),
        ("  ", None),
    ],
)
def test_titles(title, clean):
    assert clean_title(title, publisher_keys("Coast Courier", None)) == clean


@pytest.mark.parametrize(
    ("title", "cased"),
    [
        ("Critics Praise Emma Stone For Brave Role", "Critics praise Emma Stone for brave role"),
        ("Taylor Swift Adds Extra Concerts", "Taylor Swift adds extra concerts"),
        ("Farmers Find Ancient Stone Under Barn", "Farmers find ancient stone under barn"),
    ],
)
def test_a_surname_that_is_a_word_keeps_its_capital(title, cased):
    assert sentence_case(title, "") == cased


def test_title_case_follows_the_body():
    body = "The mayor, Ann Baker, said the storms had closed it."
    assert sentence_case("Storms Force Baker To Close Harbour", body) == (
        "Storms force Baker to close harbour"
    )


@pytest.mark.parametrize(
    ("written", "said"),
    [
        (
            "Ana Ruiz (/ruːˈiːθ/ roo-EETH; born 2 May 1970) sings.",
            "Ana Ruiz (born 2 May 1970) sings.",
        ),
        ("Tver (Russian: Тверь [tvʲerʲ]) is a city.", "Tver is a city."),
        ("Tver ( ) is a city.", "Tver is a city."),
        ("The otter (a mammal) swims.", "The otter (a mammal) swims."),
    ],
)
def test_pronunciation(written, said):
    assert without_pronunciation(written) == said


@pytest.mark.parametrize(
    "sentence",
    [
        "He left on Monday.",
        "On Monday, she resigned.",
        "It blamed the weather.",
        "That was the last straw.",
        "Instead, the port closed.",
        "The port disputed this account.",
        "Perhaps his boat was late.",
        '"Boats may return tonight."',
        "Every farmer has lost hay, he added.",
    ],
)
def test_sentences_that_lean_back(sentence):
    assert leans_back(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "Lee said she would resign.",
        "This year the port made a profit.",
        "It is unclear when boats will return.",
        "Crews mended their nets.",
        '"We are ready," said Ann Lee.',
        "Those who stayed were paid.",
    ],
)
def test_sentences_that_stand_alone(sentence):
    assert not leans_back(sentence)


def test_connectives_go():
    assert without_connective("But the port, however, stayed shut.") == "The port stayed shut."


@pytest.mark.parametrize(
    ("headline", "english"),
    [
        ("Nadal beats Djokovic in Rome", True),
        ("Volkswagen recalls Tiguan", True),
        ("Oslo", True),
        ("Hafen nach dem Sturm wieder geöffnet", False),
        ("El puerto reabre tras la tormenta", False),
        ("Le port rouvre lundi", False),
        ("Порт снова открыт", False),
        ("港口重新开放", False),
    ],
)
def test_language_of_headlines(headline, english):
    assert is_english(headline, "") == english
