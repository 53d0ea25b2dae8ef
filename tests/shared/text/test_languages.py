import subprocess
import sys

import pytest

from taxoweave_shared.text.languages import language_of_texts, languages


@pytest.mark.parametrize(
    ("code", "forms"),
    [
        ("en", "Analysis analyses"),
        ("en", "microservice microservices"),
        ("en", "optimisation optimizations"),
        ("en", "salesman salesmen"),
        ("es", "técnico tecnicas"),
        ("es", "cocina cocinas"),
        ("es", "aprendiz aprendices"),
        ("it", "cuoco cuoca cuochi cuoche"),
        ("it", "saldatore saldatori saldatrice"),
        ("fr", "directeur directrices"),
        ("fr", "journal journaux"),
        ("pt", "operação operações"),
        ("de", "Lehrer Lehrern Lehrerinnen"),
        ("de", "Koch Köche"),
        ("nl", "vaardigheid vaardigheden"),
        ("sv", "sjuksköterska sjuksköterskor"),
        ("pl", "kierowca kierowców"),
        ("ru", "врач врачами"),
    ],
)
def test_the_forms_of_a_word_share_a_stem(code, forms):
    assert len({*map(languages()[code].stem, forms.split())}) == 1


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", "engine engineer engineering"),
        ("en", "market marketing clean cleaner"),
        ("en", "iOS IO"),
        ("es", "programa programador programación"),
        ("it", "opera operatore operazione"),
    ],
)
def test_derived_words_stay_apart(code, words):
    assert len({*map(languages()[code].stem, words.split())}) == len(words.split())


@pytest.mark.parametrize(
    ("code", "labels"),
    [
        ("es", ["jefe de cocina y sala"]),
        ("pl", ["specjalista do spraw sprzedaży i marketingu", "kierowca oraz kurier"]),
        ("sv", ["lärare i grundskolan", "kockar och kallskänkor"]),
        ("en", ["Engineer I", "vitamin E", "health care"]),
    ],
)
def test_function_words_tell_the_language(code, labels):
    assert language_of_texts(labels).code == code


def test_no_dictionary_is_imported_before_a_word_is_stemmed():
    code = "import sys, taxoweave_shared.model.labels; sys.exit('simplemma' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
