"""`textsim dedupe`"""
