"""The Griffe extension that shapes each entry of the API pages."""

import ast
import doctest
import enum
import inspect
import re
import textwrap

import attrs
import griffe

from docs.api_lists import NEED_AN_EXTRA, homes


class Entries(griffe.Extension):
    def on_package(self, *, pkg: griffe.Module, **_: object) -> None:
        public = [pkg.modules_collection[path] for path in homes()]
        classes = [obj for obj in public if obj.is_class]
        for cls in classes:
            adopt_members(cls)
            explain_fields(cls)
            show_constructor(cls)
            if inherits(cls, "Kinded") and not is_base_of_family(cls):
                cls.extra["slapkit"]["kind"] = griffe.dynamic_import(cls.path).kind
        members = [each for cls in classes for each in cls.members.values() if each.name[0] != "_"]
        for obj in public + members:
            if obj.is_function:
                spell_out_keywords(obj)
            if obj.docstring:
                written_in = obj.extra["slapkit"].get("adopted_from", obj.module)
                text = with_links(obj.docstring.value) + "\n"
                obj.docstring.value = with_plain_examples(text, written_in)


def inherits(cls: griffe.Class, name: str) -> bool:
    return any(base.name == name for base in cls.mro())


def is_base_of_family(cls: griffe.Class) -> bool:
    return not any(base.path in homes() for base in cls.mro())


def adopt_members(cls: griffe.Class) -> None:
    """Give a class the methods and properties of its private bases, which have no entry."""
    shown_elsewhere = {n for base in cls.mro() if base.path in homes() for n in base.all_members}
    for name, alias in cls.inherited_members.items():
        member = alias.final_target
        if name[0] != "_" and name not in shown_elsewhere and member.docstring:
            text = griffe.Docstring(member.docstring.value, parser="google")
            if member.is_function:
                copy = griffe.Function(name, parameters=member.parameters, returns=member.returns)
            else:
                copy = griffe.Attribute(name, annotation=member.annotation)
            copy.docstring, text.parent = text, copy
            copy.extra["slapkit"]["adopted_from"] = member.module
            cls.set_member(name, copy)


def explain_fields(cls: griffe.Class) -> None:
    """Make an entry of each line under `Attributes:`, and of each member of an enum."""
    meanings = {}
    if cls.docstring:
        for section in griffe.parse_google(cls.docstring, warnings=False):
            if section.kind is griffe.DocstringSectionKind.attributes:
                meanings = {field.name: field.description for field in section.value}
        cls.docstring.value = re.sub(r"(?m)^Attributes:(\n    .*)+", "", cls.docstring.value)
    members = enum_members(cls)
    fields = {**members, **meanings}
    for name in fields:
        annotation = getattr(cls.all_members.get(name), "annotation", None)
        field = griffe.Attribute(name, annotation=annotation)
        field.docstring = griffe.Docstring(meanings.get(name, ""), parent=field, parser="google")
        if name in members:
            field.labels, field.value = {"member"}, members[name]
        cls.set_member(name, field)
    cls.members = {name: cls.members[name] for name in [*fields, *cls.members]}


def needs_an_extra(cls: griffe.Class) -> bool:
    """Such a class is read from its source alone, so that the site builds without that extra."""
    return cls.path.split(".")[1] in NEED_AN_EXTRA


def enum_members(cls: griffe.Class) -> dict[str, str]:
    """Return the value of each member as it is stored, or nothing if the class is no enum."""
    if needs_an_extra(cls):
        return {name: str(each.value) for name, each in cls.attributes.items() if name.isupper()}
    real = griffe.dynamic_import(cls.path)
    return {each.name: f'"{each.value}"' for each in real} if issubclass(real, enum.Enum) else {}


