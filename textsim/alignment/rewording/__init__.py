"""Passages whose sentences follow a source's in order, but in other words."""
