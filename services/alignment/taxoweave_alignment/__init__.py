"""Ranking one taxonomy's concepts for another's."""
