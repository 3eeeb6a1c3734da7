from .base import Recipe
class Context(Recipe): pass
