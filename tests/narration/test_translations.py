"""After changing a sentence or a translation, run `python -m tests.narration.test_translations`."""

import ast
import gettext
import io
import subprocess
import sys
from pathlib import Path
from string import Formatter

import pytest

import slapkit
from slapkit.patterns import BUILT_IN, Anywhere, Never, OnTop

pytestmark = pytest.mark.extras

PACKAGE = Path(slapkit.__file__).parent
TEMPLATE = PACKAGE / "locale/slapkit.pot"
CATALOGUES = sorted(PACKAGE.glob("locale/*/LC_MESSAGES/slapkit.po"))
HEADER = """# The narration of slapkit. {name} and {other} are players, and {cards} are as printed.
# {matches} lists the names of matches, which are near the end.
# {count} and {total} are numbers.
msgid ""
msgstr ""
"Project-Id-Version: slapkit\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=UTF-8\\n"
"Content-Transfer-Encoding: 8bit\\n"

"""


def sentences():
    """Every piece of text that a function in `sentences.py` returns, in the file's order."""
    tree = ast.parse((PACKAGE / "narration/sentences.py").read_text(encoding="utf-8"))
    returns = [node for node in ast.walk(tree) if isinstance(node, ast.Return)]
    for statement in sorted(returns, key=lambda node: node.lineno):
        for node in ast.walk(statement):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield node.value


def in_the_source():
    from babel.messages import Catalog
    from babel.messages.extract import extract_from_dir

    catalogue = Catalog()
    for english in sentences():
        forms = english.replace("(s)", ""), english.replace("(s)", "s")
        catalogue.add(forms if "(s)" in english else english)
    files = [("narration/*.py", "python"), ("card_words.py", "python")]
    for _, _, message, notes, _ in extract_from_dir(PACKAGE, files, comment_tags=["Translators"]):
        catalogue.add(message, auto_comments=notes)
    patterns = [cls() for cls in BUILT_IN.values() if cls not in (OnTop, Anywhere, Never)]
    patterns += [*slapkit.presets.ers(slap_special=True).pattern.parts]
    patterns += [part for preset in slapkit.presets.ALL.values() for part in preset().pattern.parts]
    for pattern in patterns:
        if pattern != Never():
            catalogue.add(pattern.say(slapkit.cards("7H 7S"), {}))
    for preset in slapkit.presets.ALL.values():
        for name in preset().card_names.values():
            catalogue.add(name, auto_comments=[f"A name for cards in {preset().name}."])
    return catalogue


def read(path):
    from babel.messages.pofile import read_po

    return read_po(io.BytesIO(path.read_bytes()))


def messages(catalogue):
    return {message.id: message.string for message in catalogue if message.id}


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_the_template_has_every_sentence():
    assert messages(read(TEMPLATE)).keys() == messages(in_the_source()).keys()


@pytest.mark.parametrize(("language", "forms"), [("de", 2), ("pl", 3)])
def test_pybabel_starts_a_new_language_from_the_template(language, forms, tmp_path):
    pybabel = [sys.executable, "-m", "babel.messages.frontend"]
    where = ["-D", "slapkit", "-d", tmp_path, "-l", language]
    subprocess.run([*pybabel, "init", "-i", TEMPLATE, *where], check=True)
    subprocess.run([*pybabel, "compile", *where], check=True)
    started = read(tmp_path / language / "LC_MESSAGES/slapkit.po")
    assert (started.num_plurals, len(started)) == (forms, len(read(TEMPLATE)))
    untranslated = gettext.translation("slapkit", tmp_path, [language])
    game = slapkit.Game.from_hands(slapkit.presets.ers(), ["QS 2C", "3H"]).play(0)
    assert game.narrate(translations=untranslated) == game.narrate()


def translated(path):
    """Return a catalogue without the sentences that nobody has translated yet."""
    catalogue = read(path)
    for english, text in messages(catalogue).items():
        if not (all(text) if isinstance(english, tuple) else text):
            catalogue.delete(english)
    return catalogue


def test_a_sentence_that_french_lacks_is_told_in_english():
    from babel.messages.mofile import write_mo

    game = slapkit.Game.from_hands(slapkit.presets.ers(), ["QS 2C", "3H"]).play(0)
    whole = gettext.translation("slapkit", PACKAGE / "locale", ["fr"])
    catalogue = read(PACKAGE / "locale/fr/LC_MESSAGES/slapkit.po")
    catalogue.delete("{name} plays {cards}.")
    write_mo(compiled := io.BytesIO(), catalogue)
    lacking = gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
    french = game.narrate(translations=whole)
    assert game.narrate(translations=lacking) == ("Seat 0 plays D♠.", french[1])


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.parts[-3])
def test_a_language_is_compiled_and_has_the_same_blanks(path):
    compiled = gettext.translation("slapkit", PACKAGE / "locale", [path.parts[-3]])
    for english, text in messages(translated(path)).items():
        if isinstance(english, tuple):
            assert set(text) == {compiled.ngettext(*english, n) for n in range(200)}
            assert all(blanks(form) == blanks(english[1]) for form in text)
        else:
            assert (text, blanks(text)) == (compiled.gettext(english), blanks(english))


if __name__ == "__main__":
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import write_po

    with TEMPLATE.open("wb") as file:
        file.write(HEADER.encode())
        write_po(file, in_the_source(), width=100, omit_header=True)
    for path in CATALOGUES:
        with path.with_suffix(".mo").open("wb") as file:
            write_mo(file, translated(path))
        for english in messages(in_the_source()).keys() - messages(translated(path)).keys():
            print(f"{path.parts[-3]} has no translation of {english!r}")
