"""Mapping one taxonomy to another, and matching texts against one."""
