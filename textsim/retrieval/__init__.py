"""An index that is built once and kept."""
