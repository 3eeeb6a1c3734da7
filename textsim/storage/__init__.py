"""The one kind of file that holds a model, grades or an index."""
