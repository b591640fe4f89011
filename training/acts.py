"""Fits the classifier of the six modelled conversation acts, and cross-validates it."""

from sklearn.metrics import classification_report
from sklearn.model_selection import GroupKFold

from graph.names import name_key
from language.linear import Classifier
from language.models import Models
from learning.scoring.acts import CLASSIFIER, decided
from training.linear import Example, fit, written_examples


def fitted(examples: list[Example], models: Models) -> Classifier:
    return fit(examples, models, terms=2000, strength=30, balance=0.3)


def main() -> None:
    models = Models()
    examples = [(name_key(text), label) for text, label in written_examples("acts")]
    fitted(examples, models).save(CLASSIFIER)
    # Examples that open alike stay together, so that no filling of a template tests another.
    openings = [" ".join(text.split()[:3]) for text, _ in examples]
    wanted, given = [], []
    for train, test in GroupKFold(5, shuffle=True, random_state=0).split(examples, groups=openings):
        classifier = fitted([examples[row] for row in train], models)
        for text, label in (examples[row] for row in test):
            odds = classifier.probabilities(text, models.encoder.encode(text))
            wanted.append(label)
            given.append(str(decided(odds) or "none"))
    print(classification_report(wanted, given))


if __name__ == "__main__":
    main()
