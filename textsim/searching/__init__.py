"""Each text against each: matrices, nearest neighbours and pairs above a threshold."""
