"""Python runs this as it starts. It hides packages, as if they had not been installed."""

import os
import sys
from importlib.machinery import PathFinder

HIDDEN = os.environ["HIDDEN_MODULES"].split()


class Forgetful(PathFinder):
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        return None if name in HIDDEN else super().find_spec(name, path, target)


sys.meta_path[sys.meta_path.index(PathFinder)] = Forgetful