def show_constructor(cls: griffe.Class) -> None:
    """Show an attrs class with the constructor that attrs writes for it."""
    if cls.name == "Game":  # Its constructor only points to the class methods.
        del cls.members["__init__"]
    elif cls.name == "View" or needs_an_extra(cls):  # A game makes a view.
        return
    elif "__init__" not in cls.members and any(each.decorators for each in [cls, *cls.mro()]):
        real = griffe.dynamic_import(cls.path)
        if attrs.has(real) and not any(f.init and f.name[0] == "_" for f in attrs.fields(real)):
            parameters = map(written, inspect.signature(real).parameters.values())
            parameters = griffe.Parameters(griffe.Parameter("self"), *parameters)
            cls.set_member("__init__", griffe.Function("__init__", parameters=parameters))


def written(parameter: inspect.Parameter) -> griffe.Parameter:
    default = "..." if parameter.default is attrs.NOTHING else repr(parameter.default)
    return griffe.Parameter(
        parameter.name,
        kind=griffe.ParameterKind[parameter.kind.name.lower()],
        default=None if parameter.default is parameter.empty else default,
    )


def spell_out_keywords(function: griffe.Function) -> None:
    """Show `**changes: Unpack[Changes]` as the keywords that it stands for."""
    parameters = list(function.parameters)
    if not parameters or not str(parameters[-1].annotation).startswith("Unpack["):
        return
    keywords = function.modules_collection[parameters.pop().annotation.slice.canonical_path]
    kind = griffe.ParameterKind.keyword_only
    parameters += [griffe.Parameter(name, kind=kind, default="...") for name in keywords.attributes]
    function.parameters = griffe.Parameters(*parameters)


def with_links(text: str) -> str:
    """Link each public class that is named in backticks."""
    paths = {path.rpartition(".")[2]: path for path in homes().values()}
    return re.sub(
        r"`([A-Z]\w+)`", lambda m: f"[{m[0]}][{paths[m[1]]}]" if m[1] in paths else m[0], text
    )


def with_plain_examples(text: str, module: griffe.Module) -> str:
    """Rewrite doctests as code that runs when it is pasted, followed by what it prints."""
    bound = set()

    def rewrite(found: re.Match) -> str:
        examples = doctest.DocTestParser().get_examples(found[0])
        code = "".join(map(printing, examples))
        code = "".join(imports_for(code, module, bound)) + code
        output = "".join(
            each.exc_msg.partition(": ")[2] if each.exc_msg else each.want for each in examples
        )
        output = output.replace(doctest.BLANKLINE_MARKER, "")
        return f"```python\n{code}```\n" + (output and f"\n```{{ .text .output }}\n{output}```\n")

    return re.sub(r"(?m)^>>> (?:.+\n)+", rewrite, text)


def printing(example: doctest.Example) -> str:
    """Return code that prints what a prompt would show."""
    code = example.source
    if example.exc_msg:
        return (
            f"try:\n{textwrap.indent(code, '    ')}except Exception as error:\n    print(error)\n"
        )
    statement = ast.parse(code).body[0]
    if not example.want or not isinstance(statement, ast.Expr) or code.startswith("print("):
        return code
    value = ast.get_source_segment(code, statement)
    if isinstance(statement.value, ast.Tuple):
        shown = f"({value})"
    else:
        shown = value if re.match(r"[(\[{\d]|True|False", example.want) else f"repr({value})"
    return code.replace(value, f"print({shown})", 1)


def imports_for(code: str, module: griffe.Module, bound: set[str]) -> list[str]:
    """Import the names that an example takes from its module, as a doctest does unasked."""
    nodes = list(ast.walk(ast.parse(code)))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    bound |= {node.id for node in names if isinstance(node.ctx, ast.Store)}
    bound |= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    needed = sorted({node.id for node in names} & module.members.keys() - bound)
    bound.update(needed)
    lines = []
    for name in needed:
        member = module.members[name]
        path = member.target_path if member.is_alias else member.path
        if path.startswith("slapkit."):
            path = homes().get(member.canonical_path, path)
        source = path.rpartition(".")[0]
        lines.append(f"from {source} import {name}\n" if source else f"import {name}\n")
    return lines
