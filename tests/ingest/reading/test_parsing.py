from ingest.reading.parsing import parse

SENTENCES = [
    "Ida Berg opened the new bridge in Oslo on Monday.",
    "",
    "She thanked Velmora Shipping, which paid 4 million euros for it.",
    "Ferries to Denmark stop in May.",
]


def analysis(tokens):
    return [(token.text, token.tag_, token.dep_, token.head.i, token.ent_type_) for token in tokens]


def test_a_batch_is_parsed_as_spacy_parses_each_sentence(models):
    expected = [analysis(models.nlp(text)) for text in SENTENCES]
    assert [analysis(span) for span in parse(SENTENCES, models)] == expected
