import subprocess
import sys

IMPORT_BOTH = """
import sys
from language import imports
print(imports.lemminflect().getAllLemmas("geese"), "spacy" in sys.modules)
print(imports.spacy().blank("en")("one two")[1], "torch" in sys.modules)
"""


def test_a_library_that_is_kept_out_of_another_can_still_be_imported():
    printed = subprocess.check_output([sys.executable, "-c", IMPORT_BOTH], text=True)
    assert printed.splitlines() == ["{'NOUN': ('goose',)} False", "two False"]
