import pytest

from ingest.reading.parsing import parse
from language.coreference.names import NameBook, without_titles
from language.coreference.pronouns import resolve_pronoun
from language.coreference.rewrite import with_full_names


def reworded(sentences, models, heard=""):
    *earlier, last = parse(sentences, models)
    book = NameBook(sentences)
    return with_full_names(last, resolve_pronoun(last, earlier, book), book, heard)


@pytest.mark.parametrize(
    ("before", "sentence", "said"),
    [
        ("Maria Holt opened the bridge.", "She thanked the crew.", "Maria Holt thanked the crew."),
        ("David Holt won the race.", "His time was a record.", "David Holt's time was a record."),
        (
            '"Peter Day is wrong," David Holt said.',
            "He added that talks would go on.",
            "David Holt added that talks would go on.",
        ),
        ("Microsoft said sales rose.", "It said costs fell.", "Microsoft said costs fell."),
        ("Judge Maria Holt heard the case.", "Ms Holt ruled in May.", "Maria Holt ruled in May."),
    ],
)
def test_sure_references_are_named(models, before, sentence, said):
    assert reworded([before, sentence], models) == said


@pytest.mark.parametrize(
    ("before", "sentence"),
    [
        ("David Holt met Peter Day.", "He was late."),
        ("David Holt spoke with Maria Day.", "She was late."),
        ("David Holt and Peter Day sailed home.", "He was tired."),
        ("Maria Holt's husband opened the bridge.", "He thanked the crew."),
        ("David Holt praised the driver.", "He was unhurt."),
        ("Microsoft released a new console.", "It costs too much."),
        ("David Holt opened the bridge.", '"He is a hero," the mayor said.'),
        ("David Holt and Maria Holt run the farm.", "Holt sold the herd."),
    ],
)
def test_doubtful_references_are_left_alone(models, before, sentence):
    assert reworded([before, sentence], models) == sentence


def test_a_surname_already_heard_stays_short(models):
    sentences = ["Maria Holt heard the case.", "Holt ruled in May."]
    assert reworded(sentences, models, heard=sentences[0]) == sentences[1]


def test_acronyms():
    book = NameBook(["The Office of Rail and Road met Acme Dairy.", "The ORR fined AD."])
    assert book.spelled_out("ORR") == "Office of Rail and Road"
    assert book.spelled_out("AD") is None
    assert book.spelled_out("U.S.") == "United States"


@pytest.mark.parametrize(
    ("name", "bare"),
    [("Senate Majority Leader Ann Lee", "Ann Lee"), ("Dr. Lee", "Lee"), ("Ann King", "Ann King")],
)
def test_titles_are_stripped(name, bare):
    assert without_titles(name) == bare
