"""Griffe extensions that shape the API pages."""

import inspect
import re

import attrs
import griffe


class FencedExamples(griffe.Extension):
    """Markdown would read a bare `>>>` as three quotations."""

    def on_instance(self, *, obj: griffe.Object, **_: object) -> None:
        if obj.docstring:
            text = obj.docstring.value + "\n"
            obj.docstring.value = re.sub(r"(?m)^>>> (?:.+\n)+", r"```pycon\n\g<0>```\n", text)


class AttrsSignatures(griffe.Extension):
    """Shows attrs classes with the constructors that attrs writes for them."""

    def on_class(self, *, cls: griffe.Class, **_: object) -> None:
        if cls.name == "Game":  # Its constructor only points to the class methods.
            del cls.members["__init__"]
        if not cls.decorators or cls.name == "Game" or "__init__" in cls.members:
            return
        real = griffe.dynamic_import(cls.path)
        if not attrs.has(real) or any(f.init and f.name[0] == "_" for f in attrs.fields(real)):
            return
        parameters = [griffe.Parameter("self")]
        for name, parameter in inspect.signature(real).parameters.items():
            default = parameter.default
            written = "..." if default is attrs.NOTHING else repr(default)
            parameters.append(
                griffe.Parameter(
                    name,
                    kind=griffe.ParameterKind[parameter.kind.name.lower()],
                    default=None if default is parameter.empty else written,
                )
            )
        cls.set_member(
            "__init__", griffe.Function("__init__", parameters=griffe.Parameters(*parameters))
        )
